/* Why-not runs the engine's own selection on a copy of the brain, and notes what it decides about
 * each transition. The engine stops at the first one that is ready, so those behind it are tested
 * afterwards: only one that was ready too is "outranked".
 *
 * A choice is entered and left within one step, so an agent is seldom found in one. To judge its
 * branches, the chosen transitions are rehearsed on the copy, and the selection is run again:
 *
 *     Idle --hit / hp = hp - 30--> Pick      Pick --[hp <= 0]--> Dead      Pick --> Hurt
 *
 * Asked about `hit` with hp at 20, it says that Idle -> Pick fires, and then Pick -> Dead.
 *
 * In exact time, a tick's next microstep may come at a deadline within it. So the copy's clock goes
 * from one deadline to the next until a timer fires, or else to the end, where the tick is offered.
 */
#include "analysis/why/why.h"

#include "analysis/why/notes.h"
#include "analysis/why/odds.h"
#include "analysis/why/why_text.h"
#include "api/request.h"
#include "engine/deadlines.h"
#include "engine/microstep.h"
#include "engine/select.h"
#include "engine/stay.h"
#include "engine/timers.h"

#include <math.h>

/* Eventless transitions may go round for ever, so the look ahead ends after this many. */
enum { WHY_MICROSTEPS_AHEAD = 16 };

/* The engine handles about this many instants in one tick. */
enum { WHY_DEADLINES = 1024 };

typedef struct why_inquiry {
    wile__rehearsal rehearsal; /* first, so that its tap leads back here */
    wile_env *env;
    const wile_chart *chart;
    const void *agent;
    const unsigned char *brain;
    const wile_question *question;
    const wile__why_hooks *hooks;
    wile__message message;

    wile__why_notes notes;
    int branch_count;      /* in the whole chart, or 0 if it will not look ahead */
    wile__contest contest; /* of the last choice that was rated */
    bool ahead;            /* the notes are of a later microstep */
    bool unsure;           /* that microstep rests on a guard function that was held back */
} why_inquiry;

static void begin_notes(why_inquiry *inquiry)
{
    wile__why_notes_begin(&inquiry->notes, inquiry->rehearsal.step, inquiry->ahead);
    inquiry->contest.choice = -1;
}

static void note_verdict(wile__tap *tap, int transition, wile_reason reason, int rival, bool tried)
{
    why_inquiry *inquiry = (why_inquiry *)(void *)tap;
    wile__why_notes_hear(&inquiry->notes, inquiry->chart,
                         (wile__why_note){transition, rival, reason, .tried = tried});
}

static void give_verdict(why_inquiry *inquiry, wile_verdict verdict)
{
    char subject_buffer[256];
    char text_buffer[512];
    wile__text subject = wile__text_fixed(subject_buffer, sizeof subject_buffer);
    wile__text text = wile__text_fixed(text_buffer, sizeof text_buffer);
    verdict.ahead = inquiry->ahead;
    if (!inquiry->hooks->brief) {
        const wile_event_info *event = wile_view_event(inquiry->chart, inquiry->message.event);
        if (verdict.transition >= 0)
            wile__text_add(&subject, inquiry->chart->transitions[verdict.transition].info.label);
        else
            wile__text_add(&subject, event ? event->name : "the event");
        wile__text_verdict(&text, &inquiry->rehearsal, &verdict);
    }
    verdict.subject = subject_buffer;
    verdict.text = text_buffer;
    inquiry->hooks->on_verdict(inquiry->hooks->user, &verdict);
}

static void give_deferred(why_inquiry *inquiry, int transition, int state)
{
    give_verdict(inquiry, (wile_verdict){.reason = WILE_WHY_DEFERRED,
                                         .transition = transition,
                                         .state = state,
                                         .rival = -1,
                                         .merit = (double)NAN});
}

/* The note's reason, once it is known whether the transition was ready. */
static wile_reason final_reason(why_inquiry *inquiry, const wile__why_note *note)
{
    wile__rehearsal *rehearsal = &inquiry->rehearsal;
    if (!note->heard || (note->tried && !inquiry->unsure))
        return note->reason;
    bool held_back = rehearsal->holds_back;
    rehearsal->holds_back |= inquiry->hooks->brief;
    wile_reason own = wile__rehearsal_enabled(rehearsal, note->transition);
    rehearsal->holds_back = held_back;
    if (own != WILE_WHY_FIRES)
        return own;
    return inquiry->unsure ? WILE_WHY_UNDECIDED : WILE_WHY_OUTRANKED;
}

