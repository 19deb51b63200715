/* The public calls on a crowd. It is ticked in groups where that is possible, or else one by one.
 */
#include "api/calls.h"
#include "api/post.h"
#include "base/number.h"
#include "engine/run.h"
#include "tuned/attention.h"
#include "tuned/crowd.h"

#include <wile/machine.h>

/* A group takes it for granted that none of its members is busy. */
static bool can_group(const wile__crowd_call *call)
{
    const wile_env *env = call->env;
    int depth = 0;
    for (const wile__step *step = env->step_; step; step = step->outer, depth++)
        if (step->call.chart == call->chart)
            return false;
    return wile__suits_runner(env, call->chart) && depth < WILE_MAX_NESTED_CALLS - 1 &&
           (uint64_t)call->dt <= WILE_TIME_MAX;
}

wile_status wile__tick_one_by_one(const wile__crowd_call *call)
{
    wile_status worst = WILE_OK;
    for (size_t i = 0; i < call->count; i++) {
        void *agent = wile__crowd_member(call, i);
        worst = wile__worse_status(worst, wile_tick(call->env, call->chart, agent, call->dt));
    }
    return worst;
}

static wile_status tick_part(const wile__crowd_call *whole, size_t first, size_t end)
{
    if (first == end)
        return WILE_OK;
    wile__crowd_call part = wile__crowd_part(whole, first, end);
    return part.chart->runner->tick_crowd(&part);
}

/* Members that an observer follows closely are ticked alone, and those between them in groups. */
static wile_status tick_in_parts(const wile__crowd_call *call)
{
    wile_status worst = WILE_OK;
    for (size_t first = 0; first < call->count;) {
        size_t watched = call->env->observers_ ? wile__next_watched(call, first) : call->count;
        worst = wile__worse_status(worst, tick_part(call, first, watched));
        if (watched < call->count) {
            void *agent = wile__crowd_member(call, watched);
            worst = wile__worse_status(worst, wile_tick(call->env, call->chart, agent, call->dt));
        }
        first = watched + 1;
    }
    return worst;
}

static wile_status tick_crowd(const char *function, wile__crowd_call call)
{
    if (!call.env || !call.chart || (call.count && !call.base && !call.list))
        return wile__error(call.env, NULL, WILE_ERROR_MISUSE,
                           "error: %s: the chart or the agents are NULL", function);
    bool outermost = wile__hold_posts(call.env);
    wile_status status = can_group(&call) ? tick_in_parts(&call) : wile__tick_one_by_one(&call);
    return outermost ? wile__release_posts(call.env, status) : status;
}

wile_status(wile_tick_all)(wile_env *env, const wile_chart *chart, void *agents, size_t count,
                           size_t stride, wile_time dt)
{
    if (chart && (!stride || stride < chart->info.agent_size))
        return wile__error(env, NULL, WILE_ERROR_MISUSE,
                           "error: wile_tick_all: a stride of %lu is less than the size of an "
                           "agent; the count comes first, then the stride",
                           (unsigned long)stride);
    return tick_crowd("wile_tick_all",
                      (wile__crowd_call){env, chart, agents, NULL, count, stride, dt});
}

wile_status(wile_tick_list)(wile_env *env, const wile_chart *chart, void *const *agents,
                            size_t count, wile_time dt)
{
    return tick_crowd("wile_tick_list", (wile__crowd_call){env, chart, NULL, agents, count, 0, dt});
}
