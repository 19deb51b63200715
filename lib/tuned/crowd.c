/* Ticking many agents.
 *
 * A crowd is taken in batches that fit the processor's cache. First each member passes its time, in
 * the order of the array; the few for which something falls due finish their ticks there and then.
 * The rest take a seat in the group of each of their leaves, by a counting sort. Then the groups
 * are polled, and then updated, in document order:
 *
 *     agent A: Walk | Aim      Walk: A, C     Aim:  A, B
 *     agent B: Rest | Aim      Rest: B        Fire: C
 *     agent C: Walk | Fire
 *
 * So there are as many groups as leaves, however the regions combine. */
#include "tuned/crowd.h"

#include "tuned/group.h"
#include "tuned/planned_tick.h"

enum { MOST_SORTED_STATES = 2048, MOST_SORTED_SLOTS = 64, STATES_PER_SEAT = 16, LEAST_BATCH = 256 };
enum { BATCH_BYTES = 36 << 10, LARGE_ARRAY = 1 << 20, PREFETCH_DISTANCE = 2048 }; /* in bytes */

bool wile__is_worth_grouping(const wile__crowd_call *call)
{
    const wile_chart *chart = call->chart;
    size_t states = (size_t)chart->info.state_count;
    return chart->layout.slots <= MOST_SORTED_SLOTS && states <= MOST_SORTED_STATES &&
           states / STATES_PER_SEAT / (size_t)chart->layout.slots <= call->count;
}

/* Returns false if the member has had its whole tick. */
static WILE_NOINLINE bool pass_eventful_time(wile__crowd *crowd, void *agent, unsigned char *brain,
                                             unsigned traits)
{
    wile__step *step = &crowd->step;
    step->call.agent = agent;
    step->brain = brain;
    if (traits & WILE_PLAN_UNFIT)
        wile__tick_unfit(step);
    else if (wile__pass_eventful_time(step, traits))
        return true;
    wile__end_turn(crowd);
    return false;
}

/* Passes each member's time, and notes its leaves. A member whose tick is over goes to the group of
 * state 0, as empty slots do, and that group is never run. */
WILE_INLINE void survey_members(wile__crowd *crowd, wile__crowd_call batch, wile__clocks clocks,
                                int slots, bool by_pair, bool in_array)
{
    const wile__plans *plans = wile__plans_of(batch.chart);
    const wile__leaves all = wile__leaves_of_plans(plans);
    const ptrdiff_t offset = batch.chart->brain_offset;
    const int width = by_pair ? 1 : slots;
    uint16_t *leaves = crowd->leaves;
    for (size_t member = 0; member < batch.count; member++, leaves += width) {
        unsigned char *agent =
            in_array ? batch.base + member * batch.stride : wile__crowd_member(&batch, member);
        unsigned char *brain =
            in_array ? agent + offset : wile__brain_of(batch.env, batch.chart, agent);
        if (in_array) {
            WILE_PREFETCH((uintptr_t)agent + PREFETCH_DISTANCE);
            WILE_PREFETCH((uintptr_t)brain + PREFETCH_DISTANCE);
        }
        unsigned traits = in_array || brain ? wile__survey(all, clocks, slots, brain, batch.dt,
                                                           by_pair ? NULL : leaves)
                                            : WILE_PLAN_UNFIT;
        if (by_pair && !WILE_RARELY(traits & WILE_PLAN_UNFIT))
            *leaves = (uint16_t)wile__pair_of(plans, brain);
        bool is_quiet = !WILE_RARELY(traits & WILE_EVENTFUL_TIME) &&
                        wile__pass_quiet_time(clocks, brain, batch.dt);
        if (!is_quiet && !pass_eventful_time(crowd, agent, brain, traits))
            memset(leaves, 0, (size_t)width * sizeof *leaves);
    }
}

/* For an array whose chart has one slot and no time, there is only the leaf to note, so this also
 * does the work of count_tickets. Whether a leaf fits the chart is found out for its whole group,
 * by tick_unfit_group. */
static void count_leaves(wile__crowd *crowd, wile__crowd_call batch)
{
    const unsigned char *brain = batch.base + batch.chart->brain_offset;
    const size_t last = (size_t)batch.chart->info.state_count - 1;
    wile__group *groups = crowd->groups;
    for (size_t member = 0; member < batch.count; member++, brain += batch.stride) {
        size_t leaf = (size_t)wile__slot(brain, 0);
        WILE_PREFETCH((uintptr_t)brain + PREFETCH_DISTANCE);
        if (WILE_RARELY(leaf - 1 >= last)) {
            pass_eventful_time(crowd, batch.base + member * batch.stride, NULL, WILE_PLAN_UNFIT);
            leaf = 0;
        }
        crowd->leaves[member] = (uint16_t)leaf;
        crowd->seats[member] = (uint16_t)groups[leaf].end++;
    }
}

