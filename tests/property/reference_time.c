/* The reference interpreter's timers and stays. Each timer is a moment on one clock, so freezing or
 * resuming a state puts its moments off by the time that it has missed. */
#include "reference.h"

#include <math.h>

wile_time reference_duration(const reference *r, wile_time time, const random_expr *text)
{
    /* Rounds up, but not what is whole nanoseconds in decimal. */
    return text ? (wile_time)fmax(ceil(reference_value(r, text) * 1e9 - 1e-4), 0) : time;
}

bool reference_has_deadline(const reference *r, int index)
{
    const random_transition *transition = &r->chart->transitions[index];
    return r->chart->features & RANDOM_EXACT_TIME && transition->is_bare && transition->held < 0 &&
           (transition->after >= 0 || transition->computed || transition->every >= 0);
}

bool reference_is_frozen(const reference *r, int state)
{
    while (state && !(r->frozen & only(state)))
        state = parent_of(r, state);
    return state != 0;
}

static bool is_live(const reference *r, int state)
{
    return r->active & only(state) && !reference_is_frozen(r, state);
}

static bool awaits_deadline(const reference *r, int index)
{
    return reference_has_deadline(r, index) && r->stays.timers[index].phase == REFERENCE_RUNNING &&
           is_live(r, r->chart->transitions[index].source);
}

bool reference_is_due(const reference *r, int index)
{
    return awaits_deadline(r, index) && r->stays.timers[index].due <= r->now;
}

wile_time reference_next_deadline(const reference *r)
{
    wile_time next = INT64_MAX;
    for (int i = 0; i < r->chart->transition_count; i++)
        if (awaits_deadline(r, i) && r->stays.timers[i].due < next)
            next = r->stays.timers[i].due;
    return next;
}

static void put_off(reference *r, int state, wile_time by)
{
    r->stays.entered_at[state] += by;
    for (int i = 0; i < r->chart->transition_count; i++) {
        reference_timer *timer = &r->stays.timers[i];
        if (r->chart->transitions[i].source != state)
            continue;
        timer->due += by;
        timer->held_at += timer->held_at < 0 ? 0 : by;
    }
}

void reference_move_clock(reference *r, wile_time to)
{
    EACH_STATE(r, state, r->active)
    {
        if (reference_is_frozen(r, state))
            put_off(r, state, to - r->now);
    }
    if (to > r->now)
        r->microsteps = 0;
    r->now = to;
}

void reference_sample_held(reference *r)
{
    for (int i = 0; i < r->chart->transition_count; i++) {
        const random_transition *transition = &r->chart->transitions[i];
        reference_timer *timer = &r->stays.timers[i];
        if (transition->held < 0 || !is_live(r, transition->source))
            continue;
        if (!reference_holds(r, transition->guards[0]) ||
            !reference_holds(r, transition->guards[1]))
            timer->held_at = -1;
        else if (timer->held_at < 0)
            timer->held_at =
                r->now + reference_duration(r, transition->held, transition->held_text);
    }
}

/* A period of zero means once a tick. */
static void next_beat(reference *r, int index, wile_time last_beat)
{
    const random_transition *transition = &r->chart->transitions[index];
    wile_time period = reference_duration(r, transition->every, transition->every_text);
    reference_timer *timer = &r->stays.timers[index];
    timer->due = period ? r->now + period - (r->now - last_beat) % period : r->now;
    timer->phase = period ? REFERENCE_RUNNING : REFERENCE_OVERDUE;
}

void reference_note_taken(reference *r, int index)
{
    const random_transition *transition = &r->chart->transitions[index];
    reference_timer *timer = &r->stays.timers[index];
    r->cool_at[index] =
        r->now + reference_duration(r, transition->cooldown, transition->cooldown_text);
    r->last_branch[transition->source] = index + 1;
    if (transition->every >= 0)
        next_beat(r, index, reference_has_deadline(r, index) ? r->now : timer->due);
    else
        timer->phase = REFERENCE_SPENT;
}

void reference_miss_deadline(reference *r, int index)
{
    if (r->chart->transitions[index].every >= 0)
        next_beat(r, index, r->now);
    else
        r->stays.timers[index].phase = REFERENCE_OVERDUE;
}

static void start_timer(reference *r, int index)
{
    const random_transition *transition = &r->chart->transitions[index];
    if (transition->every >= 0) {
        next_beat(r, index, r->now);
        return;
    }
    wile_time wait = reference_duration(
        r, transition->after, transition->computed ? transition->computed : transition->after_text);
    if (transition->after_longest >= 0) {
        wile_time longest =
            reference_duration(r, transition->after_longest, transition->longest_text);
        uint64_t draw = random_next(&r->dice);
        wait += longest > wait ? (wile_time)(draw % (uint64_t)(longest - wait + 1)) : 0;
    }
    r->stays.timers[index].due = r->now + wait;
    r->stays.timers[index].phase = REFERENCE_RUNNING;
}

/* A variable's first value may read those before it. It and the later ones are still NaN. */
static void set_variables(reference *r, int state)
{
    const random_variable *all = r->chart->variables;
    for (int i = RANDOM_VARIABLE_COUNT; i < r->chart->variable_count; i++)
        if (all[i].state == state)
            r->stays.variables[i] = NAN;
    for (int i = RANDOM_VARIABLE_COUNT; i < r->chart->variable_count; i++)
        if (all[i].state == state)
            r->stays.variables[i] = reference_value(r, all[i].first);
}

void reference_begin_stay(reference *r, int state, const bool *carried)
{
    r->stays.entered_at[state] = r->now;
    set_variables(r, state);
    for (int i = 0; i < r->chart->transition_count; i++) {
        if (r->chart->transitions[i].source != state)
            continue;
        r->stays.timers[i].held_at = -1;
        if (!carried[i])
            start_timer(r, i);
    }
}

void reference_resume_stay(reference *r, int state, int keeper)
{
    const reference_stays *then = &r->stays_when_left[keeper];
    const random_transition *all = r->chart->transitions;
    r->stays.entered_at[state] = then->entered_at[state];
    for (int i = RANDOM_VARIABLE_COUNT; i < r->chart->variable_count; i++)
        if (r->chart->variables[i].state == state)
            r->stays.variables[i] = then->variables[i];
    for (int i = 0; i < r->chart->transition_count; i++)
        if (all[i].source == state)
            r->stays.timers[i] = (reference_timer){then->timers[i].due, -1, then->timers[i].phase};
    put_off(r, state, r->now - r->left_at[keeper]);
    for (int i = 0; i < r->chart->transition_count; i++)
        if (all[i].source == state && r->stays.timers[i].phase == REFERENCE_SPENT)
            start_timer(r, i);
}
