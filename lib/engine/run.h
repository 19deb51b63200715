/* Running an agent to completion: events, and the phases of a tick. */
#ifndef WILE_RUN_H
#define WILE_RUN_H

#include "engine/queue.h"
#include "engine/timers.h"
#include "tuned/follow.h"

/* Offers a sent event, keeps it if it is deferred, and runs to completion. */
wile_status wile__deliver(wile__step *step, wile__message message);

/* Eventless transitions, then raised, kept and sent events, until there are none. */
void wile__complete(wile__step *step);

/* A whole tick of step->call.dt. */
void wile__tick(wile__step *step);

/* A tick whose time has already passed. */
void wile__offer_tick(wile__step *step);

/* The end of a tick, once the tick has been offered: complete, update, and complete again. */
void wile__finish_tick(wile__step *step);

void wile__stop(wile__step *step);

/* Whether a brain's next tick can be left to its plan. */
WILE_INLINE bool wile__is_routine(const wile_chart *chart, const wile__plan *plan,
                                  const unsigned char *brain)
{
    return plan && plan->steady && !wile__waiting_count(&chart->layout.delayed, brain);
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