/* These two take four tickets at a time, and read before they write. A processor may hold a read
 * back until it knows where every earlier write goes, and here that depends on what was read. */

/* Counts each group in its `end`, and gives each ticket its place within its group. */
static void count_tickets(wile__crowd *crowd, size_t count)
{
    wile__group *groups = crowd->groups;
    for (size_t spare = count; spare % 4; spare++)
        crowd->leaves[spare] = 0;
    for (size_t ticket = 0; ticket < count; ticket += 4) {
        const uint16_t *leaf = &crowd->leaves[ticket];
        wile__group *a = &groups[leaf[0]];
        wile__group *b = &groups[leaf[1]];
        wile__group *c = &groups[leaf[2]];
        wile__group *d = &groups[leaf[3]];
        crowd->seats[ticket] = (uint16_t)a->end++;
        crowd->seats[ticket + 1] = (uint16_t)b->end++;
        crowd->seats[ticket + 2] = (uint16_t)c->end++;
        crowd->seats[ticket + 3] = (uint16_t)d->end++;
    }
}

WILE_INLINE size_t seat_of(const wile__crowd *crowd, size_t ticket)
{
    return crowd->groups[crowd->leaves[ticket]].first + (size_t)crowd->seats[ticket];
}

WILE_INLINE void take_seat(wile__crowd *crowd, size_t ticket, size_t seat, void *agent, int slots)
{
    crowd->agents[seat] = agent;
    crowd->tickets[seat] = (uint16_t)ticket;
    if (slots > 1)
        crowd->seats[ticket] = (uint16_t)seat;
}

WILE_INLINE void seat_members(wile__crowd *crowd, wile__crowd_call batch, int slots)
{
    const size_t step = (size_t)slots;
    for (size_t slot = 0; slot < step; slot++) {
        size_t member = 0;
        size_t ticket = slot;
        for (; batch.base && member + 4 <= batch.count; member += 4, ticket += 4 * step) {
            unsigned char *agent = batch.base + member * batch.stride;
            size_t a = seat_of(crowd, ticket);
            size_t b = seat_of(crowd, ticket + step);
            size_t c = seat_of(crowd, ticket + 2 * step);
            size_t d = seat_of(crowd, ticket + 3 * step);
            take_seat(crowd, ticket, a, agent, slots);
            take_seat(crowd, ticket + step, b, agent + batch.stride, slots);
            take_seat(crowd, ticket + 2 * step, c, agent + 2 * batch.stride, slots);
            take_seat(crowd, ticket + 3 * step, d, agent + 3 * batch.stride, slots);
        }
        for (; member < batch.count; member++, ticket += step)
            take_seat(crowd, ticket, seat_of(crowd, ticket), wile__crowd_member(&batch, member),
                      slots);
    }
}

static WILE_NOINLINE void survey_batch(wile__crowd *crowd, wile__crowd_call batch)
{
    const wile_chart *chart = batch.chart;
    int slots = chart->layout.slots;
    bool in_array = batch.base && chart->brain_offset >= 0;
    const wile__plans *plans = wile__plans_of(chart);
    memset(crowd->groups, 0, (size_t)plans->plan_count * sizeof *crowd->groups);
    if (in_array && slots == 1 && !plans->has_time && !chart->has_freeze) {
        count_leaves(crowd, batch);
        return;
    }
    /* The usual cases are passed as constants, so that each gets a loop with less in it. */
    const wile__clocks clocks = plans->runner.clocks;
    const wile__clocks plain = {.timers = clocks.timers, .plain = clocks.plain};
    bool is_plain = !clocks.every && !clocks.deadlines && !clocks.delayed;
    if (!in_array)
        survey_members(crowd, batch, clocks, slots, plans->has_pairs, false);
    else if (WILE_FOR_SPEED && plans->has_pairs && is_plain)
        survey_members(crowd, batch, plain, 2, true, true);
    else if (WILE_FOR_SPEED && plans->has_pairs)
        survey_members(crowd, batch, clocks, 2, true, true);
    else if (WILE_FOR_SPEED && slots == 1)
        survey_members(crowd, batch, clocks, 1, false, true);
    else if (WILE_FOR_SPEED && slots == 2)
        survey_members(crowd, batch, clocks, 2, false, true);
    else
        survey_members(crowd, batch, clocks, slots, false, true);
    count_tickets(crowd, batch.count * (size_t)crowd->width);
}

