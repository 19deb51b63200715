#include "machine/tuned.h"

void wile__fire_with_rest(wile__step *step, const wile__candidate *candidate)
{
    const wile__candidate *next = wile__first_enabled(step, candidate + candidate->skip);
    while (next->test != WILE_TEST_END && next->transition == candidate->transition)
        next = wile__first_enabled(step, next + next->skip);
    if (next->test == WILE_TEST_END && candidate->route) {
        if (wile__count_microstep(step, candidate->transition))
            wile__follow_route(step, candidate);
        return;
    }
    int count = wile__add_pick(step, 0, candidate->transition);
    for (; next->test != WILE_TEST_END; next = wile__first_enabled(step, next + next->skip))
        count = wile__add_pick(step, count, next->transition);
    count = wile__resolve_conflicts(step, count);
    step->call.interrupted_ = 1;
    if (wile__count_microstep(step, wile__picks(step)[0].transition))
        wile__take(step, count);
}

void wile__run_updates(wile__step *step, const wile__plan *plan, int first, bool recheck)
{
    const wile_chart *chart = step->call.chart;
    for (int i = first; i < plan->update_count; i++) {
        const wile__update *update = &plan->updates[i];
        if (recheck && !wile__active(chart, step->brain, update->state))
            continue;
        step->call.argument = update->argument;
        if (update->run)
            update->run(&step->call);
        else if (wile__holds(step, chart->states[update->state].pause))
            i += update->skip;
    }
}
