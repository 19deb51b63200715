/* Ticking many agents: they are sorted into groups by configuration, and a group is ticked when
 * full. */
#include "tuned/crowd.h"

#include "tuned/follow.h"
#include "tuned/group.h"

/* The groups share one pool. The more configurations a chart has, the smaller they are. */
enum { POOL_SIZE = 2048, SMALLEST_GROUP = 32, MOST_GROUPS = POOL_SIZE / SMALLEST_GROUP };

/* In bytes: an array worth fetching ahead in, and how far. */
enum { LARGE_AGENT = 64, LARGE_ARRAY = 1 << 20, LOOKAHEAD = 1 << 17 };

typedef struct crowd_sorter {
    wile__crowd crowd;
    const wile__crowd_call *call;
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
        wile__tick_group(&sorter->crowd, &sorter->crowd.plans->plans[plan], &sorter->pool[first],
                         sorter->cursors[plan] - first);
        sorter->cursors[plan] = 0;
    }
    sorter->open_count = 0;
}

/* For an agent whose plan has no room. */
static WILE_NOINLINE void place_agent(crowd_sorter *sorter, unsigned plan, void *agent)
{
    const wile__plan *plans = sorter->crowd.plans->plans;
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
WILE_INLINE void sort_array(crowd_sorter *sorter, const wile__crowd_call *call, int slots)
{
    const wile__ranking ranking = sorter->crowd.plans->ranking;
    const size_t offset = (size_t)call->chart->brain_offset;
    const size_t stride = call->stride;
    const unsigned last = sorter->size - 1;
    for (unsigned char *agent = call->base, *end = agent + call->count * stride; agent < end;
         agent += stride) {
        WILE_PREFETCH((uintptr_t)agent + 2048);
        sort_agent(sorter, last, wile__rank(ranking, slots, agent + offset), agent);
    }
}

static void sort_any(crowd_sorter *sorter, const wile__crowd_call *call)
{
    const wile_chart *chart = call->chart;
    for (size_t i = 0; i < call->count; i++) {
        void *agent = wile__crowd_member(call, i);
        const unsigned char *brain = wile__brain_of(call->env, chart, agent);
        sort_agent(sorter, sorter->size - 1,
                   brain ? wile__plan_index(chart, sorter->crowd.plans, brain) : WILE_MAX_PLANS,
                   agent);
    }
}

static wile_status sort_and_tick(wile__step *step, void *user)
{
    crowd_sorter *sorter = user;
    const wile__crowd_call *call = sorter->call;
    const wile_chart *chart = step->call.chart;
    if (!call->base || chart->brain_offset < 0)
        sort_any(sorter, call);
    else if (chart->layout.slots == 1)
        sort_array(sorter, call, 1);
    else if (chart->layout.slots == 2)
        sort_array(sorter, call, 2);
    else
        sort_array(sorter, call, chart->layout.slots);
    tick_open_groups(sorter);
    return WILE_OK;
}

static wile_status tick_in_groups(void *user, unsigned char *scratch)
{
    const wile__crowd_call *call = user;
    const wile_chart *chart = call->chart;
    crowd_sorter sorter;
    sorter.crowd.plans = wile__plans_of(chart);
    sorter.open_count = 0;
    sorter.size = WILE_GROUP_SIZE;
    while (sorter.size > SMALLEST_GROUP &&
           sorter.size * sorter.crowd.plans->ranking.plan_count > POOL_SIZE)
        sorter.size /= 2;
    memset(sorter.cursors, 0, sorter.crowd.plans->ranking.plan_count * sizeof(unsigned));
    sorter.cursors[WILE_MAX_PLANS] = 0;
    sorter.crowd.run = call->stride >= LARGE_AGENT && call->stride * call->count >= LARGE_ARRAY
                           ? 32
                           : WILE_GROUP_SIZE;
    sorter.crowd.fetched = sorter.crowd.horizon = 0;
    sorter.crowd.status = WILE_OK;
    sorter.crowd.stale = false;
    wile__step_begin(&sorter.crowd.step, call->env, chart, &sorter, NULL, scratch);
    sorter.crowd.step.accelerator = &wile__by_plans;
    sorter.crowd.step.call.event = WILE_EVENT_TICK;
    sorter.crowd.step.call.dt = call->dt;
    sorter.crowd.dt = call->dt;
    sorter.call = call;
    wile__with_queues(&sorter.crowd.step, sort_and_tick, &sorter);
    return wile__step_end(&sorter.crowd.step, sorter.crowd.status);
}

wile_status wile__tick_in_groups(wile__crowd_call *call)
{
    return wile__with_scratch(call->chart->scratch.size, tick_in_groups, call);
}
