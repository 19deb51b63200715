#include "api/request.h"

#include "tuned/follow.h"

int wile__disturb(wile_env *env, const wile_chart *chart)
{
    int depth = 0;
    for (wile__step *step = env->step_; step; step = step->outer, depth++) {
        step->disturbed |= step->call.chart == chart;
        step->call.interrupted_ |= step->call.chart == chart;
    }
    return depth;
}

static wile_status run_request(void *user, unsigned char *scratch)
{
    const wile__request *request = user;
    wile_env *env = request->env;
    wile__step step;
    wile__step_begin(&step, env, request->chart, request->agent, request->brain, scratch);
    step.call.dt = request->dt;
    step.call.event = request->message.id;
    step.call.payload = request->message.payload;
    if (wile__may_use_plans(env, request->chart))
        step.accelerator = &wile__by_plans;
    const wile_event_info *event = wile_view_event(request->chart, request->message.event);
    wile__notify(&step, request->kind, -1, event ? event->name : NULL);
    wile_status outcome = request->body(&step, request);
    wile__notify(&step, WILE_NOTICE_RETURN, step.progress.status ? step.progress.status : outcome,
                 NULL);
    return wile__step_end(&step, outcome);
}

wile_status wile__enter(wile__request *request)
{
    wile_env *env = request->env;
    bool starts = request->kind == WILE_NOTICE_START || request->kind == WILE_NOTICE_LOAD;
    if (env && wile__busy(env, request->chart, request->agent))
        return wile__error(
            env, request->agent, WILE_ERROR_MISUSE,
            "error: %s: the agent is in mid-step; from a callback, only send to it or stop it",
            request->function);
    request->brain =
        wile__checked_brain(request->function, env, request->chart, request->agent, !starts);
    if (!request->brain)
        return WILE_ERROR_MISUSE;
    if (wile__disturb(env, request->chart) >= WILE_MAX_NESTED_CALLS) {
        /* The callback that made this call may not look at its result, so its own call fails too.
         */
        for (wile__step *step = env->step_; step; step = step->outer) {
            step->progress.status = WILE_ERROR_RUNAWAY;
            step->call.interrupted_ = 1;
        }
        return wile__error(env, request->agent, WILE_ERROR_RUNAWAY,
                           "error: %s: callbacks have nested calls past the limit of %d agents; "
                           "pass a chain reaction on from the game's loop",
                           request->function, WILE_MAX_NESTED_CALLS);
    }
    size_t size = request->chart->scratch.size + request->extra_scratch;
    if (size > WILE_MAX_SCRATCH)
        return wile__error(env, request->agent, WILE_ERROR_MEMORY,
                           "error: %s would pass the limit of 2 MiB of stack", request->function);
    return wile__with_scratch(size, run_request, request);
}