static void give_note(why_inquiry *inquiry, const wile__why_note *note)
{
    wile__rehearsal *rehearsal = &inquiry->rehearsal;
    const wile__transition *transitions = inquiry->chart->transitions;
    if (note->rival >= 0 && transitions[note->rival].defers) {
        give_deferred(inquiry, note->transition, transitions[note->rival].info.source);
        return;
    }
    wile_verdict verdict =
        wile__verdict_make(rehearsal->step, note->transition, final_reason(inquiry, note));
    bool ready = verdict.reason == WILE_WHY_FIRES || verdict.reason == WILE_WHY_OUTRANKED;
    if (ready && transitions[note->transition].merit >= 0 && !inquiry->hooks->brief) {
        if (inquiry->contest.choice != verdict.state)
            inquiry->contest = wile__contest_of(rehearsal, verdict.state);
        if (!wile__contest_rate(rehearsal, &inquiry->contest, &verdict) &&
            verdict.reason == WILE_WHY_OUTRANKED)
            verdict.reason = WILE_WHY_NO_MERIT;
    }
    if (verdict.reason == WILE_WHY_OUTRANKED ||
        (verdict.reason == WILE_WHY_UNDECIDED && !inquiry->ahead))
        verdict.rival = note->rival;
    give_verdict(inquiry, verdict);
}

static void give_heard_notes(why_inquiry *inquiry, int first)
{
    const wile__why_notes *notes = &inquiry->notes;
    for (int i = first; i < notes->heard; i++)
        give_note(inquiry, &notes->items[notes->order[i]]);
}

/* The eventless ones go first. */
static void give_unheard_notes(why_inquiry *inquiry)
{
    for (int pass = 0; pass < 2 && !inquiry->hooks->brief; pass++) {
        for (int i = 0; i < inquiry->notes.count; i++) {
            const wile__why_note *note = &inquiry->notes.items[i];
            bool eventless = inquiry->chart->transitions[note->transition].info.eventless;
            if (!note->heard && eventless == (pass == 0))
                give_note(inquiry, note);
        }
    }
}

static void give_notes(why_inquiry *inquiry)
{
    give_heard_notes(inquiry, 0);
    give_unheard_notes(inquiry);
}

/* Takes the step's picks and the eventless transitions that follow, judging each choice met. */
static void look_ahead(why_inquiry *inquiry, int picked)
{
    wile__rehearsal *rehearsal = &inquiry->rehearsal;
    wile__step *step = rehearsal->step;
    inquiry->ahead = true;
    for (int i = 0; i < WHY_MICROSTEPS_AHEAD && picked > 0 && !inquiry->unsure; i++) {
        rehearsal->guessed = false;
        wile__take(step, picked);
        if (wile__ended(inquiry->chart, step->brain))
            return;
        /* After a guess in an action, not even the variables are known. */
        bool lost = rehearsal->guessed;
        begin_notes(inquiry);
        picked = wile__select(step, WILE_EVENT_NONE, false);
        inquiry->unsure = rehearsal->guessed;
        for (int n = 0; lost && n < inquiry->notes.count; n++)
            give_verdict(inquiry, wile__verdict_make(step, inquiry->notes.items[n].transition,
                                                     WILE_WHY_UNDECIDED));
        if (!lost)
            give_notes(inquiry);
    }
}

/* ---- Deadlines ---- */

static void let_time_pass(wile__step *step, wile_time time)
{
    wile__advance(step, time);
    step->passed += time;
}

/* Goes from deadline to deadline within the tick, and stops at the first at which something is
 * picked. Returns the number of picks. */
static int select_at_deadlines(why_inquiry *inquiry, int rounds)
{
    wile__step *step = inquiry->rehearsal.step;
    wile__why_notes *notes = &inquiry->notes;
    int picked = 0;
    notes->at_deadline = true;
    for (int round = 0; round < rounds && !picked; round++) {
        wile_time wait = wile__time_to_deadline(inquiry->chart, step->brain);
        if (wait > inquiry->question->dt - step->passed)
            break;
        for (int i = 0; i < notes->heard; i++)
            notes->items[notes->order[i]].missed = true;
        let_time_pass(step, wait);
        picked = wile__select_due(step);
    }
    for (int i = 0; i < notes->heard && !picked; i++)
        notes->items[notes->order[i]].missed = true;
    notes->at_deadline = false;
    return picked;
}

/* The pick that stands most in a transition's way: one in its own region, if there is one. */
static int pick_before(const wile__step *step, int picked, int transition)
{
    const wile_chart *chart = step->call.chart;
    const wile__pick *picks = wile__picks(step);
    int source = chart->transitions[transition].info.source;
    for (int i = 0; i < picked; i++)
        if (!wile__orthogonal(chart, source, chart->transitions[picks[i].transition].info.source))
            return picks[i].transition;
    return picks[0].transition;
}

