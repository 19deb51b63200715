/* Ticking many agents: they are sorted into groups by configuration, and a group is ticked when
 * full. */
#include "api/request.h"
#include "tuned/group.h"

#include "base/number.h"

#include <wile/machine.h>

/* The groups share one pool. The more configurations a chart has, the smaller they are. */
enum { POOL_SIZE = 2048, SMALLEST_GROUP = 32, MOST_GROUPS = POOL_SIZE / SMALLEST_GROUP };

/* In bytes: an array worth fetching ahead in, and how far. */
enum { LARGE_AGENT = 64, LARGE_ARRAY = 1 << 20, LOOKAHEAD = 1 << 17 };

typedef struct crowd_call {
    wile_env *env;
    const wile_chart *chart;
    unsigned char *base; /* of an array, or else there is a list */
    void *const *list;
    size_t count, stride;
    wile_time dt;
} crowd_call;

typedef struct crowd_sorter {
    wile__crowd crowd;
    void *pool[POOL_SIZE];
    /* By plan: where in the pool its next member goes. At a multiple of `size` it has no room,
     * either because its group is full or, at 0, because it has none. */
    unsigned cursors[WILE_MAX_PLANS + 1];
    uint16_t open[MOST_GROUPS]; /* the plan of each group */
    unsigned open_count, size;
} crowd_sorter;

static void tick_open_groups(crowd_sorter *sorter)
{
    for (unsigned group = 0; group < sorter->open_count; group++) {
        unsigned plan = sorter->open[group];
        unsigned first = group * sorter->size;
        wile__tick_group(&sorter->crowd, &sorter->crowd.step.plans->plans[plan],
                         &sorter->pool[first], sorter->cursors[plan] - first);
        sorter->cursors[plan] = 0;
    }
    sorter->open_count = 0;
}

/* For an agent whose plan has no room. */
static WILE_NOINLINE void place_agent(crowd_sorter *sorter, unsigned plan, void *agent)
{
    const wile__plan *plans = sorter->crowd.step.plans->plans;
    if (plan >= WILE_MAX_PLANS || !plans[plan].steady) {
        wile__tick_alone(&sorter->crowd, agent);
        return;
    }
    if (sorter->crowd.run < WILE_GROUP_SIZE) {
        uintptr_t here = (uintptr_t)agent;
        sorter->crowd.fetched = sorter->crowd.fetched > here ? sorter->crowd.fetched : here;
        sorter->crowd.horizon = here + LOOKAHEAD;
    }
    unsigned first = sorter->cursors[plan];
    if (first) {
        first -= sorter->size;
        wile__tick_group(&sorter->crowd, &plans[plan], &sorter->pool[first], sorter->size);
    } else {
        if (sorter->open_count * sorter->size == POOL_SIZE)
            tick_open_groups(sorter);
        first = sorter->open_count * sorter->size;
        sorter->open[sorter->open_count++] = (uint16_t)plan;
    }
    sorter->pool[first] = agent;
    sorter->cursors[plan] = first + 1;
}

WILE_INLINE void sort_agent(crowd_sorter *sorter, size_t last, size_t plan, void *agent)
{
    size_t cursor = sorter->cursors[plan];
    if (WILE_RARELY(!(cursor & last))) {
        place_agent(sorter, (unsigned)plan, agent);
        return;
    }
    sorter->cursors[plan] = (unsigned)cursor + 1;
    sorter->pool[cursor] = agent;
}

/* An array with its brains inside. `slots` is a constant for the usual few, so that the loop
 * unrolls. */
WILE_INLINE void sort_array(crowd_sorter *sorter, const crowd_call *call, int slots)
{
    const wile__ranking ranking = call->chart->plans->ranking;
    const size_t offset = (size_t)call->chart->brain_offset;
    const size_t stride = call->stride;
    const unsigned last = sorter->size - 1;
    for (unsigned char *agent = call->base, *end = agent + call->count * stride; agent < end;
         agent += stride) {
        WILE_PREFETCH((uintptr_t)agent + 2048);
        sort_agent(sorter, last, wile__rank(ranking, slots, agent + offset), agent);
    }
}

