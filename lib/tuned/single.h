/* A whole send or tick on one agent, by its plan, when no other call is in progress. */
#ifndef WILE_SINGLE_H
#define WILE_SINGLE_H

#include "tuned/follow.h"

WILE_INLINE wile_status wile__send_planned(wile_env *env, const wile_chart *chart, void *agent,
                                           unsigned char *brain, int event, const void *payload,
                                           const wile__check *check)
{
    if (check->kind == WILE_CHECK_END)
        return WILE_DROPPED;
    _Alignas(16) unsigned char scratch[WILE_TUNED_SCRATCH];
    wile__step step;
    wile__step_begin(&step, env, chart, agent, brain, scratch);
    step.accelerator = &wile__by_plans;
    step.call.event = event;
    step.call.payload = payload;
    check = wile__decide(&step, check);
    if (check->kind != WILE_CHECK_END)
        wile__fire(&step, check);
    if (WILE_RARELY(step.call.interrupted_))
        wile__complete(&step);
    return wile__step_end(&step, check->kind != WILE_CHECK_END ? WILE_OK : WILE_DROPPED);
}

/* In a crowd of mixed states, the processor often guesses these calls wrong. Reading two ahead lets
 * it find out sooner. */
WILE_INLINE void wile__run_short_updates(wile__step *step, const struct wile__short_update *update)
{
    for (wile_action_fn *run = update[0].run, *next = update[1].run; run; update++) {
        wile_action_fn *after_next = update[2].run;
        step->call.argument = update->argument;
        step->call.callee = update->callee;
        run(&step->call);
        run = next;
        next = after_next;
    }
}

/* Ticks a routine agent. Without `poll`, the tick is known to fire nothing, and there are no
 * timers. */
WILE_INLINE wile_status wile__tick_planned(wile_env *env, const wile_chart *chart, void *agent,
                                           unsigned char *brain, wile_time dt,
                                           const wile__plan *poll,
                                           const struct wile__short_update *updates)
{
    _Alignas(16) unsigned char scratch[WILE_TUNED_SCRATCH];
    wile__step step;
    wile__step_begin(&step, env, chart, agent, brain, scratch);
    step.accelerator = &wile__by_plans;
    step.call.event = WILE_EVENT_TICK;
    step.call.dt = dt;
    if (poll)
        wile__tick_routine(&step, poll);
    else
        wile__run_short_updates(&step, updates);
    if (WILE_RARELY(step.call.interrupted_))
        wile__complete(&step);
    env->step_ = NULL;
    return step.progress.status;
}

#endif
