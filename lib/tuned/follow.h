/* Following a plan. Each function gives exactly the result of its plain twin in run.c. */
#ifndef WILE_FOLLOW_H
#define WILE_FOLLOW_H

#include "engine/microstep.h"
#include "engine/select.h"
#include "tuned/plan.h"

bool wile__passes_rarer_check(wile__step *step, const wile__check *check);

/* Runs checks until one says to fire, or the end. */
WILE_INLINE const wile__check *wile__decide(wile__step *step, const wile__check *check)
{
    while (check->kind > WILE_CHECK_FIRE) {
        bool passes = false;
        if (check->kind == WILE_CHECK_CALL) {
            step->call.argument = check->as.call.argument;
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
    bool astir = false;
    for (int i = 0; i < plan->quad_count; i++)
        astir |= wile__outside_any_shape(&plan->quads[i], agent);
    for (int i = 0; i < plan->timer_count; i++)
        astir |= wile__get64(brain + plan->timers[i]) <= 0;
    return !astir;
}

/* Runs a plan's updates from this one on. With `recheck`, only those of states that are still
 * active. */
void wile__run_updates(wile__step *step, const wile__plan *plan, int first, bool recheck);

/* The same from the first, for a plan with no pause. */
WILE_INLINE void wile__run_all_updates(wile__step *step, const wile__update *update)
{
    for (; update->run; update++) {
        step->call.argument = update->argument;
        update->run(&step->call);
    }
}

#endif
