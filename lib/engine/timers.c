#include "engine/timers.h"

#include "engine/values.h"

static void count_down_cells(unsigned char *cell, int count, bool plain, wile_time dt)
{
    for (; count > 0; count--, cell += 8)
        wile__count_down_cell(cell, plain, dt);
}

static void count_down_unfrozen(const wile_chart *chart, unsigned char *brain, wile_time dt)
{
    count_down_cells(brain + chart->layout.cooldowns, chart->layout.cooldown_count, true, dt);
    for (int state = 0; state >= 0; state = wile__next_unfrozen(chart, brain, state)) {
        for (int kind = 0; kind < WILE_CELL_KINDS; kind++) {
            const wile__cells *cells = &chart->cells[state][kind];
            if (kind != WILE_CELL_VARIABLE)
                count_down_cells(brain + cells->offset, cells->own, kind != WILE_CELL_EVERY, dt);
        }
    }
}

static bool is_any_frozen(const wile_chart *chart, const unsigned char *brain)
{
    for (int slot = 0; chart->has_freeze && slot < chart->layout.slots; slot++)
        if (wile__frozen_by(chart, brain, wile__slot(brain, slot)))
            return true;
    return false;
}

void wile__advance(wile__step *step, wile_time dt)
{
    const wile__layout *layout = &step->call.chart->layout;
    assert(dt >= 0 && dt <= WILE_TIME_MAX);
    if (is_any_frozen(step->call.chart, step->brain))
        count_down_unfrozen(step->call.chart, step->brain, dt);
    else
        wile__count_down(layout, step->brain, dt);
    for (int i = 0; i < wile__waiting_count(&layout->delayed, step->brain); i++) {
        unsigned char *entry = step->brain + wile__waiting_entry(&layout->delayed, i);
        wile__put64(entry, wile__get64(entry) > dt ? wile__get64(entry) - dt : 0);
    }
}

/* A fixed time, or what an expression gives now. */
static wile_time duration_of(wile__step *step, wile_time fixed, int root)
{
    return root < 0 ? fixed : wile_time_from_seconds(wile__evaluate(step, root));
}

static wile_time first_delay(wile__step *step, const wile__transition *transition)
{
    const wile_transition_info *info = &transition->info;
    wile_time shortest = duration_of(step, info->after, transition->durations[WILE_TIMER_AFTER]);
    if (info->after_longest < 0)
        return shortest;
    wile_time longest = duration_of(step, info->after_longest, transition->longest);
    uint64_t choices = longest > shortest ? (uint64_t)(longest - shortest) + 1 : 1;
    return shortest + (wile_time)(wile__draw(step->call.chart, step->brain) % choices);
}

/* The time to an `every`'s next beat. It keeps to the beat but drops whole periods that were
 * missed, so a hitch brings no burst. A computed period of zero means once a tick. */
static wile_time next_beat(wile__step *step, const wile__transition *transition,
                           wile_time overshoot)
{
    wile_time period =
        duration_of(step, transition->info.every, transition->durations[WILE_TIMER_EVERY]);
    if (transition->info.at_deadline)
        return period > 0 ? period : WILE_TIMER_OVERDUE;
    return period > 0 ? period - overshoot % period : 0;
}

static wile_time first_time(wile__step *step, const wile__transition *transition, wile__timer timer)
{
    if (timer == WILE_TIMER_HELD)
        return WILE_NOT_HOLDING;
    return timer == WILE_TIMER_EVERY ? next_beat(step, transition, 0)
                                     : first_delay(step, transition);
}

void wile__start_timers(wile__step *step, int state, int arriving, bool only_unset)
{
    const wile_chart *chart = step->call.chart;
    wile_span span = chart->states[state].info.transitions;
    for (int index = span.first; index < span.first + span.count; index++) {
        const wile__transition *transition = &chart->transitions[index];
        for (int timer = 0; transition->timed && timer < WILE_TIMER_KINDS; timer++) {
            int cell = transition->timers[timer];
            bool keeps_beat =
                timer == WILE_TIMER_EVERY && index == arriving && !transition->info.at_deadline;
            if (cell < 0 || timer == WILE_TIMER_COOLDOWN || keeps_beat)
                continue;
            if (only_unset && wile__get64(step->brain + cell) != WILE_TIMER_UNSET)
                continue;
            wile__put64(step->brain + cell, first_time(step, transition, (wile__timer)timer));
        }
    }
}

void wile__miss_deadline(wile__step *step, int transition)
{
    const wile__transition *missed = &step->call.chart->transitions[transition];
    wile__put64(step->brain + wile__deadline_cell(missed),
                missed->info.every >= 0 ? next_beat(step, missed, 0) : WILE_TIMER_OVERDUE);
}

void wile__note_taken(wile__step *step, int transition)
{
    const wile_chart *chart = step->call.chart;
    const wile__transition *fired = &chart->transitions[transition];
    const wile__state *source = &chart->states[fired->info.source];
    const int *timers = fired->timers;
    if (timers[WILE_TIMER_COOLDOWN] >= 0)
        wile__put64(step->brain + timers[WILE_TIMER_COOLDOWN],
                    duration_of(step, fired->info.cooldown, fired->durations[WILE_TIMER_COOLDOWN]));
    if (timers[WILE_TIMER_EVERY] >= 0) {
        unsigned char *cell = step->brain + timers[WILE_TIMER_EVERY];
        wile__put64(cell, next_beat(step, fired, -wile__get64(cell)));
    }
    if (timers[WILE_TIMER_AFTER] >= 0 && (fired->info.at_deadline || source->is_kept))
        wile__put64(step->brain + timers[WILE_TIMER_AFTER], WILE_TIMER_SPENT);
    if (source->info.no_repeat)
        wile__put16(step->brain + source->last_branch,
                    1 + transition - source->info.transitions.first);
}

void wile__note_held(wile__step *step, int transition, bool holds)
{
    const wile__transition *held = &step->call.chart->transitions[transition];
    unsigned char *cell = step->brain + held->timers[WILE_TIMER_HELD];
    if (!holds)
        wile__put64(cell, WILE_NOT_HOLDING);
    else if (wile__get64(cell) < 0)
        wile__put64(cell, duration_of(step, held->info.held, held->durations[WILE_TIMER_HELD]));
}

static void sample_state(wile__step *step, int state)
{
    const wile_chart *chart = step->call.chart;
    wile_span span = chart->states[state].info.transitions;
    for (int index = span.first; index < span.first + span.count; index++)
        if (chart->transitions[index].timers[WILE_TIMER_HELD] >= 0)
            wile__note_held(step, index, wile__holds(step, chart->transitions[index].guard));
}

void wile__sample_held(wile__step *step)
{
    const wile_chart *chart = step->call.chart;
    for (int state = 0; state >= 0; state = wile__next_unfrozen(chart, step->brain, state))
        if (chart->states[state].has_held)
            sample_state(step, state);
}
