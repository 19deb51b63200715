/* The public calls on one agent.
 *
 * Any of them can go the plain way, as a request (request.h). wile_send and wile_tick are called so
 * often that they go to the chart's runner first, if it has one. That hands over to the plain way
 * at the first doubt, so only the plain way reports misuse. */
#include "api/calls.h"
#include "api/request.h"
#include "engine/run.h"
#include "engine/start.h"

#include <wile/machine.h>

static wile__request request_for(const char *function, wile_notice_kind kind, wile_env *env,
                                 const wile_chart *chart, void *agent)
{
    return (wile__request){.function = function,
                           .kind = kind,
                           .env = env,
                           .chart = chart,
                           .agent = agent,
                           .message = {WILE_EVENT_NONE, WILE_EVENT_NONE, NULL}};
}

static wile_status start_body(wile__step *step, const wile__request *request)
{
    return wile__start(step, request->detail);
}

wile_status wile_start_with(wile_env *env, const wile_chart *chart, void *agent,
                            const wile_start_options *options)
{
    static const wile_start_options defaults;
    wile__request request = request_for("wile_start", WILE_NOTICE_START, env, chart, agent);
    request.body = start_body;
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

typedef struct begun_call {
    wile__step *step;
    wile__step_fn *body;
    void *detail;
} begun_call;

static wile_status run_in_scratch(void *user, unsigned char *scratch)
{
    const begun_call *call = user;
    call->step->scratch = scratch;
    return wile__with_queues(call->step, call->body, call->detail);
}

wile_status wile__run_begun(wile__step *step, wile__step_fn *body, void *detail)
{
    begun_call call = {step, body, detail};
    wile_status outcome = wile__with_scratch(step->call.chart->scratch.size, run_in_scratch, &call);
    return wile__end_call(step->call.env, wile__step_end(step, outcome));
}

/* ---- Sending ---- */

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

static wile_status deliver_message(wile__step *step, void *message)
{
    return wile__deliver(step, *(const wile__message *)message);
}

wile_status wile__send_by_runner(wile_env *env, const wile_chart *chart, void *agent, int event,
                                 const void *payload, size_t size)
{
    const wile__runner *runner = chart->runner;
    unsigned char *brain = wile__brain_for_runner(env, chart, agent);
    if (!brain ||
        wile__survey(runner->leaves, (wile__clocks){0}, chart->layout.slots, brain, 0, NULL) &
            WILE_PLAN_UNFIT)
        return send_plainly(env, chart, agent, event, payload, size);
    wile__message message;
    wile_status status = wile__message_make(env, chart, agent, event, payload, size, &message);
    if (status != WILE_OK)
        return status;
    wile__step step;
    wile__begin_by_runner(&step, env, chart, agent, brain, NULL);
    return wile__run_begun(&step, deliver_message, &message);
}

wile_status wile_send(wile_env *env, const wile_chart *chart, void *agent, int event,
                      const void *payload, size_t size)
{
    if (WILE_RARELY(!chart || !chart->runner))
        return send_plainly(env, chart, agent, event, payload, size);
    return chart->runner->send(env, chart, agent, event, payload, size);
}

/* ---- Ticking ---- */

static wile_status tick_body(wile__step *step, const wile__request *request)
{
    if (!wile__ended(request->chart, step->brain))
        wile__tick(step);
    return WILE_OK;
}

WILE_NOINLINE wile_status wile__tick_plainly(wile_env *env, const wile_chart *chart, void *agent,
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

wile_status(wile_tick)(wile_env *env, const wile_chart *chart, void *agent, wile_time dt)
{
    if (WILE_RARELY(!chart || !chart->runner))
        return wile__tick_plainly(env, chart, agent, dt);
    return chart->runner->tick(env, chart, agent, dt);
}