static WILE_NOINLINE void sort_batch(wile__crowd *crowd, wile__crowd_call batch)
{
    int slots = crowd->width;
    wile__group *groups = crowd->groups;
    for (int state = 1; state < wile__plans_of(batch.chart)->plan_count; state++) {
        groups[state].first = groups[state - 1].end;
        groups[state].end += groups[state].first;
    }
    if (WILE_FOR_SPEED && slots == 1)
        seat_members(crowd, batch, 1);
    else if (WILE_FOR_SPEED && slots == 2)
        seat_members(crowd, batch, 2);
    else
        seat_members(crowd, batch, slots);
}

static void tick_unfit_group(wile__crowd *crowd, wile__group *group)
{
    while (group->end > group->first)
        pass_eventful_time(crowd, crowd->agents[--group->end], NULL, WILE_PLAN_UNFIT);
}

static void settle_groups(wile__crowd *crowd, bool are_updated)
{
    const wile_chart *chart = crowd->call->chart;
    for (int leaf = 1; chart->has_eventless && leaf < chart->info.state_count; leaf++)
        if (crowd->groups[leaf].end > crowd->groups[leaf].first &&
            wile__plans_of(chart)->by_state[leaf].leaf.traits & WILE_PLAN_EVENTLESS)
            wile__settle_group(crowd, leaf, are_updated);
}

static void tick_batch(wile__crowd *crowd, wile__crowd_call batch)
{
    const wile__plan *by_state = wile__plans_of(batch.chart)->by_state;
    const int states = wile__plans_of(batch.chart)->plan_count;
    wile__group *groups = crowd->groups;
    crowd->step.disturbed = false;
    survey_batch(crowd, batch);
    sort_batch(crowd, batch);
    for (int leaf = 1; leaf < states; leaf++) {
        if (groups[leaf].end > groups[leaf].first && by_state[leaf].leaf.traits & WILE_PLAN_UNFIT)
            tick_unfit_group(crowd, &groups[leaf]);
        else if (groups[leaf].end > groups[leaf].first)
            wile__poll_group(crowd, leaf);
    }
    settle_groups(crowd, false);
    for (int leaf = 1; leaf < states; leaf++)
        if (groups[leaf].end > groups[leaf].first)
            wile__update_group(crowd, leaf);
    settle_groups(crowd, true);
}

/* A batch stays within the cache if it can, but its groups must not get too small. */
static size_t batch_size(const wile__crowd_call *call, int width)
{
    size_t most = WILE_BATCH_SEATS / (size_t)width;
    size_t cached = call->base ? BATCH_BYTES / call->stride : most;
    size_t wanted = cached > LEAST_BATCH ? cached : LEAST_BATCH;
    return wanted < most ? wanted : most;
}

static wile_status tick_batches(wile__step *step, void *user)
{
    wile__crowd *crowd = user;
    const wile__crowd_call *call = crowd->call;
    size_t most = batch_size(call, crowd->width);
    bool is_large = call->base && call->count * call->stride >= LARGE_ARRAY;
    crowd->groups = (wile__group *)(void *)(step->scratch + call->chart->scratch.size);
    for (size_t first = 0; first < call->count; first += most) {
        size_t end = call->count - first > most ? first + most : call->count;
        bool fetches = is_large && end < call->count;
        crowd->fetched = fetches ? (uintptr_t)wile__crowd_member(call, end) : 0;
        crowd->horizon = fetches ? crowd->fetched + most * call->stride : 0;
        tick_batch(crowd, wile__crowd_part(call, first, end));
    }
    return WILE_OK;
}

static wile_status tick_in_groups(void *user, unsigned char *scratch)
{
    const wile__crowd_call *call = user;
    wile__crowd crowd;
    crowd.call = call;
    crowd.status = WILE_OK;
    crowd.width = wile__plans_of(call->chart)->has_pairs ? 1 : call->chart->layout.slots;
    wile__step_begin(&crowd.step, call->env, call->chart, &crowd, NULL, scratch);
    crowd.step.accelerator = &call->chart->runner->accelerator;
    wile__end_turn(&crowd);
    wile__with_queues(&crowd.step, tick_batches, &crowd);
    return wile__step_end(&crowd.step, crowd.status);
}

wile_status wile__tick_in_groups(const wile__crowd_call *call)
{
    size_t groups = (size_t)wile__plans_of(call->chart)->plan_count * sizeof(wile__group);
    return wile__with_scratch(call->chart->scratch.size + groups, tick_in_groups, (void *)call);
}
