/* Following a plan. Each function gives exactly the result of its plain twin in run.c. */
#ifndef WILE_TUNED_H
#define WILE_TUNED_H

#include "machine/microstep.h"
#include "machine/plan.h"
#include "machine/select.h"

/* The first enabled candidate from here on, or the end of the list. */
WILE_INLINE const wile__candidate *wile__first_enabled(wile__step *step,
                                                       const wile__candidate *candidate)
{
    for (; candidate->test > WILE_TEST_NONE; candidate++) {
        step->call.argument = candidate->argument;
        if (candidate->test == WILE_TEST_CALL
                ? candidate->guard(&step->call)
                : wile__enabled(step, candidate->transition) == WILE_WHY_FIRES)
            break;
    }
    return candidate;
}

WILE_INLINE void wile__follow_route(wile__step *step, const wile__candidate *candidate)
{
    unsigned char *brain = step->brain;
    step->call.interrupted_ |= candidate->settles;
    for (const wile__op *op = candidate->route;; op++) {
        wile__put16(brain + op->offset, op->state);
        if (!op->run)
            return;
        step->call.argument = op->argument;
        op->run(&step->call);
    }
}

/* Takes an enabled candidate, together with what the later leaves pick. */
void wile__fire_with_rest(wile__step *step, const wile__candidate *candidate);

WILE_INLINE void wile__fire(wile__step *step, const wile__candidate *candidate)
{
    if (candidate[candidate->skip].test != WILE_TEST_END || !candidate->route)
        wile__fire_with_rest(step, candidate);
    else if (wile__count_microstep(step, candidate->transition))
        wile__follow_route(step, candidate);
}

/* Whether no polled transition can be enabled but the plan's open ones. */
WILE_INLINE bool wile__is_quiet(const wile__plan *plan, const void *agent,
                                const unsigned char *brain)
{
    bool astir = false;
    for (int i = 0; i < plan->window_count; i++)
        astir |= wile__outside(&plan->windows[i], agent);
    for (int i = 0; i < plan->timer_count; i++)
        astir |= wile__get64(brain + plan->timers[i]) <= 0;
    return !astir;
}

/* Runs a plan's updates from this one on. With `recheck`, only those of states that are still
 * active. */
void wile__run_updates(wile__step *step, const wile__plan *plan, int first, bool recheck);

#endif
