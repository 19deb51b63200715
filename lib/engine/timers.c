#include "engine/timers.h"

void wile__advance(wile__step *step, wile_time dt)
{
    const wile__layout *layout = &step->call.chart->layout;
    assert(dt >= 0 && dt <= WILE_TIME_MAX);
    wile__count_down(layout, step->brain, dt);
    for (int i = 0; i < wile__waiting_count(&layout->delayed, step->brain); i++) {
        unsigned char *entry = step->brain + wile__waiting_entry(&layout->delayed, i);
        wile__put64(entry, wile__get64(entry) > dt ? wile__get64(entry) - dt : 0);
    }
}

static wile_time first_time(wile__step *step, const wile__transition *transition, wile__timer timer)
{
    const wile_transition_info *info = &transition->info;
    if (timer == WILE_TIMER_EVERY)
        return info->every;
    if (timer == WILE_TIMER_HELD)
        return WILE_NOT_HOLDING;
    if (info->after_computed)
        return wile_time_from_seconds(wile__evaluate(step, transition->delay));
    if (info->after_longest < 0)
        return info->after;
    uint64_t choices = (uint64_t)(info->after_longest - info->after) + 1;
    return info->after + (wile_time)(wile__draw(step->call.chart, step->brain) % choices);
}

static void arm_state(wile__step *step, int state, int arriving, bool only_unset)
{
    const wile_chart *chart = step->call.chart;
    wile_span span = chart->states[state].info.transitions;
    for (int index = span.first; index < span.first + span.count; index++) {
        const wile__transition *transition = &chart->transitions[index];
        for (int timer = 0; transition->timed && timer < WILE_TIMER_KINDS; timer++) {
            int cell = transition->timers[timer];
            bool keeps_beat = timer == WILE_TIMER_EVERY && index == arriving;
            if (cell < 0 || timer == WILE_TIMER_COOLDOWN || keeps_beat)
                continue;
            if (only_unset && wile__get64(step->brain + cell) != WILE_TIMER_UNSET)
                continue;
            wile__put64(step->brain + cell, first_time(step, transition, (wile__timer)timer));
        }
    }
}

void wile__arm(wile__step *step, int state, int arriving)
{
    arm_state(step, state, arriving, false);
}

void wile__arm_unset(wile__step *step, int state)
{
    arm_state(step, state, -1, true);
}

void wile__rearm(wile__step *step, int transition)
{
    const wile__transition *fired = &step->call.chart->transitions[transition];
    if (fired->timers[WILE_TIMER_COOLDOWN] >= 0)
        wile__put64(step->brain + fired->timers[WILE_TIMER_COOLDOWN], fired->info.cooldown);
    if (fired->timers[WILE_TIMER_EVERY] >= 0) {
        /* Keeps the beat but drops whole periods that were missed, so a hitch brings no burst. */
        unsigned char *cell = step->brain + fired->timers[WILE_TIMER_EVERY];
        wile_time overshoot = -wile__get64(cell);
        wile__put64(cell, fired->info.every - overshoot % fired->info.every);
    }
}

static void sample_state(wile__step *step, int state)
{
    const wile_chart *chart = step->call.chart;
    wile_span span = chart->states[state].info.transitions;
    for (int index = span.first; index < span.first + span.count; index++) {
        const wile__transition *transition = &chart->transitions[index];
        if (transition->timers[WILE_TIMER_HELD] < 0)
            continue;
        unsigned char *cell = step->brain + transition->timers[WILE_TIMER_HELD];
        if (!wile__holds(step, transition->guard))
            wile__put64(cell, WILE_NOT_HOLDING);
        else if (wile__get64(cell) < 0)
            wile__put64(cell, transition->info.held);
    }
}

void wile__sample_held(wile__step *step)
{
    const wile_chart *chart = step->call.chart;
    for (int state = 0; state >= 0; state = wile__next_active(chart, step->brain, state, true))
        if (chart->states[state].has_held)
            sample_state(step, state);
}
