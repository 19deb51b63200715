/* The public calls on one agent.
 *
 * Any of them can go the plain way, as a request (request.h). wile_send and wile_tick are called so
 * often that they first try two faster ways, which skip the checks that a plan makes needless:
 *
 *   by shortcut  the chart has no regions, so the active leaf leads straight to the work
 *   by plan      the active leaves give the index of a plan
 *
 * Each hands over to the next at the first doubt, so only the plain way reports misuse. */
#include "api/post.h"
#include "api/request.h"
#include "engine/run.h"
#include "engine/start.h"
#include "tuned/single.h"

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

/* The tuned entries serve a call when no other is in progress, and no one is watching. The
 * three pointers are joined so that this takes one branch. */
WILE_INLINE bool is_unwatched(const wile_env *env)
{
    return !WILE_RARELY(!env) &&
           !WILE_RARELY((uintptr_t)env->step_ | (uintptr_t)env->observers_ | (uintptr_t)env->stubs);
}

/* The index of the agent's plan, or WILE_MAX_PLANS. */
WILE_INLINE unsigned tuned_plan(const wile_env *env, const wile_chart *chart, const void *agent,
                                unsigned char **brain)
{
    const wile__plans *plans = chart ? wile__plans_of(chart) : NULL;
    if (!plans || !plans->small_scratch)
        return WILE_MAX_PLANS;
    *brain = wile__brain_of(env, chart, agent);
    return *brain ? wile__plan_index(chart, plans, *brain) : WILE_MAX_PLANS;
}

/* NULL if the call cannot take one. */
WILE_INLINE const wile__shortcut *shortcut_for(const wile_chart *chart, const void *agent)
{
    if (WILE_RARELY(!chart) || WILE_RARELY(!wile__plans_of(chart)) ||
        WILE_RARELY(!wile__plans_of(chart)->shortcuts) || WILE_RARELY(!agent))
        return NULL;
    size_t leaf = (size_t)wile__slot((const unsigned char *)agent + chart->brain_offset, 0);
    return WILE_RARELY(leaf >= (size_t)chart->info.state_count)
               ? NULL
               : &wile__plans_of(chart)->shortcuts[leaf];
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

static WILE_NOINLINE wile_status send_by_plan(wile_env *env, const wile_chart *chart, void *agent,
                                              int event, const void *payload, size_t size)
{
    unsigned char *brain = NULL;
    unsigned plan = tuned_plan(env, chart, agent, &brain);
    if (plan >= WILE_MAX_PLANS || event < 0 || event >= WILE_DIRECT_IDS)
        return send_plainly(env, chart, agent, event, payload, size);
    const wile__plans *plans = wile__plans_of(chart);
    int index = plans->plans[plan].steady ? plans->direct[event] : -1;
    const wile__check *check = index >= 0 ? wile__checks_of(plans, plan, index) : NULL;
    if (!check || size != chart->events[index].info.payload_size || (size && !payload))
        return send_plainly(env, chart, agent, event, payload, size);
    wile_status status =
        wile__send_planned(env, chart, agent, brain, event, size ? payload : NULL, check);
    return wile__end_call(env, status);
}

static WILE_NOINLINE wile_status send_by_shortcut(wile_env *env, const wile_chart *chart,
                                                  void *agent, int event, const void *payload,
                                                  size_t size)
{
    const wile__shortcut *shortcut = shortcut_for(chart, agent);
    if (WILE_RARELY(!shortcut || (unsigned)event >= shortcut->signal_count || size ||
                    !shortcut->signals[event]))
        return send_by_plan(env, chart, agent, event, payload, size);
    wile_status status =
        wile__send_planned(env, chart, agent, (unsigned char *)agent + chart->brain_offset, event,
                           NULL, shortcut->signals[event]);
    return wile__end_call(env, status);
}

wile_status wile_send(wile_env *env, const wile_chart *chart, void *agent, int event,
                      const void *payload, size_t size)
{
    /* Chosen here, so that nested sends do not each carry the scratch of the faster ways. */
    if (!is_unwatched(env))
        return send_plainly(env, chart, agent, event, payload, size);
    return send_by_shortcut(env, chart, agent, event, payload, size);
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

static WILE_NOINLINE wile_status tick_by_plan(wile_env *env, const wile_chart *chart, void *agent,
                                              wile_time dt)
{
    unsigned char *brain = NULL;
    unsigned index = tuned_plan(env, chart, agent, &brain);
    const wile__plan *plan = index < WILE_MAX_PLANS ? &wile__plans_of(chart)->plans[index] : NULL;
    if (!wile__is_routine(chart, plan, brain, dt) || (uint64_t)dt > WILE_TIME_MAX)
        return tick_plainly(env, chart, agent, dt);
    wile_status status = wile__tick_planned(env, chart, agent, brain, dt, plan, NULL);
    return wile__end_call(env, status);
}

static WILE_NOINLINE wile_status tick_by_general_shortcut(wile_env *env, const wile_chart *chart,
                                                          void *agent, wile_time dt,
                                                          const wile__shortcut *shortcut)
{
    if (!shortcut->plan)
        return tick_by_plan(env, chart, agent, dt);
    bool quiet = shortcut->simple && shortcut->quad.shape != WILE_QUAD_WHOLE &&
                 !wile__outside_any_shape(&shortcut->quad, agent);
    wile_status status =
        wile__tick_planned(env, chart, agent, (unsigned char *)agent + chart->brain_offset, dt,
                           quiet ? NULL : shortcut->plan, shortcut->updates);
    return wile__end_call(env, status);
}

/* Most ticks of most agents fire nothing, and come down to one range test and the updates. */
static WILE_NOINLINE wile_status tick_by_shortcut(wile_env *env, const wile_chart *chart,
                                                  void *agent, wile_time dt)
{
    const wile__shortcut *shortcut = shortcut_for(chart, agent);
    if (WILE_RARELY(!shortcut) || WILE_RARELY((uint64_t)dt > WILE_TIME_MAX))
        return tick_by_plan(env, chart, agent, dt);
    if (shortcut->quad.shape != WILE_QUAD_WHOLE ||
        WILE_RARELY(wile__outside(&shortcut->quad, WILE_QUAD_WHOLE, agent)))
        return tick_by_general_shortcut(env, chart, agent, dt, shortcut);
    wile_status status =
        wile__tick_planned(env, chart, agent, (unsigned char *)agent + chart->brain_offset, dt,
                           NULL, shortcut->updates);
    return wile__end_call(env, status);
}

wile_status(wile_tick)(wile_env *env, const wile_chart *chart, void *agent, wile_time dt)
{
    if (!is_unwatched(env))
        return tick_plainly(env, chart, agent, dt);
    return tick_by_shortcut(env, chart, agent, dt);
}
