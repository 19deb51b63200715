/* The public calls on one agent. wile_send and wile_tick first try the tuned path. */
#include "machine/entry.h"
#include "machine/run.h"
#include "machine/start.h"

#include <wile/machine.h>

static wile__request request_for(const char *function, wile_notice_kind kind, wile_env *env,
                                 const wile_chart *chart, void *agent)
{
    return (wile__request){function, kind,  env,
                           chart,    agent, .message = {WILE_EVENT_NONE, WILE_EVENT_NONE, NULL}};
}

wile_status wile_start_with(wile_env *env, const wile_chart *chart, void *agent,
                            const wile_start_options *options)
{
    static const wile_start_options defaults;
    wile__request request = request_for("wile_start", WILE_NOTICE_START, env, chart, agent);
    request.body = wile__start;
    request.detail = options ? options : &defaults;
    return wile__enter(&request);
}

wile_status wile_start(wile_env *env, const wile_chart *chart, void *agent)
{
    return wile_start_with(env, chart, agent, NULL);
}

static wile_status stop_body(wile__step *step, const wile__request *request)
{
    (void)request;
    wile__stop(step);
    return WILE_OK;
}

wile_status wile_stop(wile_env *env, const wile_chart *chart, void *agent)
{
    wile__step *busy = env ? wile__busy(env, chart, agent) : NULL;
    if (busy) {
        busy->progress.stopping = true;
        busy->call.interrupted_ = 1;
        return WILE_QUEUED;
    }
    wile__request request = request_for("wile_stop", WILE_NOTICE_STOP, env, chart, agent);
    request.body = stop_body;
    return wile__enter(&request);
}

/* The agent's plan if nothing rules out the tuned path: no call in progress and no one watching. */
WILE_INLINE const wile__plan *tuned_plan(const wile_env *env, const wile_chart *chart,
                                         const unsigned char *brain)
{
    if (WILE_RARELY(!brain || !env || env->step_ || env->observers_ || env->stubs ||
                    !chart->plans || !chart->plans->fits_stack))
        return NULL;
    return wile__plan_of(chart, chart->plans, brain);
}

static wile_status send_body(wile__step *step, const wile__request *request)
{
    return wile__ended(request->chart, step->brain) ? WILE_DROPPED
                                                    : wile__deliver(step, request->message);
}

static WILE_NOINLINE wile_status send_plainly(wile_env *env, const wile_chart *chart, void *agent,
                                              int event, const void *payload, size_t size)
{
    wile__request request = request_for("wile_send", WILE_NOTICE_SEND, env, chart, agent);
    wile_status status =
        wile__message_make(env, chart, agent, event, payload, size, &request.message);
    if (status != WILE_OK)
        return status;
    wile__step *busy = env ? wile__busy(env, chart, agent) : NULL;
    request.body = send_body;
    return busy ? wile__enqueue(busy, false, request.message) : wile__enter(&request);
}

wile_status wile_send(wile_env *env, const wile_chart *chart, void *agent, int event,
                      const void *payload, size_t size)
{
    unsigned char *brain = wile__brain_of(env, chart, agent);
    const wile__plan *plan = tuned_plan(env, chart, brain);
    int index = plan && plan->steady && (unsigned)event < WILE_DIRECT_IDS
                    ? chart->plans->direct[event]
                    : -1;
    const wile__candidate *list = index >= 0 ? wile__list_of(chart->plans, plan, index) : NULL;
    if (WILE_RARELY(!list || size != chart->events[index].info.payload_size || (size && !payload)))
        return send_plainly(env, chart, agent, event, payload, size);
    if (list->test == WILE_TEST_END)
        return WILE_DROPPED;

    _Alignas(16) unsigned char scratch[WILE_TUNED_SCRATCH];
    wile__step step;
    wile__step_begin(&step, env, chart, agent, brain, scratch);
    step.call.event = event;
    step.call.payload = size ? payload : NULL;
    const wile__candidate *candidate = wile__first_enabled(&step, list);
    if (candidate->test != WILE_TEST_END)
        wile__fire(&step, candidate);
    if (WILE_RARELY(step.call.interrupted_))
        wile__complete(&step);
    return wile__step_end(&step, candidate->test != WILE_TEST_END ? WILE_OK : WILE_DROPPED);
}

static wile_status tick_body(wile__step *step, const wile__request *request)
{
    if (!wile__ended(request->chart, step->brain))
        wile__tick(step);
    return WILE_OK;
}

static WILE_NOINLINE wile_status tick_plainly(wile_env *env, const wile_chart *chart, void *agent,
                                              wile_time dt)
{
    if (dt < 0 || dt > WILE_TIME_MAX)
        return wile__error(env, agent, WILE_ERROR_MISUSE,
                           "error: wile_tick: dt must be from 0 to 146 years, in nanoseconds");
    wile__request request = request_for("wile_tick", WILE_NOTICE_TICK, env, chart, agent);
    request.dt = dt;
    request.message = (wile__message){WILE_EVENT_TICK, WILE_EVENT_TICK, NULL};
    request.body = tick_body;
    return wile__enter(&request);
}

wile_status wile_tick(wile_env *env, const wile_chart *chart, void *agent, wile_time dt)
{
    unsigned char *brain = wile__brain_of(env, chart, agent);
    const wile__plan *plan = tuned_plan(env, chart, brain);
    if (WILE_RARELY(!wile__is_routine(chart, plan, brain) || (uint64_t)dt > WILE_TIME_MAX))
        return tick_plainly(env, chart, agent, dt);

    _Alignas(16) unsigned char scratch[WILE_TUNED_SCRATCH];
    wile__step step;
    wile__step_begin(&step, env, chart, agent, brain, scratch);
    step.call.event = WILE_EVENT_TICK;
    step.call.dt = dt;
    wile__tick_routine(&step, plan);
    return wile__step_end(&step, WILE_OK);
}
