/* The public calls on one agent.
 *
 * Any of them can go the plain way, as a request (request.h). wile_send and wile_tick are called so
 * often that, when no other call is in progress, they first try two faster ways:
 *
 *   directly  nobody watches, the brain is in the agent, and a fixed scratch is enough
 *   by plans  for any chart, and any agent that no observer follows closely
 *
 * Each hands over to the next at the first doubt, so only the plain way reports misuse. */
#include "api/post.h"
#include "api/request.h"
#include "engine/run.h"
#include "engine/start.h"
#include "tuned/attention.h"
#include "tuned/planned_tick.h"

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

/* ---- What sends and ticks share ---- */

/* The three pointers are joined so that this takes one branch. */
WILE_INLINE bool may_go_directly(const wile_env *env, const wile_chart *chart, const void *agent)
{
    return !WILE_RARELY(!env) &&
           !WILE_RARELY((uintptr_t)env->step_ | (uintptr_t)env->observers_ |
                        (uintptr_t)env->stubs) &&
           !WILE_RARELY(!chart) && !WILE_RARELY(!agent) && !WILE_RARELY(!wile__plans_of(chart)) &&
           !WILE_RARELY(!wile__plans_of(chart)->is_direct);
}

/* NULL if the call cannot go by plans. */
WILE_INLINE unsigned char *brain_for_plans(const wile_env *env, const wile_chart *chart,
                                           const void *agent)
{
    bool may = env && chart && agent && !env->step_ && wile__may_use_plans(env, chart, agent);
    return may ? wile__brain_of(env, chart, agent) : NULL;
}

WILE_INLINE unsigned survey_of(const wile_chart *chart, const unsigned char *brain, wile_time dt)
{
    const wile__plans *plans = wile__plans_of(chart);
    return wile__survey(plans, plans->clocks, chart->layout.slots, brain, dt, NULL);
}

WILE_INLINE void begin_planned(wile__step *step, wile_env *env, const wile_chart *chart,
                               void *agent, unsigned char *brain, unsigned char *scratch)
{
    wile__step_begin(step, env, chart, agent, brain, scratch);
    step->accelerator = &wile__by_plans;
}

WILE_INLINE wile_status end_directly(wile_env *env, const wile__step *step, wile_status outcome)
{
    env->step_ = NULL;
    return wile__end_call(env, step->progress.status ? step->progress.status : outcome);
}

typedef struct planned_call {
    wile__step *step;
    wile__step_fn *body;
    void *detail;
} planned_call;

static wile_status run_in_scratch(void *user, unsigned char *scratch)
{
    const planned_call *call = user;
    call->step->scratch = scratch;
    return wile__with_queues(call->step, call->body, call->detail);
}