static void sort_any(crowd_sorter *sorter, const crowd_call *call)
{
    const wile_chart *chart = call->chart;
    for (size_t i = 0; i < call->count; i++) {
        void *agent = call->base ? call->base + i * call->stride : call->list[i];
        const unsigned char *brain = wile__brain_of(call->env, chart, agent);
        sort_agent(sorter, sorter->size - 1,
                   brain ? wile__plan_index(chart, chart->plans, brain) : WILE_MAX_PLANS, agent);
    }
}

static wile_status tick_in_groups(void *user, unsigned char *scratch)
{
    const crowd_call *call = user;
    const wile_chart *chart = call->chart;
    crowd_sorter sorter;
    sorter.open_count = 0;
    sorter.size = WILE_GROUP_SIZE;
    while (sorter.size > SMALLEST_GROUP &&
           sorter.size * chart->plans->ranking.plan_count > POOL_SIZE)
        sorter.size /= 2;
    memset(sorter.cursors, 0, chart->plans->ranking.plan_count * sizeof(unsigned));
    sorter.cursors[WILE_MAX_PLANS] = 0;
    sorter.crowd.run = call->stride >= LARGE_AGENT && call->stride * call->count >= LARGE_ARRAY
                           ? 32
                           : WILE_GROUP_SIZE;
    sorter.crowd.fetched = sorter.crowd.horizon = 0;
    sorter.crowd.status = WILE_OK;
    sorter.crowd.stale = false;
    wile__step_begin(&sorter.crowd.step, call->env, chart, &sorter, NULL, scratch);
    sorter.crowd.step.call.event = WILE_EVENT_TICK;
    sorter.crowd.step.call.dt = call->dt;
    if (!call->base || chart->brain_offset < 0)
        sort_any(&sorter, call);
    else if (chart->layout.slots == 1)
        sort_array(&sorter, call, 1);
    else if (chart->layout.slots == 2)
        sort_array(&sorter, call, 2);
    else
        sort_array(&sorter, call, chart->layout.slots);
    tick_open_groups(&sorter);
    return wile__step_end(&sorter.crowd.step, sorter.crowd.status);
}

static bool can_group(const crowd_call *call)
{
    const wile_env *env = call->env;
    int depth = 0;
    for (const wile__step *step = env->step_; step; step = step->outer, depth++)
        if (step->call.chart == call->chart)
            return false;
    return call->chart->plans && !env->observers_ && !env->stubs &&
           depth < WILE_MAX_NESTED_CALLS - 1 && (uint64_t)call->dt <= WILE_TIME_MAX;
}

static wile_status tick_crowd(const char *function, crowd_call call)
{
    if (!call.env || !call.chart || (call.count && !call.base && !call.list))
        return wile__error(call.env, NULL, WILE_ERROR_MISUSE,
                           "error: %s: the chart or the agents are NULL", function);
    if (can_group(&call))
        return wile__with_scratch(call.chart->scratch.size, tick_in_groups, &call);
    wile_status worst = WILE_OK;
    for (size_t i = 0; i < call.count; i++) {
        wile_status status = wile_tick(
            call.env, call.chart, call.base ? call.base + i * call.stride : call.list[i], call.dt);
        worst = status < 0 ? status : worst;
    }
    return worst;
}

wile_status(wile_tick_all)(wile_env *env, const wile_chart *chart, void *agents, size_t count,
                           size_t stride, wile_time dt)
{
    if (chart && (!stride || stride < chart->info.agent_size))
        return wile__error(env, NULL, WILE_ERROR_MISUSE,
                           "error: wile_tick_all: a stride of %lu is less than the size of an "
                           "agent; the count comes first, then the stride",
                           (unsigned long)stride);
    return tick_crowd("wile_tick_all", (crowd_call){env, chart, agents, NULL, count, stride, dt});
}

wile_status(wile_tick_list)(wile_env *env, const wile_chart *chart, void *const *agents,
                            size_t count, wile_time dt)
{
    return tick_crowd("wile_tick_list", (crowd_call){env, chart, NULL, agents, count, 0, dt});
}
