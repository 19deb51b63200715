#include "tuned/planned_tick.h"

/* Returns whether any state is frozen. */
static bool read_planned_freezes(wile__step *step)
{
    const wile_chart *chart = step->call.chart;
    bool any = false;
    for (int slot = 0; slot < chart->layout.slots; slot++) {
        const wile__plan *plan = wile__plan_at(step, slot);
        for (int i = 0; i < plan->freeze_count; i++) {
            bool freezes = wile__is_met(step, plan->freezes[i].checks);
            step->brain[chart->states[plan->freezes[i].index].frozen] = freezes;
            any |= freezes;
        }
    }
    return any;
}

static void sample_planned_holds(wile__step *step)
{
    const wile_chart *chart = step->call.chart;
    for (int slot = 0; slot < chart->layout.slots; slot++) {
        const wile__plan *plan = wile__plan_at(step, slot);
        for (int i = 0; i < plan->hold_count; i++)
            wile__note_held(step, plan->holds[i].index, wile__is_met(step, plan->holds[i].checks));
    }
}

bool wile__pass_eventful_time(wile__step *step, unsigned traits)
{
    const wile_chart *chart = step->call.chart;
    assert(!(traits & WILE_PLAN_UNFIT) && step->accelerator);
    bool frozen = traits & WILE_PLAN_FREEZES && read_planned_freezes(step);
    if (frozen ||
        (traits & WILE_PLAN_NEAR_DEADLINE &&
         wile__reaches_deadline(chart, step->brain, step->call.dt)) ||
        !wile__pass_quiet_time(chart->runner->clocks, step->brain, step->call.dt)) {
        wile__tick_after_freezes(step);
        return false;
    }
    if (traits & WILE_PLAN_HOLDS)
        sample_planned_holds(step);
    if (!step->call.interrupted_)
        return true;
    wile__finish_poll(step, 0, wile__plan_at(step, 0)->polls[WILE_ALL_CHECKS]);
    return false;
}

/* Whether a tick in which a leaf has come to this check is just that check's route, and updates. */
WILE_INLINE bool is_whole_microstep(const wile__step *step, const wile__check *check)
{
    return step->call.chart->layout.slots == 1 && check->kind == WILE_CHECK_FIRE &&
           check->as.route && !step->call.env->observers_;
}

void wile__finish_poll(wile__step *step, int slot, const wile__check *check)
{
    const wile__plans *plans = wile__plans_of(step->call.chart);
    if (!is_whole_microstep(step, check))
        wile__react_from(step, WILE_EVENT_TICK, true, slot, check);
    else if (wile__count_microstep(step, check->index))
        wile__follow_route(step, check->as.route);
    if (plans->settles || step->call.interrupted_) {
        wile__finish_tick(step);
        return;
    }
    wile__update_by_plans(step);
    if (step->call.interrupted_)
        wile__complete(step);
}
