/* The reference interpreter's steps: run to completion, kept events, and the phases of a tick. */
#include "reference.h"

#include <string.h>

static const reference_event tick_event = {.id = WILE_EVENT_TICK};
static const reference_event no_event = {.id = WILE_EVENT_NONE};

static bool is_running(const reference *r)
{
    return !r->done && !r->error;
}

/* A choice is no place to be left in, so it gets a few more. */
static int microstep_limit(const reference *r)
{
    int grace = 0;
    for (int state = 0; state < r->chart->state_count; state++)
        if (r->active & only(state) && r->chart->states[state].kind == WILE_KIND_CHOICE)
            grace = 64;
    return r->chart->limits[WILE_LIMIT_MICROSTEPS] + grace;
}

static void take(reference *r, const int *picks, int count)
{
    if (++r->microsteps > microstep_limit(r))
        r->error = WILE_ERROR_RUNAWAY;
    else
        reference_microstep(r, picks, count);
}

static wile_status offer(reference *r, bool eventless, bool deferrable)
{
    int picks[RANDOM_MAX_STATES];
    int count = reference_select(r, eventless, deferrable, picks);
    if (count <= 0)
        return count ? WILE_DEFERRED : WILE_DROPPED;
    take(r, picks, count);
    return WILE_OK;
}

static void finish_step(reference *r)
{
    while (is_running(r)) {
        if (offer(r, true, false) == WILE_OK)
            continue;
        if (!r->raised.count)
            break;
        r->event = reference_take(&r->raised, 0);
        offer(r, false, false);
    }
}

static void offer_kept_events(reference *r)
{
    for (int i = 0; i < r->kept.count && is_running(r);) {
        int before = r->microsteps;
        r->event = r->kept.events[i];
        if (offer(r, false, true) == WILE_DEFERRED)
            i++;
        else
            reference_take(&r->kept, i);
        finish_step(r);
        if (r->microsteps > before)
            i = 0;
    }
}

static wile_status offer_sent(reference *r, reference_event event)
{
    r->event = event;
    wile_status status = offer(r, false, true);
    if (status == WILE_DEFERRED)
        reference_push(r, &r->kept, WILE_LIMIT_DEFERRED, event);
    return status;
}

/* `before` is the count of microsteps when the step in progress began. */
static void run_to_completion(reference *r, int before)
{
    for (;;) {
        finish_step(r);
        if (r->microsteps > before)
            offer_kept_events(r);
        if (!r->sent.count || !is_running(r))
            return;
        before = r->microsteps;
        offer_sent(r, reference_take(&r->sent, 0));
    }
}

static wile_status deliver(reference *r, reference_event event)
{
    int before = r->microsteps;
    wile_status status = offer_sent(r, event);
    run_to_completion(r, before);
    return status;
}

/* The position of the delayed send that is due first, or -1. */
static int first_delayed(const reference *r)
{
    int first = r->delayed.count ? 0 : -1;
    for (int i = 1; i < r->delayed.count; i++)
        first = r->delayed.events[i].due < r->delayed.events[first].due ? i : first;
    return first;
}

static wile_time next_instant(const reference *r)
{
    int first = first_delayed(r);
    wile_time deadline = reference_next_deadline(r);
    return first >= 0 && r->delayed.events[first].due < deadline ? r->delayed.events[first].due
                                                                 : deadline;
}

static void take_due_timers(reference *r)
{
    int picks[RANDOM_MAX_STATES];
    int before = r->microsteps;
    r->event = tick_event;
    int count = reference_select_due(r, picks);
    if (!count)
        return;
    take(r, picks, count);
    run_to_completion(r, before);
}

static void handle_instant(reference *r)
{
    while (is_running(r) && next_instant(r) <= r->now) {
        int first = first_delayed(r);
        if (first >= 0 && r->delayed.events[first].due <= r->now)
            deliver(r, reference_take(&r->delayed, first));
        else
            take_due_timers(r);
    }
}

static void read_freezes(reference *r)
{
    r->frozen = 0;
    EACH_STATE(r, state, r->active)
    {
        const random_expr *freeze = r->chart->states[state].freeze;
        r->frozen |= freeze && reference_holds(r, freeze) ? only(state) : 0;
    }
}

/* Returns whether the tick was cut short. */
static bool advance_clock(reference *r)
{
    int limit = r->chart->limits[WILE_LIMIT_MICROSTEPS];
    wile_time end = r->now + r->dt;
    read_freezes(r);
    for (int instants = 0; is_running(r) && next_instant(r) <= end; instants++) {
        if (instants == (limit > 1024 ? limit : 1024)) {
            r->dt -= end - r->now;
            return true;
        }
        reference_move_clock(r, next_instant(r));
        handle_instant(r);
    }
    reference_move_clock(r, end);
    return false;
}

static void poll_transitions(reference *r)
{
    r->event = tick_event;
    reference_sample_held(r);
    int before = r->microsteps;
    offer(r, false, false);
    run_to_completion(r, before);
}

static void update(reference *r, int state)
{
    const random_state *own = &r->chart->states[state];
    if (!(r->active & only(state)) || reference_is_frozen(r, state) ||
        (own->pause && reference_holds(r, own->pause)))
        return;
    reference_perform(r, own->update);
    for (int child = state + 1; child < r->chart->state_count; child++)
        if (r->chart->states[child].parent == state)
            update(r, child);
}

static wile_status tick(reference *r)
{
    wile_status status = advance_clock(r) ? WILE_CUT_SHORT : WILE_OK;
    if (is_running(r))
        poll_transitions(r);
    if (!is_running(r))
        return status;
    r->event = tick_event;
    update(r, 0);
    run_to_completion(r, r->microsteps);
    return status;
}

wile_status reference_start(reference *r, const random_chart *chart, const random_facts *facts,
                            uint64_t seed)
{
    memset(r, 0, offsetof(reference, stays_when_left));
    r->chart = chart;
    r->facts = *facts;
    r->dice = seed;
    r->event = no_event;
    r->stays.variables[0] = 1;
    r->stays.variables[1] = 1 + facts->i8;
    reference_enter_initial(r);
    run_to_completion(r, 0);
    return r->error;
}

static void begin_call(reference *r, wile_time dt)
{
    r->trace.count = 0;
    r->microsteps = 0;
    r->dt = dt;
    r->event = no_event;
}

wile_status reference_apply(reference *r, const random_input *input)
{
    begin_call(r, input->dt);
    wile_status status = input->event < 0 ? WILE_OK : WILE_DROPPED;
    if (r->done)
        return status;
    if (input->event < 0)
        status = tick(r);
    else
        status = deliver(r, reference_event_make(input->event, &input->payload));
    return r->error ? r->error : status;
}

void reference_stop(reference *r)
{
    begin_call(r, 0);
    reference_exit(r, r->active & ~only(0));
    r->done = true;
}
