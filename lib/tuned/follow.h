/* Following plans for an event: checks, routes and updates. Each gives exactly the result of its
 * twin in the engine. */
#ifndef WILE_FOLLOW_H
#define WILE_FOLLOW_H

#include "engine/microstep.h"
#include "engine/run.h"
#include "tuned/plan.h"
#include "tuned/runners.h"

/* Makes the engine follow the chart's plans within a step. */
extern const wile__accelerator wile__by_plans;

bool wile__passes_rarer_check(wile__step *step, const wile__check *check);

/* Runs checks up to one that ends the search. */
WILE_INLINE const wile__check *wile__decide(wile__step *step, const wile__check *check)
{
    while (!wile__ends_search(check)) {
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

/* The slot that a plan's poll has reached, when it has come to this check. */
WILE_INLINE int wile__polled_slot(const wile__plan *plan, const wile__check *check)
{
    if (check->kind == WILE_CHECK_FIRE)
        return check->as.slot;
    return plan->pair[0] ? 1 : plan->leaf.slot;
}

WILE_INLINE bool wile__is_met(wile__step *step, const wile__check *condition)
{
    return wile__decide(step, condition)->kind == WILE_CHECK_FIRE;
}

WILE_INLINE void wile__follow_route(wile__step *step, const wile__op *op)
{
    for (unsigned char *brain = step->brain;; op++) {
        wile__put16(brain + op->offset, op->state);
        if (!op->run)
            return;
        step->call.argument = op->argument;
        step->call.callee = op->callee;
        op->run(&step->call);
    }
}

/* Takes one transition as a microstep. `route` may be NULL. */
void wile__take_one(wile__step *step, int transition, const wile__op *route);

/* Has each leaf from `slot` on make its pick for an event, and takes the picks. The leaf in `slot`
 * goes on from `check`, and the earlier ones have picked nothing. */
wile_status wile__react_from(wile__step *step, int event, bool sent, int slot,
                             const wile__check *check);

/* Runs the updates of the leaves in `leaves`, from this slot and position on. With `recheck`, only
 * those of states that are still active. A gate has skipped the states below `skipped`. */
typedef struct wile__update_cursor {
    int slot, position, skipped;
    bool recheck;
} wile__update_cursor;

void wile__run_updates(wile__step *step, const unsigned char *leaves, wile__update_cursor from);

/* For a plan with no gate. In a crowd of mixed states, the processor often guesses these calls
 * wrong, and reading two ahead lets it find out sooner. */
WILE_INLINE void wile__run_all_updates(wile__step *step, const wile__plan *plan)
{
    const wile__update *update = plan->updates;
    wile_action_fn *run = plan->first_runs[0];
    wile_action_fn *next = plan->first_runs[1];
    if (WILE_RARELY(!run))
        return;
    do {
        wile_action_fn *after_next = update[2].run;
        step->call.argument = update->argument;
        step->call.callee = update->callee;
        run(&step->call);
        run = next;
        next = after_next;
        update++;
    } while (run);
}

/* Phase 3 of a tick. */
WILE_INLINE void wile__update_by_plans(wile__step *step)
{
    for (int slot = 0; slot < step->call.chart->layout.slots; slot++) {
        const wile__plan *plan = wile__plan_at(step, slot);
        if (plan->leaf.traits & WILE_PLAN_GATED) {
            wile__run_updates(step, step->brain, (wile__update_cursor){.slot = slot});
            return;
        }
        wile__run_all_updates(step, plan);
    }
}

#endif