/* Notes the polled transitions that a round of due timers did not try, or only the due ones. */
static void note_untried(why_inquiry *inquiry, int picked, bool only_due)
{
    const wile__step *step = inquiry->rehearsal.step;
    for (int i = 0; i < inquiry->notes.count; i++) {
        int transition = inquiry->notes.items[i].transition;
        bool counts = only_due ? wile__has_run_out(step, transition)
                               : inquiry->chart->transitions[transition].info.polled;
        if (counts && !inquiry->notes.items[i].heard)
            note_verdict(&inquiry->rehearsal.tap, transition, WILE_WHY_OUTRANKED,
                         pick_before(step, picked, transition), false);
    }
}

/* Due timers are judged at their deadline, and the rest as they would be at the end of the tick.
 * `spare` has room for a brain. */
static void give_deadline_notes(why_inquiry *inquiry, int picked, unsigned char *spare)
{
    wile__step *step = inquiry->rehearsal.step;
    if (picked)
        note_untried(inquiry, picked, true);
    give_heard_notes(inquiry, 0);
    if (!picked || inquiry->hooks->brief)
        return;
    int given = inquiry->notes.heard;
    unsigned char *brain = step->brain;
    step->brain = memcpy(spare, brain, inquiry->chart->info.brain_size);
    wile__advance(step, inquiry->question->dt - step->passed);
    wile__sample_held(step);
    note_untried(inquiry, picked, false);
    inquiry->rehearsal.is_past_deadline = true;
    give_heard_notes(inquiry, given);
    inquiry->rehearsal.is_past_deadline = false;
    give_unheard_notes(inquiry);
    step->brain = brain;
}

/* ---- The question ---- */

/* Selects for the event or the offered tick. Returns the number of picks, or WILE_SELECT_DEFERRED.
 */
static int judge_offer(why_inquiry *inquiry)
{
    const wile_chart *chart = inquiry->chart;
    wile__step *step = inquiry->rehearsal.step;
    int picked = wile__select(step, inquiry->message.event, !inquiry->question->raised);
    int deferring = -1;
    if (picked == WILE_SELECT_DEFERRED)
        deferring = chart->transitions[wile__picks(step)[0].transition].info.source;
    int eventless =
        picked <= 0 && chart->has_eventless ? wile__select(step, WILE_EVENT_NONE, false) : 0;
    if (inquiry->hooks->on_verdict) {
        if (deferring >= 0)
            give_deferred(inquiry, -1, deferring);
        give_notes(inquiry);
    }
    return eventless > 0 ? eventless : picked;
}

/* The same for a tick. Asked with no dt by an observer, it speaks of the tick in progress. */
static int judge_tick(why_inquiry *inquiry, bool is_in_progress, unsigned char *spare)
{
    const wile_chart *chart = inquiry->chart;
    wile__step *step = inquiry->rehearsal.step;
    if (chart->has_freeze && !is_in_progress)
        wile__read_freezes(step);
    if (chart->has_deadlines) {
        bool one_round = is_in_progress && inquiry->hooks->brief;
        int picked = select_at_deadlines(inquiry, one_round ? 1 : WHY_DEADLINES);
        if (picked || (one_round && inquiry->notes.heard)) {
            if (inquiry->hooks->on_verdict)
                give_deadline_notes(inquiry, picked, spare);
            return picked;
        }
    }
    let_time_pass(step, inquiry->question->dt - step->passed);
    wile__sample_held(step);
    return judge_offer(inquiry);
}

/* Only a look ahead assigns to fields. */
static size_t copied_fields(const why_inquiry *inquiry)
{
    return inquiry->branch_count ? (size_t)inquiry->chart->info.variable_count : 0;
}

/* After the engine's own scratch come the fields, the notes, their order, the brain, and in exact
 * time a spare one. */
static size_t inquiry_size(const why_inquiry *inquiry)
{
    const wile_chart *chart = inquiry->chart;
    return chart->scratch.size + copied_fields(inquiry) * sizeof(wile__field_copy) +
           (size_t)inquiry->notes.capacity * (sizeof(wile__why_note) + sizeof(int)) +
           chart->info.brain_size * (chart->has_deadlines ? 2 : 1);
}

