/* What the runners' entry points share, and the slower ways that they hand over to. */
#ifndef WILE_CALLS_H
#define WILE_CALLS_H

#include "api/post.h"
#include "tuned/attention.h"

wile__tick_fn wile__tick_plainly;

/* Through the engine and the runner's accelerator, or else plainly. */
wile__send_fn wile__send_by_runner;

wile_status wile__tick_one_by_one(const wile__crowd_call *call);

/* NULL if the call must go the plain way. */
WILE_INLINE unsigned char *wile__brain_for_runner(const wile_env *env, const wile_chart *chart,
                                                  const void *agent)
{
    bool may = env && agent && !env->step_ && wile__may_use_runner(env, chart, agent);
    return may ? wile__brain_of(env, chart, agent) : NULL;
}

/* Gives a step that has begun the memory that its chart needs, runs it, and ends the call. */
wile_status wile__run_begun(wile__step *step, wile__step_fn *body, void *detail);

/* Gives a chart that has just been made its plans, if it can have them. */
void wile__attach_plans(wile_chart *chart);

#endif
