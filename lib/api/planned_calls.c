/* The entry points of a chart whose runner is its plans. The quickest are direct: for when nobody
 * watches, the brain is in the agent, and a fixed scratch is enough. */
#include "api/calls.h"
#include "tuned/planned_tick.h"

WILE_INLINE bool may_go_directly(const wile_env *env, const void *agent)
{
    return wile__is_idle(env) && !WILE_RARELY(!agent);
}

WILE_INLINE unsigned survey_of(const wile_chart *chart, int slots, const unsigned char *brain,
                               wile_time dt)
{
    const wile__plans *plans = wile__plans_of(chart);
    return wile__survey(wile__leaves_of_plans(plans), plans->runner.clocks, slots, brain, dt, NULL);
}

WILE_INLINE wile_status end_directly(wile_env *env, const wile__step *step, wile_status outcome)
{
    env->step_ = NULL;
    return wile__end_call(env, step->progress.status ? step->progress.status : outcome);
}

/* ---- Sending ---- */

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
    wile__begin_by_runner(&step, env, chart, agent, (unsigned char *)agent + chart->brain_offset,
                          scratch);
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
        return wile__send_by_runner(env, chart, agent, event, payload, size);
    return send_directly(env, chart, agent, event, size ? payload : NULL, check);
}

static WILE_NOINLINE wile_status send_signal(wile_env *env, const wile_chart *chart, void *agent,
                                             int event, const wile__check *check)
{
    return send_directly(env, chart, agent, event, NULL, check);
}

static wile_status send_to_one_slot(wile_env *env, const wile_chart *chart, void *agent, int event,
                                    const void *payload, size_t size)
{
    if (!may_go_directly(env, agent))
        return wile__send_by_runner(env, chart, agent, event, payload, size);
    const wile__plans *plans = wile__plans_of(chart);
    unsigned leaf = (unsigned)wile__slot((const unsigned char *)agent + chart->brain_offset, 0);
    if (WILE_RARELY(leaf >= plans->runner.leaves.count))
        return wile__send_by_runner(env, chart, agent, event, payload, size);
    if (WILE_RARELY((unsigned)event >= WILE_DIRECT_IDS || size))
        return send_after_search(env, chart, agent, event, payload, size);
    const wile__check *check = plans->by_state[leaf].checks[plans->signals[event]];
    if (WILE_RARELY(check->kind == WILE_CHECK_ENGINE))
        return wile__send_by_runner(env, chart, agent, event, NULL, 0);
    if (check->kind == WILE_CHECK_END && !plans->settles)
        return WILE_DROPPED;
    return send_signal(env, chart, agent, event, check);
}

/* ---- Ticking ---- */

static wile_status tick_planned(wile__step *step, void *traits)
{
    const wile_chart *chart = step->call.chart;
    wile__tick_by_plans(step, wile__plans_of(chart), chart->layout.slots, false,
                        *(unsigned *)traits);
    return WILE_OK;
}

/* For an agent whose brain is elsewhere, or that is watched, or whose chart needs much scratch. */
static WILE_NOINLINE wile_status tick_by_plans(wile_env *env, const wile_chart *chart, void *agent,
                                               wile_time dt)
{
    unsigned char *brain = wile__brain_for_runner(env, chart, agent);
    bool may =
        brain && (uint64_t)dt <= WILE_TIME_MAX && chart->layout.slots <= WILE_MOST_DIRECT_SLOTS;
    unsigned traits = may ? survey_of(chart, chart->layout.slots, brain, dt) : WILE_PLAN_UNFIT;
    if (traits & WILE_PLAN_UNFIT)
        return wile__tick_plainly(env, chart, agent, dt);
    wile__step step;
    wile__begin_tick(&step, env, chart, agent, brain, NULL, dt);
    return wile__run_begun(&step, tick_planned, &traits);
}

