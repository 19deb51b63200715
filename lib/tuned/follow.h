/* Following a plan. Each function gives exactly the result of its plain twin in run.c. */
#ifndef WILE_FOLLOW_H
#define WILE_FOLLOW_H

#include "engine/microstep.h"
#include "engine/run.h"
#include "engine/select.h"
#include "tuned/plan.h"

/* Makes a step follow its chart's plans wherever there is one. */
extern const wile__accelerator wile__by_plans;

/* Plans send no notices and know no stubs. */
static inline bool wile__may_use_plans(const wile_env *env, const wile_chart *chart)
{
    return wile__plans_of(chart) && !env->observers_ && !env->stubs;
}

bool wile__passes_rarer_check(wile__step *step, const wile__check *check);

/* Runs checks until one says to fire, or the end. */
WILE_INLINE const wile__check *wile__decide(wile__step *step, const wile__check *check)
{
    while (check->kind > WILE_CHECK_FIRE) {
        bool passes = false;
        if (check->kind == WILE_CHECK_CALL) {
            step->call.argument = check->as.call.argument;
            step->call.callee = check->as.call.callee;
            passes = check->as.call.guard(&step->call);
        } else if (check->kind == WILE_CHECK_LANE) {
            passes = !wile__lane_outside(check->as.lane, step->call.agent);
        } else {
            passes = wile__passes_rarer_check(step, check);
        }
        /* A branch, unlike a conditional move, lets the processor start on the next check. */
        if (WILE_RARELY(passes))
            check += check->yes;
        else
            check += check->no;
    }
    return check;
}

WILE_INLINE void wile__follow_route(wile__step *step, const wile__check *fire)
{
    unsigned char *brain = step->brain;
    if (!wile__count_microstep(step, fire->index))
        return;
    step->call.interrupted_ |= fire->as.fire.settles;
    for (const wile__op *op = fire->as.fire.route;; op++) {
        wile__put16(brain + op->offset, op->state);
        if (!op->run)
            return;
        step->call.argument = op->argument;
        step->call.callee = op->callee;
        op->run(&step->call);
    }
}

/* Takes a transition, together with what the later leaves pick. */
void wile__fire_with_rest(wile__step *step, const wile__check *fire);

WILE_INLINE void wile__fire(wile__step *step, const wile__check *fire)
{
    if (fire->as.fire.alone)
        wile__follow_route(step, fire);
    else
        wile__fire_with_rest(step, fire);
}

/* Whether no polled transition can be enabled but the plan's open ones. */
WILE_INLINE bool wile__is_quiet(const wile__plan *plan, const void *agent,
                                const unsigned char *brain)
{
    bool may_fire = false;
    for (int i = 0; i < plan->quad_count; i++)
        may_fire |= wile__outside_any_shape(&plan->quads[i], agent);
    for (int i = 0; i < plan->timer_count; i++)
        may_fire |= wile__get64(brain + plan->timers[i]) <= 0;
    return !may_fire;
}

/* Runs a plan's updates from this one on. With `recheck`, only those of states that are still
 * active. */
void wile__run_updates(wile__step *step, const wile__plan *plan, int first, bool recheck);

/* The same from the first, for a plan with no pause. */
WILE_INLINE void wile__run_all_updates(wile__step *step, const wile__update *update)
{
    for (; update->run; update++) {
        step->call.argument = update->argument;
        step->call.callee = update->callee;
        update->run(&step->call);
    }
}

/* Whether a brain's next tick, of this length, can be left to its plan. */
WILE_INLINE bool wile__is_routine(const wile_chart *chart, const wile__plan *plan,
                                  const unsigned char *brain, wile_time dt)
{
    if (!plan || !plan->steady || wile__waiting_count(&chart->layout.delayed, brain))
        return false;
    /* As an unsigned number, a timer that is overdue or spent is far away. */
    for (int i = 0; i < plan->deadline_count; i++)
        if ((uint64_t)wile__get64(brain + plan->deadlines[i]) <= (uint64_t)dt)
            return false;
    return true;
}

/* Offers the tick to a routine agent. Returns whether it then needs wile__finish_tick. */
WILE_INLINE bool wile__poll(wile__step *step, const wile__plan *plan, const wile__check *check)
{
    if (WILE_RARELY(plan->samples))
        wile__sample_held(step);
    check = wile__decide(step, check);
    if (check->kind == WILE_CHECK_END)
        return step->call.interrupted_;
    wile__fire(step, check);
    return true;
}

/* wile__tick for a routine agent, but for the last completion. */
void wile__tick_routine(wile__step *step, const wile__plan *plan);

#endif