/* Gives a step that has begun the memory that its chart needs, runs it, and ends the call. */
WILE_INLINE wile_status run_planned(wile__step *step, wile__step_fn *body, void *detail)
{
    planned_call call = {step, body, detail};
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

static wile_status deliver_planned(wile__step *step, void *message)
{
    return wile__deliver(step, *(const wile__message *)message);
}

static WILE_NOINLINE wile_status send_by_plans(wile_env *env, const wile_chart *chart, void *agent,
                                               int event, const void *payload, size_t size)
{
    unsigned char *brain = brain_for_plans(env, chart, agent);
    if (!brain || survey_of(chart, brain, 0) & WILE_PLAN_UNFIT)
        return send_plainly(env, chart, agent, event, payload, size);
    wile__message message;
    wile_status status = wile__message_make(env, chart, agent, event, payload, size, &message);
    if (status != WILE_OK)
        return status;
    wile__step step;
    begin_planned(&step, env, chart, agent, brain, NULL);
    return run_planned(&step, deliver_planned, &message);
}

WILE_INLINE wile_status react_directly(wile__step *step, const wile__check *check)
{
    check = wile__decide(step, check);
    if (check->kind == WILE_CHECK_END)
        return WILE_DROPPED;
    if (WILE_RARELY(!check->as.route))
        wile__take_one(step, check->index, NULL);
    else if (wile__count_microstep(step, check->index))
        wile__follow_route(step, check->as.route);
    return WILE_OK;
}

/* For an agent with no regions, whose leaf has these checks for the event. */
WILE_INLINE wile_status send_directly(wile_env *env, const wile_chart *chart, void *agent,
                                      int event, const void *payload, const wile__check *check)
{
    _Alignas(16) unsigned char scratch[WILE_TUNED_SCRATCH];
    wile__step step;
    begin_planned(&step, env, chart, agent, (unsigned char *)agent + chart->brain_offset, scratch);
    step.call.event = event;
    step.call.payload = payload;
    step.call.interrupted_ = wile__plans_of(chart)->settles;
    wile_status outcome = react_directly(&step, check);
    if (WILE_RARELY(step.call.interrupted_))
        wile__complete(&step);
    return end_directly(env, &step, outcome);
}

/* For any event that is not a signal: one with no payload and a small id. */
static WILE_NOINLINE wile_status send_after_search(wile_env *env, const wile_chart *chart,
                                                   void *agent, int event, const void *payload,
                                                   size_t size)
{
    const wile__plans *plans = wile__plans_of(chart);
    int leaf = wile__slot((const unsigned char *)agent + chart->brain_offset, 0);
    int index = wile_find_event(chart, event);
    bool fits = index >= 0 && size == chart->events[index].info.payload_size && (payload || !size);
    const wile__check *check =
        plans->by_state[leaf].checks[fits ? wile__column_of(plans, index) : WILE_ENGINE_COLUMN];
    if (check->kind == WILE_CHECK_ENGINE)
        return send_by_plans(env, chart, agent, event, payload, size);
    return send_directly(env, chart, agent, event, size ? payload : NULL, check);
}

static WILE_NOINLINE wile_status send_signal(wile_env *env, const wile_chart *chart, void *agent,
                                             int event, const wile__check *check)
{
    return send_directly(env, chart, agent, event, NULL, check);
}

wile_status wile_send(wile_env *env, const wile_chart *chart, void *agent, int event,
                      const void *payload, size_t size)
{
    if (!may_go_directly(env, chart, agent))
        return send_by_plans(env, chart, agent, event, payload, size);
    const wile__plans *plans = wile__plans_of(chart);
    unsigned leaf = (unsigned)wile__slot((const unsigned char *)agent + chart->brain_offset, 0);
    if (WILE_RARELY(leaf >= plans->single_states))
        return send_by_plans(env, chart, agent, event, payload, size);
    if (WILE_RARELY((unsigned)event >= WILE_DIRECT_IDS || size))
        return send_after_search(env, chart, agent, event, payload, size);
    const wile__check *check = plans->by_state[leaf].checks[plans->signals[event]];
    if (WILE_RARELY(check->kind == WILE_CHECK_ENGINE))
        return send_by_plans(env, chart, agent, event, NULL, 0);
    if (check->kind == WILE_CHECK_END && !plans->settles)
        return WILE_DROPPED;
    return send_signal(env, chart, agent, event, check);
}

/* ---- Ticking ---- */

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

static wile_status tick_planned(wile__step *step, void *traits)
{
    const wile_chart *chart = step->call.chart;
    wile__tick_by_plans(step, wile__plans_of(chart), chart->layout.slots, *(unsigned *)traits);
    return WILE_OK;
}

WILE_INLINE void begin_tick(wile__step *step, wile_env *env, const wile_chart *chart, void *agent,
                            unsigned char *brain, unsigned char *scratch, wile_time dt)
{
    begin_planned(step, env, chart, agent, brain, scratch);
    step->call.event = WILE_EVENT_TICK;
    step->call.dt = dt;
}

/* For an agent whose brain is elsewhere, or that is watched, or whose chart needs much scratch. */
static WILE_NOINLINE wile_status tick_by_plans(wile_env *env, const wile_chart *chart, void *agent,
                                               wile_time dt)
{
    unsigned char *brain = brain_for_plans(env, chart, agent);
    bool may =
        brain && (uint64_t)dt <= WILE_TIME_MAX && chart->layout.slots <= WILE_MOST_DIRECT_SLOTS;
    unsigned traits = may ? survey_of(chart, brain, dt) : WILE_PLAN_UNFIT;
    if (traits & WILE_PLAN_UNFIT)
        return tick_plainly(env, chart, agent, dt);
    wile__step step;
    begin_tick(&step, env, chart, agent, brain, NULL, dt);
    return run_planned(&step, tick_planned, &traits);
}

WILE_INLINE wile_status tick_slots(wile_env *env, const wile_chart *chart, void *agent,
                                   wile_time dt, int slots)
{
    const wile__plans *plans = wile__plans_of(chart);
    unsigned char *brain = (unsigned char *)agent + chart->brain_offset;
    unsigned traits = wile__survey(plans, plans->clocks, slots, brain, dt, NULL);
    if (WILE_RARELY(traits & WILE_PLAN_UNFIT))
        return tick_plainly(env, chart, agent, dt);
    _Alignas(16) unsigned char scratch[WILE_TUNED_SCRATCH];
    wile__step step;
    begin_tick(&step, env, chart, agent, brain, scratch, dt);
    wile__tick_by_plans(&step, plans, slots, traits);
    return end_directly(env, &step, WILE_OK);
}

/* The usual few numbers of slots are passed as constants, so that their loops unroll. */
static WILE_NOINLINE wile_status tick_directly(wile_env *env, const wile_chart *chart, void *agent,
                                               wile_time dt)
{
    int slots = chart->layout.slots;
    if (WILE_FOR_SPEED && slots == 1)
        return tick_slots(env, chart, agent, dt, 1);
    if (WILE_FOR_SPEED && slots == 2)
        return tick_slots(env, chart, agent, dt, 2);
    return slots <= WILE_MOST_DIRECT_SLOTS ? tick_slots(env, chart, agent, dt, slots)
                                           : tick_plainly(env, chart, agent, dt);
}

/* With no regions and no time, most ticks come down to one range test and the updates. */
static WILE_NOINLINE wile_status tick_timeless(wile_env *env, const wile_chart *chart, void *agent,
                                               wile_time dt, const wile__plan *plan)
{
    if (WILE_RARELY(plan->traits))
        return tick_directly(env, chart, agent, dt);
    _Alignas(16) unsigned char scratch[WILE_TUNED_SCRATCH];
    wile__step step;
    bool may_fire = wile__outside(plan->quads, WILE_QUAD_WHOLE, agent);
    begin_tick(&step, env, chart, agent, (unsigned char *)agent + chart->brain_offset, scratch, dt);
    if (WILE_RARELY(may_fire)) {
        wile__finish_poll(&step, 0, wile__decide(&step, plan->polls[WILE_ALL_CHECKS]));
    } else {
        wile__run_all_updates(&step, plan);
        if (WILE_RARELY(step.call.interrupted_))
            wile__complete(&step);
    }
    return end_directly(env, &step, WILE_OK);
}

wile_status(wile_tick)(wile_env *env, const wile_chart *chart, void *agent, wile_time dt)
{
    if (!may_go_directly(env, chart, agent) || WILE_RARELY((uint64_t)dt > WILE_TIME_MAX))
        return tick_by_plans(env, chart, agent, dt);
    const wile__plans *plans = wile__plans_of(chart);
    unsigned leaf = (unsigned)wile__slot((unsigned char *)agent + chart->brain_offset, 0);
    if (leaf < plans->timeless_states)
        return tick_timeless(env, chart, agent, dt, &plans->by_state[leaf]);
    return tick_directly(env, chart, agent, dt);
}