WILE_INLINE wile_status tick_slots(wile_env *env, const wile_chart *chart, void *agent,
                                   wile_time dt, int slots, bool by_pair)
{
    if (!may_go_directly(env, agent) || WILE_RARELY((uint64_t)dt > WILE_TIME_MAX))
        return tick_by_plans(env, chart, agent, dt);
    const wile__plans *plans = wile__plans_of(chart);
    unsigned char *brain = (unsigned char *)agent + chart->brain_offset;
    unsigned traits = survey_of(chart, slots, brain, dt);
    if (WILE_RARELY(traits & WILE_PLAN_UNFIT))
        return wile__tick_plainly(env, chart, agent, dt);
    _Alignas(16) unsigned char scratch[WILE_TUNED_SCRATCH];
    wile__step step;
    wile__begin_tick(&step, env, chart, agent, brain, scratch, dt);
    wile__tick_by_plans(&step, plans, slots, by_pair, traits);
    return end_directly(env, &step, WILE_OK);
}

/* The usual few numbers of slots are passed as constants, so that their loops unroll. */

static WILE_NOINLINE wile_status tick_one_slot(wile_env *env, const wile_chart *chart, void *agent,
                                               wile_time dt)
{
    return tick_slots(env, chart, agent, dt, 1, false);
}

static wile_status tick_two_slots(wile_env *env, const wile_chart *chart, void *agent, wile_time dt)
{
    return tick_slots(env, chart, agent, dt, 2, false);
}

static wile_status tick_pair(wile_env *env, const wile_chart *chart, void *agent, wile_time dt)
{
    return tick_slots(env, chart, agent, dt, 2, true);
}

static wile_status tick_any_slots(wile_env *env, const wile_chart *chart, void *agent, wile_time dt)
{
    return tick_slots(env, chart, agent, dt, chart->layout.slots, false);
}

/* With no regions and no time, most ticks come down to one range test and the updates. */
static wile_status tick_timeless(wile_env *env, const wile_chart *chart, void *agent, wile_time dt)
{
    if (!may_go_directly(env, agent) || WILE_RARELY((uint64_t)dt > WILE_TIME_MAX))
        return tick_by_plans(env, chart, agent, dt);
    const wile__plans *plans = wile__plans_of(chart);
    unsigned leaf = (unsigned)wile__slot((unsigned char *)agent + chart->brain_offset, 0);
    if (WILE_RARELY(leaf >= plans->runner.leaves.count))
        return tick_one_slot(env, chart, agent, dt);
    const wile__plan *plan = &plans->by_state[leaf];
    if (WILE_RARELY(plan->leaf.traits))
        return tick_one_slot(env, chart, agent, dt);
    _Alignas(16) unsigned char scratch[WILE_TUNED_SCRATCH];
    wile__step step;
    bool may_fire = wile__outside(plan->quads, WILE_QUAD_WHOLE, agent);
    wile__begin_tick(&step, env, chart, agent, (unsigned char *)agent + chart->brain_offset,
                     scratch, dt);
    if (WILE_RARELY(may_fire)) {
        wile__finish_poll(&step, 0, wile__decide(&step, plan->polls[WILE_ALL_CHECKS]));
    } else {
        wile__run_all_updates(&step, plan);
        if (WILE_RARELY(step.call.interrupted_))
            wile__complete(&step);
    }
    return end_directly(env, &step, WILE_OK);
}

static wile_status tick_in_groups_if_worth_it(const wile__crowd_call *call)
{
    return wile__is_worth_grouping(call) ? wile__tick_in_groups(call) : wile__tick_one_by_one(call);
}

static wile__tick_fn *quickest_tick(const wile__plans *plans, int slots)
{
    if (!plans->is_direct || slots > WILE_MOST_DIRECT_SLOTS)
        return tick_by_plans;
    if (!WILE_FOR_SPEED || slots > 2)
        return tick_any_slots;
    if (slots == 2)
        return plans->has_pairs ? tick_pair : tick_two_slots;
    return plans->is_timeless ? tick_timeless : tick_one_slot;
}

void wile__attach_plans(wile_chart *chart)
{
    wile__plans *plans = wile__make_plans(chart, &chart->arena, WILE_TO_FOLLOW);
    if (!plans)
        return;
    int slots = chart->layout.slots;
    plans->runner.tick = quickest_tick(plans, slots);
    plans->runner.send = plans->is_direct && slots == 1 ? send_to_one_slot : wile__send_by_runner;
    plans->runner.tick_crowd = tick_in_groups_if_worth_it;
    plans->runner.accelerator = wile__by_plans;
    chart->runner = &plans->runner;
}
