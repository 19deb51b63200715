/* Why-not runs the engine's own selection on a copy of the brain, and notes what it decides about
 * each transition. The engine stops at the first one that is ready, so those behind it are tested
 * afterwards: only one that was ready too is "outranked".
 *
 * A choice is entered and left within one step, so an agent is seldom found in one. To judge its
 * branches, the chosen transitions are rehearsed on the copy, and the selection is run again:
 *
 *     Idle --hit / hp = hp - 30--> Pick      Pick --[hp <= 0]--> Dead      Pick --> Hurt
 *
 * Asked about `hit` with hp at 20, it says that Idle -> Pick fires, and then Pick -> Dead. */
#include "analysis/why/why.h"

#include "analysis/why/odds.h"
#include "analysis/why/why_text.h"
#include "api/request.h"
#include "engine/microstep.h"
#include "engine/select.h"
#include "engine/timers.h"

#include <assert.h>
#include <math.h>

/* Eventless transitions may go round for ever, so the look ahead ends after this many. */
enum { WHY_MICROSTEPS_AHEAD = 16 };

/* What the selection said of one transition. */
typedef struct why_note {
    int transition, rival;
    wile_reason reason;
    bool heard; /* it listens to the trigger */
    bool tried; /* its timers and guard were tested */
} why_note;

typedef struct why_inquiry {
    wile__rehearsal rehearsal; /* first, so that its tap leads back here */
    wile_env *env;
    const wile_chart *chart;
    const void *agent;
    const unsigned char *brain;
    const wile_question *question;
    const wile__why_hooks *hooks;
    wile__message message;

    why_note *notes; /* by transition */
    int *order;      /* of the notes, as first heard */
    int count, heard, capacity;
    int branch_count;      /* in the whole chart, or 0 if it will not look ahead */
    wile__contest contest; /* of the last choice that was rated */
    bool ahead;            /* the notes are of a later microstep */
    bool unsure;           /* that microstep rests on a guard function that was held back */
} why_inquiry;

/* Makes a note for each transition of the active states; when ahead, of the choices alone. With no
 * `notes`, only counts. */
static int list_transitions(const why_inquiry *inquiry, const unsigned char *brain, why_note *notes)
{
    const wile_chart *chart = inquiry->chart;
    int count = 0;
    for (int state = 0; state >= 0; state = wile__next_active(chart, brain, state, true)) {
        const wile_state_info *info = &chart->states[state].info;
        if (inquiry->ahead && info->kind != WILE_KIND_CHOICE)
            continue;
        for (int i = 0; notes && i < info->transitions.count; i++)
            notes[count + i] = (why_note){.transition = info->transitions.first + i,
                                          .rival = -1,
                                          .reason = WILE_WHY_OTHER_TRIGGER};
        count += info->transitions.count;
    }
    return count;
}

static void begin_notes(why_inquiry *inquiry)
{
    inquiry->count = list_transitions(inquiry, inquiry->rehearsal.step->brain, inquiry->notes);
    inquiry->heard = 0;
    inquiry->contest.choice = -1;
    assert(inquiry->count <= inquiry->capacity);
}

/* A transition that several regions share is judged by each. What stands is the verdict of one that
 * tried it; a pick stands until it is outranked, and then stays outranked. */
static void note_verdict(wile__tap *tap, int transition, wile_reason reason, int rival, bool tried)
{
    why_inquiry *inquiry = (why_inquiry *)(void *)tap;
    int low = 0;
    for (int high = inquiry->count; low < high;) {
        int middle = low + (high - low) / 2;
        if (inquiry->notes[middle].transition < transition)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == inquiry->count || inquiry->notes[low].transition != transition)
        return;
    why_note *note = &inquiry->notes[low];
    bool replaces = !note->heard || (tried && (!note->tried || note->reason == WILE_WHY_FIRES));
    if (!note->heard)
        inquiry->order[inquiry->heard++] = low;
    if (replaces)
        *note = (why_note){transition, rival, reason, true, tried};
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
static wile_reason final_reason(why_inquiry *inquiry, const why_note *note)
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

static void give_note(why_inquiry *inquiry, const why_note *note)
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

static void give_unheard_notes(why_inquiry *inquiry, bool eventless)
{
    for (int i = 0; i < inquiry->count; i++) {
        const why_note *note = &inquiry->notes[i];
        if (!note->heard &&
            inquiry->chart->transitions[note->transition].info.eventless == eventless)
            give_note(inquiry, note);
    }
}

static void give_notes(why_inquiry *inquiry)
{
    for (int i = 0; i < inquiry->heard; i++)
        give_note(inquiry, &inquiry->notes[inquiry->order[i]]);
    if (!inquiry->hooks->brief) {
        give_unheard_notes(inquiry, true);
        give_unheard_notes(inquiry, false);
    }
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
        for (int n = 0; lost && n < inquiry->count; n++)
            give_verdict(inquiry, wile__verdict_make(step, inquiry->notes[n].transition,
                                                     WILE_WHY_UNDECIDED));
        if (!lost)
            give_notes(inquiry);
    }
}

