/* Runs the engine's selection on a copy of the brain, and listens to what it decides. */
#include "analysis/why/why.h"

#include "analysis/why/why_text.h"
#include "api/request.h"
#include "engine/select.h"
#include "engine/timers.h"

typedef struct why_note {
    int transition, rival;
    wile_reason reason;
    bool heard, tried;
} why_note;

typedef struct why_inquiry {
    wile__tap tap; /* first, so that the tap leads back here */
    wile_env *env;
    const wile_chart *chart;
    const void *agent;
    const unsigned char *brain;
    const wile_question *question;
    const wile__why_hooks *hooks;
    wile__message message;
    why_note *notes; /* one for each transition of the active states, by index */
    int *order;      /* of the notes, as first heard */
    int count, heard;
} why_inquiry;

/* With no notes, only counts. */
static int list_transitions(const why_inquiry *inquiry, why_note *notes)
{
    const wile_chart *chart = inquiry->chart;
    int count = 0;
    for (int state = 0; state >= 0; state = wile__next_active(chart, inquiry->brain, state, true)) {
        wile_span span = chart->states[state].info.transitions;
        for (int i = 0; notes && i < span.count; i++)
            notes[count + i] = (why_note){span.first + i, -1, WILE_WHY_OTHER_TRIGGER, false, false};
        count += span.count;
    }
    return count;
}

/* A transition that several regions share is judged by each. What stands is the verdict of one that
 * tried it; a pick stands until it is outranked, and then stays outranked. */
static void note_verdict(wile__tap *tap, int transition, wile_reason reason, int rival, bool tried)
{
    why_inquiry *inquiry = (why_inquiry *)tap;
    int low = 0;
    for (int high = inquiry->count; low < high;) {
        int middle = low + (high - low) / 2;
        if (inquiry->notes[middle].transition < transition)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == inquiry->count)
        return;
    why_note *note = &inquiry->notes[low];
    bool replaces = !note->heard || (tried && (!note->tried || note->reason == WILE_WHY_FIRES));
    if (!note->heard)
        inquiry->order[inquiry->heard++] = low;
    if (replaces)
        *note = (why_note){transition, rival, reason, true, tried};
}

static void note_read(wile__tap *tap, const wile__expr *leaf, double value, wile_type type)
{
    const wile__why_hooks *hooks = ((why_inquiry *)tap)->hooks;
    if (hooks->on_read)
        hooks->on_read(hooks->user, leaf, value, type);
}

static void give_verdict(const why_inquiry *inquiry, wile__step *step, wile_verdict verdict)
{
    char subject_buffer[256];
    char text_buffer[512];
    wile__text subject = wile__text_fixed(subject_buffer, sizeof subject_buffer);
    wile__text text = wile__text_fixed(text_buffer, sizeof text_buffer);
    if (!inquiry->hooks->no_text) {
        const wile_event_info *event = wile_view_event(inquiry->chart, inquiry->message.event);
        if (verdict.transition >= 0)
            wile__text_add(&subject, inquiry->chart->transitions[verdict.transition].info.label);
        else
            wile__text_add(&subject, event ? event->name : "the event");
        wile__text_verdict(&text, step, &verdict);
    }
    verdict.subject = subject_buffer;
    verdict.text = text_buffer;
    inquiry->hooks->on_verdict(inquiry->hooks->user, &verdict);
}

static void give_note(const why_inquiry *inquiry, wile__step *step, const why_note *note)
{
    const wile__transition *transitions = inquiry->chart->transitions;
    const int *timers = transitions[note->transition].timers;
    wile_verdict verdict = {note->reason,
                            note->transition,
                            transitions[note->transition].info.source,
                            note->rival,
                            0,
                            "",
                            ""};
    int cell = note->reason == WILE_WHY_COOLING    ? timers[WILE_TIMER_COOLDOWN]
               : note->reason == WILE_WHY_NOT_HELD ? timers[WILE_TIMER_HELD]
               : note->reason != WILE_WHY_TOO_SOON ? -1
               : timers[WILE_TIMER_AFTER] >= 0     ? timers[WILE_TIMER_AFTER]
                                                   : timers[WILE_TIMER_EVERY];
    verdict.remaining = cell < 0 ? 0 : wile__get64(step->brain + cell);
    if (note->rival >= 0 && transitions[note->rival].defers) {
        verdict.reason = WILE_WHY_DEFERRED;
        verdict.state = transitions[note->rival].info.source;
        verdict.rival = -1;
    }
    give_verdict(inquiry, step, verdict);
}

static void give_verdicts(const why_inquiry *inquiry, wile__step *step, int deferring)
{
    if (deferring >= 0)
        give_verdict(inquiry, step,
                     (wile_verdict){WILE_WHY_DEFERRED, -1, deferring, -1, 0, "", ""});
    for (int i = 0; i < inquiry->heard; i++)
        give_note(inquiry, step, &inquiry->notes[inquiry->order[i]]);
    for (int round = 0; round < 2; round++)
        for (int i = 0; i < inquiry->count; i++)
            if (!inquiry->notes[i].heard &&
                inquiry->chart->transitions[inquiry->notes[i].transition].info.eventless == !round)
                give_note(inquiry, step, &inquiry->notes[i]);
}

static wile_status inquire(void *user, unsigned char *scratch)
{
    why_inquiry *inquiry = user;
    const wile_chart *chart = inquiry->chart;
    inquiry->notes = (why_note *)(void *)(scratch + chart->scratch.size);
    inquiry->order = (int *)(inquiry->notes + inquiry->count);
    unsigned char *brain =
        memcpy(inquiry->order + inquiry->count, inquiry->brain, chart->info.brain_size);
    list_transitions(inquiry, inquiry->notes);

    wile__step step;
    wile__step_begin(&step, inquiry->env, chart, (void *)inquiry->agent, brain, scratch);
    step.tap = &inquiry->tap;
    step.call.event = inquiry->message.id;
    step.call.payload = inquiry->message.payload;
    /* Asked from an observer, guards see the dt of the tick in progress. */
    const wile__step *busy =
        step.outer && step.outer->call.agent == inquiry->agent ? step.outer : NULL;
    step.call.dt = busy ? busy->call.dt : 0;
    if (inquiry->message.event == WILE_EVENT_TICK) {
        step.call.dt = busy && !inquiry->question->dt ? busy->call.dt : inquiry->question->dt;
        wile__advance(&step, inquiry->question->dt);
        wile__sample_held(&step);
    }
    int picked = wile__select(&step, inquiry->message.event, !inquiry->question->raised);
    int deferring = picked == WILE_SELECT_DEFERRED
                        ? chart->transitions[wile__picks(&step)[0].transition].info.source
                        : -1;
    if (picked <= 0)
        picked = wile__select(&step, WILE_EVENT_NONE, false);
    step.tap = NULL;
    if (inquiry->hooks->on_verdict)
        give_verdicts(inquiry, &step, deferring);
    return wile__step_end(&step, picked > 0       ? WILE_OK
                                 : deferring >= 0 ? WILE_DEFERRED
                                                  : WILE_DROPPED);
}

wile_status wile__why(wile_env *env, const wile_chart *chart, const void *agent,
                      const wile_question *question, const wile__why_hooks *hooks)
{
    why_inquiry inquiry = {.tap = {.on_verdict = note_verdict, .on_read = note_read},
                           .env = env,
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
    inquiry.count = list_transitions(&inquiry, NULL);
    size_t size = chart->scratch.size + (size_t)inquiry.count * (sizeof(why_note) + sizeof(int)) +
                  chart->info.brain_size;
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
