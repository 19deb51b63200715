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
        step->call.callee = update->callee;
        if (update->run)
            update->run(&step->call);
        else if (wile__holds(step, chart->states[update->state].pause))
            i += update->skip;
    }
}

void wile__tick_routine(wile__step *step, const wile__plan *plan)
{
    if (wile__plans_of(step->call.chart)->has_timers)
        wile__count_down(&step->call.chart->layout, step->brain, step->call.dt);
    if (wile__poll(step, plan,
                   wile__is_quiet(plan, step->call.agent, step->brain) ? plan->open
                                                                       : plan->polled)) {
        wile__finish_tick(step);
        return;
    }
    if (plan->pauses)
        wile__run_updates(step, plan, 0, false);
    else
        wile__run_all_updates(step, plan->updates);
}

static bool react_by_plan(wile__step *step, int event, wile_status *outcome)
{
    const wile__plans *plans = wile__plans_of(step->call.chart);
    unsigned plan = wile__plan_index(step->call.chart, plans, step->brain);
    if (plan >= WILE_MAX_PLANS || event + 3 >= plans->columns)
        return false;
    const wile__check *check = wile__checks_of(plans, plan, event);
    if (!check)
        return false;
    check = wile__decide(step, check);
    *outcome = check->kind == WILE_CHECK_END ? WILE_DROPPED : WILE_OK;
    if (check->kind != WILE_CHECK_END)
        wile__fire_with_rest(step, check);
    return true;
}

static bool update_by_plan(wile__step *step)
{
    const wile__plan *plan = wile__plan_of(step->call.chart, step->brain);
    if (!plan || plan->freezes)
        return false;
    if (plan->pauses)
        wile__run_updates(step, plan, 0, false);
    else
        wile__run_all_updates(step, plan->updates);
    if (plan->eventless || step->call.interrupted_)
        wile__complete(step);
    return true;
}

const wile__accelerator wile__by_plans = {react_by_plan, update_by_plan};
