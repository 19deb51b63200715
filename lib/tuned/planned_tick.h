/* A tick by plans.
 *
 * Most ticks of most agents take no transition, so each phase first asks a cheap question.
 *
 *   survey   only reads: does the brain fit, what traits have its leaves, is a deadline near?
 *   time     counts the timers down. An agent with something due is left to the engine.
 *   poll     a leaf whose box holds the agent, and whose timers run, skips most of its checks
 *   update   calls down each leaf's list
 *
 * A crowd does the first two for each agent in turn, and the others for a group at a time. */
#ifndef WILE_PLANNED_TICK_H
#define WILE_PLANNED_TICK_H

#include "tuned/follow.h"

/* All that comes before the poll, for an agent that fits its chart. Returns false if something has
 * happened to the agent, in which case it has had its whole tick. */
bool wile__pass_eventful_time(wile__step *step, unsigned traits);

/* The polled checks that a leaf needs now, given that the earlier leaves have picked nothing. */
WILE_INLINE const wile__check *wile__checks_to_poll(const wile__plans *plans,
                                                    const wile__plan *plan, const void *agent,
                                                    const unsigned char *brain)
{
    bool may_fire = plans->quad_count && wile__outside(plan->quads, WILE_QUAD_SCATTERED, agent);
    for (int i = 1; WILE_RARELY(i < plans->quad_count); i++)
        may_fire |= wile__outside(&plan->quads[i], WILE_QUAD_SCATTERED, agent);
    for (int i = 0; i < plans->timer_count; i++)
        may_fire |= wile__get64(brain + plan->timers[i].cell) <= plan->timers[i].limit;
    /* A branch lets the processor start on the open checks before the box is done. */
    if (WILE_RARELY(may_fire))
        return plan->polls[WILE_ALL_CHECKS];
    return plan->polls[WILE_OPEN_CHECKS];
}

/* Runs the rest of a tick, in which the earlier leaves have picked nothing, and the one in `slot`
 * has got as far as `check`. */
void wile__finish_poll(wile__step *step, int slot, const wile__check *check);

/* The whole tick of an agent that fits its chart, with up to WILE_MOST_DIRECT_SLOTS. All the leaves
 * are looked up before any is followed: a branch on the way is often guessed wrong, and the
 * processor finds that out sooner if it need not start on the lookup first. With `by_pair`, one
 * plan serves for both slots. */
WILE_INLINE void wile__tick_by_plans(wile__step *step, const wile__plans *plans, int slots,
                                     bool by_pair, unsigned traits)
{
    slots = by_pair ? 1 : slots;
    unsigned char *brain = step->brain;
    if (WILE_RARELY(traits & WILE_EVENTFUL_TIME) ||
        (plans->has_time && !wile__pass_quiet_time(plans->runner.clocks, brain, step->call.dt))) {
        if (!wile__pass_eventful_time(step, traits))
            return;
    }
    const wile__check *checks[WILE_MOST_DIRECT_SLOTS];
    const wile__plan *active[WILE_MOST_DIRECT_SLOTS];
    WILE_UNROLL_SLOTS
    for (int slot = 0; slot < slots; slot++) {
        const wile__plan *plan = &plans->by_state[by_pair ? wile__pair_of(plans, brain)
                                                          : (unsigned)wile__slot(brain, slot)];
        checks[slot] = by_pair || plans->boxed_slots >> slot & 1
                           ? wile__checks_to_poll(plans, plan, step->call.agent, brain)
                           : plan->polls[WILE_ALL_CHECKS];
        active[slot] = plan;
    }
    WILE_UNROLL_SLOTS
    for (int slot = 0; slot < slots; slot++) {
        const wile__check *check = wile__decide(step, checks[slot]);
        if (WILE_RARELY(check->kind != WILE_CHECK_END)) {
            wile__finish_poll(step, by_pair ? wile__polled_slot(active[0], check) : slot, check);
            return;
        }
    }
    if (WILE_RARELY((traits & (WILE_PLAN_EVENTLESS | WILE_PLAN_GATED)) | step->call.interrupted_)) {
        wile__finish_tick(step);
        return;
    }
    WILE_UNROLL_SLOTS
    for (int slot = 0; slot < slots; slot++)
        wile__run_all_updates(step, active[slot]);
    if (WILE_RARELY(step->call.interrupted_))
        wile__complete(step);
}

#endif
