#include "tuned/follow.h"

bool wile__passes_rarer_check(wile__step *step, const wile__check *check)
{
    if (check->kind == WILE_CHECK_TIMER)
        return wile__get64(step->brain + check->index) <= 0;
    if (check->kind == WILE_CHECK_EXPRESSION)
        return wile__holds(step, check->index);
    return wile__enabled(step, check->index) == WILE_WHY_FIRES;
}

static const wile__check *next_pick(wile__step *step, const wile__check *fire)
{
    return wile__decide(step, fire + fire->no);
}

void wile__fire_with_rest(wile__step *step, const wile__check *fire)
{
    const wile__check *next = next_pick(step, fire);
    while (next->kind != WILE_CHECK_END && next->index == fire->index)
        next = next_pick(step, next);
    if (next->kind == WILE_CHECK_END && fire->as.fire.route) {
        wile__follow_route(step, fire);
        return;
    }
    int count = wile__add_pick(step, 0, fire->index);
    for (; next->kind != WILE_CHECK_END; next = next_pick(step, next))
        count = wile__add_pick(step, count, next->index);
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
