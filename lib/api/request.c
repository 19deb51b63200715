#include "api/request.h"

#include "api/post.h"
#include "tuned/attention.h"

void wile__disturb(wile_env *env, const wile_chart *chart)
{
    for (wile__step *step = env->step_; step; step = step->outer) {
        if (step->call.chart == chart) {
            step->disturbed = true;
            step->call.interrupted_ = 1;
        }
    }
}

static wile_status run_body(wile__step *step, void *user)
{
    const wile__request *request = user;
    const wile_event_info *event = wile_view_event(request->chart, request->message.event);
    wile__notify(step, request->kind, -1, event ? event->name : NULL);
    wile_status outcome = request->body(step, request);
    if (step->progress.status != WILE_OK)
        outcome = step->progress.status;
    wile__notify(step, WILE_NOTICE_RETURN, outcome, NULL);
    return outcome;
}

static wile_status run_request(void *user, unsigned char *scratch)
{
    wile__request *request = user;
    wile__step step;
    wile__step_begin(&step, request->env, request->chart, request->agent, request->brain, scratch);
    step.call.dt = request->dt;
    step.passed = 0;
    step.call.event = request->message.id;
    step.call.payload = request->message.payload;
    if (wile__may_use_runner(request->env, request->chart, request->agent))
        step.accelerator = &request->chart->runner->accelerator;
    return wile__step_end(&step, wile__with_queues(&step, run_body, request));
}

/* The number of calls in progress, if one more would be too deep for the stack; or else 0. Only
 * charts with thousands of regions have so much scratch that it sets the limit. */
static int depth_at_limit(const wile_env *env, size_t scratch)
{
    int depth = 0;
    for (const wile__step *step = env->step_; step; step = step->outer) {
        depth++;
        scratch += step->call.chart->scratch.size;
    }
    return depth >= WILE_MAX_NESTED_CALLS || scratch > WILE_MAX_SCRATCH ? depth : 0;
}

wile_status wile__enter(wile__request *request)
{
    wile_env *env = request->env;
    bool starts = request->kind == WILE_NOTICE_START || request->kind == WILE_NOTICE_LOAD;
    if (!env)
        return WILE_ERROR_MISUSE;
    if (wile__busy(env, request->chart, request->agent))
        return wile__error(
            env, request->agent, WILE_ERROR_MISUSE,
            "error: %s: the agent is in mid-step; from a callback, only send to it or stop it; "
            "if a callback did not return, call wile_recover",
            request->function);
    request->brain =
        wile__checked_brain(request->function, env, request->chart, request->agent, !starts);
    if (!request->brain)
        return WILE_ERROR_MISUSE;
    wile__disturb(env, request->chart);

    size_t size = request->chart->scratch.size + request->extra_scratch;
    if (size > WILE_MAX_SCRATCH)
        return wile__error(env, request->agent, WILE_ERROR_MEMORY,
                           "error: %s would pass the limit of 2 MiB of stack", request->function);
    int depth = depth_at_limit(env, size);
    if (depth) {
        wile__fail_steps(env, WILE_ERROR_RUNAWAY);
        return wile__error(env, request->agent, WILE_ERROR_RUNAWAY,
                           "error: %s: callbacks have nested calls past the limit of %d agents; "
                           "pass a chain reaction on with wile_post, which does not nest",
                           request->function, depth);
    }
    return wile__end_call(env, wile__with_scratch(size, run_request, request));
}