static wile_status inquire(void *user, unsigned char *scratch)
{
    why_inquiry *inquiry = user;
    const wile_chart *chart = inquiry->chart;
    wile__why_notes *notes = &inquiry->notes;
    wile__field_copy *fields = (wile__field_copy *)(void *)(scratch + chart->scratch.size);
    notes->items = (wile__why_note *)(void *)(fields + copied_fields(inquiry));
    notes->order = (int *)(notes->items + notes->capacity);
    unsigned char *brain =
        memcpy(notes->order + notes->capacity, inquiry->brain, chart->info.brain_size);

    wile__step step;
    wile__step_begin(&step, inquiry->env, chart, (void *)inquiry->agent, brain, scratch);
    wile__rehearsal_begin(&inquiry->rehearsal, &step);
    inquiry->rehearsal.tap.on_verdict = note_verdict;
    inquiry->rehearsal.on_read = inquiry->hooks->on_read;
    inquiry->rehearsal.user = inquiry->hooks->user;
    begin_notes(inquiry);

    bool is_tick = inquiry->message.event == WILE_EVENT_TICK;
    bool has_own_dt = is_tick && inquiry->question->dt > 0;
    bool is_busy = step.outer && step.outer->call.agent == inquiry->agent;
    step.passed = 0;
    step.call.event = inquiry->message.id;
    step.call.payload = inquiry->message.payload;
    /* Asked from an observer, guards see the dt of the tick in progress. */
    if (has_own_dt || is_busy)
        step.call.dt = has_own_dt ? inquiry->question->dt : step.outer->call.dt;
    int picked = is_tick
                     ? judge_tick(inquiry, is_busy && !has_own_dt, brain + chart->info.brain_size)
                     : judge_offer(inquiry);
    if (picked <= 0)
        return wile__step_end(&step, picked == WILE_SELECT_DEFERRED ? WILE_DEFERRED : WILE_DROPPED);
    if (inquiry->branch_count) {
        wile__rehearsal_copy_fields(&inquiry->rehearsal, fields);
        look_ahead(inquiry, picked);
    }
    return wile__step_end(&step, WILE_OK);
}

static int count_branches(const wile_chart *chart)
{
    int count = 0;
    for (int state = 0; chart->has_eventless && state < chart->info.state_count; state++)
        if (chart->states[state].info.kind == WILE_KIND_CHOICE)
            count += chart->states[state].info.transitions.count;
    return count;
}

wile_status wile__why(wile_env *env, const wile_chart *chart, const void *agent,
                      const wile_question *question, const wile__why_hooks *hooks)
{
    why_inquiry inquiry = {.env = env,
                           .chart = chart,
                           .agent = agent,
                           .question = question,
                           .hooks = hooks,
                           .message = {WILE_EVENT_TICK, WILE_EVENT_TICK, NULL}};
    inquiry.brain = wile__checked_brain("wile_why", env, chart, agent, true);
    if (!inquiry.brain)
        return WILE_ERROR_MISUSE;
    if (!question || question->dt < 0 || question->dt > WILE_TIME_MAX)
        return wile__error(env, agent, WILE_ERROR_MISUSE,
                           "error: wile_why: the question is NULL, or its dt is out of range");
    if (question->event != WILE_EVENT_TICK &&
        wile__message_make(env, chart, agent, question->event, question->payload, question->size,
                           &inquiry.message) != WILE_OK)
        return WILE_ERROR_MISUSE;
    if (wile__ended(chart, inquiry.brain))
        return WILE_DROPPED;
    if (hooks->on_verdict && !hooks->brief)
        inquiry.branch_count = count_branches(chart);
    int active = wile__count_active_transitions(chart, inquiry.brain);
    inquiry.notes.capacity = active > inquiry.branch_count ? active : inquiry.branch_count;
    size_t size = inquiry_size(&inquiry);
    if (size > WILE_MAX_SCRATCH)
        return wile__error(env, agent, WILE_ERROR_MEMORY,
                           "error: wile_why would pass the limit of 2 MiB of stack");
    return wile__with_scratch(size, inquire, &inquiry);
}

wile_status wile_why(wile_env *env, const wile_chart *chart, const void *agent,
                     const wile_question *question, wile_verdict_fn *on_verdict, void *user)
{
    return wile__why(env, chart, agent, question,
                     &(wile__why_hooks){on_verdict, NULL, user, false});
}

static void print_verdict(void *text, const wile_verdict *verdict)
{
    wile__text_printf(text, "%s: %s\n", verdict->subject, verdict->text);
}

wile_status wile_why_text(wile_env *env, const wile_chart *chart, const void *agent,
                          const wile_question *question, char *buffer, size_t capacity)
{
    wile__text text = wile__text_fixed(buffer, buffer ? capacity : 0);
    wile_status status = wile_why(env, chart, agent, question, print_verdict, &text);
    if (status >= 0 && !text.length)
        wile__text_add(&text, wile__ended(chart, wile__brain_of(env, chart, agent))
                                  ? "the machine has ended\n"
                                  : "no active state has a transition\n");
    return status;
}