/* Gives the step its event, and lets the time of a tick pass. */
static void pose_question(const why_inquiry *inquiry, wile__step *step)
{
    step->call.event = inquiry->message.id;
    step->call.payload = inquiry->message.payload;
    /* Asked from an observer, guards see the dt of the tick in progress. */
    bool is_busy = step->outer && step->outer->call.agent == inquiry->agent;
    step->call.dt = is_busy ? step->outer->call.dt : 0;
    if (inquiry->message.event != WILE_EVENT_TICK)
        return;
    if (inquiry->question->dt)
        step->call.dt = inquiry->question->dt;
    wile__advance(step, inquiry->question->dt);
    wile__sample_held(step);
}

/* Only a look ahead needs a copy of the variables. */
static size_t copied_variables(const why_inquiry *inquiry)
{
    return inquiry->branch_count ? (size_t)inquiry->chart->info.variable_count : 0;
}

/* After the engine's own scratch come the variables, the notes, their order, and the brain. */
static size_t inquiry_size(const why_inquiry *inquiry)
{
    return inquiry->chart->scratch.size + copied_variables(inquiry) * sizeof(double) +
           (size_t)inquiry->capacity * (sizeof(why_note) + sizeof(int)) +
           inquiry->chart->info.brain_size;
}

static wile_status inquire(void *user, unsigned char *scratch)
{
    why_inquiry *inquiry = user;
    const wile_chart *chart = inquiry->chart;
    double *variables = (double *)(void *)(scratch + chart->scratch.size);
    inquiry->notes = (why_note *)(void *)(variables + copied_variables(inquiry));
    inquiry->order = (int *)(inquiry->notes + inquiry->capacity);
    unsigned char *brain =
        memcpy(inquiry->order + inquiry->capacity, inquiry->brain, chart->info.brain_size);

    wile__step step;
    wile__step_begin(&step, inquiry->env, chart, (void *)inquiry->agent, brain, scratch);
    wile__rehearsal_begin(&inquiry->rehearsal, &step);
    inquiry->rehearsal.tap.on_verdict = note_verdict;
    inquiry->rehearsal.on_read = inquiry->hooks->on_read;
    inquiry->rehearsal.user = inquiry->hooks->user;
    begin_notes(inquiry);
    pose_question(inquiry, &step);

    wile_status outcome = WILE_DROPPED;
    int picked = wile__select(&step, inquiry->message.event, !inquiry->question->raised);
    int deferring = -1;
    if (picked == WILE_SELECT_DEFERRED) {
        deferring = chart->transitions[wile__picks(&step)[0].transition].info.source;
        outcome = WILE_DEFERRED;
    }
    if (picked <= 0 && chart->has_eventless)
        picked = wile__select(&step, WILE_EVENT_NONE, false);
    if (inquiry->hooks->on_verdict) {
        if (deferring >= 0)
            give_deferred(inquiry, -1, deferring);
        give_notes(inquiry);
    }
    if (inquiry->branch_count && picked > 0) {
        wile__rehearsal_copy_variables(&inquiry->rehearsal, variables);
        look_ahead(inquiry, picked);
    }
    return wile__step_end(&step, picked > 0 ? WILE_OK : outcome);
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
    inquiry.capacity = list_transitions(&inquiry, inquiry.brain, NULL);
    if (inquiry.capacity < inquiry.branch_count)
        inquiry.capacity = inquiry.branch_count;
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
