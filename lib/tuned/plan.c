#include "tuned/planner.h"

#include "engine/timers.h"

/* The tables stop here, so that making a chart stays about linear in its size. */
enum { MAX_LISTS = 1 << 16, MAX_WORK = 1 << 22, MAX_PLANNED_BRAIN = 1 << 16 };

static void count_configurations(const wile_chart *chart, int *counts)
{
    for (int state = 0; state < chart->info.state_count; state++)
        counts[state] = wile__is_leaf(&chart->states[state]) ||
                        chart->states[state].info.kind == WILE_KIND_PARALLEL;
    for (int state = chart->info.state_count - 1; state > 0; state--) {
        int parent = chart->states[state].info.parent;
        if (!counts[state])
            continue;
        int count = chart->states[parent].info.kind == WILE_KIND_PARALLEL
                        ? counts[parent] * counts[state]
                        : counts[parent] + counts[state];
        counts[parent] = count > WILE_MAX_PLANS ? WILE_MAX_PLANS + 1 : count;
    }
}

/* Numbers the configurations in mixed radix: children add up, and regions are digits. */
static void rank_leaves(const wile__planner *maker, uint16_t *ranks, int state, int base,
                        int stride)
{
    const wile__state *states = maker->chart->states;
    ranks[state] = (uint16_t)(!state ? 0 : wile__is_leaf(&states[state]) ? base : WILE_MAX_PLANS);
    for (int child = state + 1; child < states[state].info.end; child = states[child].info.end) {
        rank_leaves(maker, ranks, child, base, stride);
        if (states[state].info.kind != WILE_KIND_PARALLEL) {
            base += stride * maker->counts[child];
        } else if (maker->counts[child]) {
            base = 0;
            stride *= maker->counts[child];
        }
    }
}

static void set_configuration(const wile__planner *maker, int state, int number)
{
    const wile__state *states = maker->chart->states;
    wile__put16(maker->brain + 2 * (size_t)states[state].slot, state);
    for (int child = state + 1; child < states[state].info.end; child = states[child].info.end) {
        int count = maker->counts[child];
        if (count && states[state].info.kind == WILE_KIND_PARALLEL) {
            set_configuration(maker, child, number % count);
            number /= count;
        } else if (number < count) {
            set_configuration(maker, child, number);
            return;
        } else {
            number -= count;
        }
    }
}

/* With no table, only counts. */
static int list_updates(wile__planner *maker, wile__update *updates)
{
    const wile_chart *chart = maker->chart;
    int count = 0;
    for (int index = 0; index >= 0; index = wile__next_active(chart, maker->brain, index, true)) {
        wile_span block = chart->states[index].info.update;
        bool direct = wile__only_calls(chart, block);
        bool pauses = chart->states[index].pause >= 0;
        if (pauses && updates)
            updates[count] = (wile__update){.state = index};
        count += pauses;
        for (int i = 0; i < (direct ? block.count : 1); i++, count++) {
            const wile__action *action = &chart->actions[block.first + i];
            if (updates && direct) {
                updates[count] = (wile__update){action->function,
                                                action->info.argument,
                                                &action->use.callee,
                                                action->batch,
                                                index,
                                                0};
            } else if (updates) {
                wile__op op = wile__block_op(maker, block);
                updates[count] = (wile__update){op.run, op.argument, .state = index};
            }
        }
    }
    return count;
}

static void plan_updates(wile__planner *maker, wile__plan *plan)
{
    int count = list_updates(maker, NULL);
    wile__update *updates = WILE_NEW(&maker->chart->arena, wile__update, count + 1);
    if (!updates)
        return;
    list_updates(maker, updates);
    for (int i = 0; i < count; i++) {
        plan->pauses |= !updates[i].run;
        for (int next = i + 1; !updates[i].run && next < count &&
                               wile__within(maker->chart, updates[next].state, updates[i].state);
             next++)
            updates[i].skip++;
    }
    maker->entries += count;
    plan->updates = updates;
    plan->update_count = count;
}

/* With no table, only counts. */
static int list_deadlines(const wile__planner *maker, int *offsets)
{
    const wile_chart *chart = maker->chart;
    int count = 0;
    for (int state = 0; state >= 0; state = wile__next_active(chart, maker->brain, state, true)) {
        wile_span span = chart->states[state].info.transitions;
        for (int i = span.first; i < span.first + span.count; i++) {
            if (chart->transitions[i].info.at_deadline && offsets)
                offsets[count] = wile__deadline_cell(&chart->transitions[i]);
            count += chart->transitions[i].info.at_deadline;
        }
    }
    return count;
}

static void plan_deadlines(wile__planner *maker, wile__plan *plan)
{
    int count = maker->chart->has_deadlines ? list_deadlines(maker, NULL) : 0;
    int *offsets = count ? WILE_NEW(&maker->chart->arena, int, count) : NULL;
    if (offsets)
        plan->deadline_count = list_deadlines(maker, offsets);
    plan->deadlines = offsets;
    maker->entries += count;
}

static void make_plan(wile__planner *maker, wile__plan *plan)
{
    wile_chart *chart = maker->chart;
    memset(maker->brain, 0, 2 * (size_t)chart->layout.slots);
    set_configuration(maker, 0, maker->plan);
    for (int state = 0; state >= 0; state = wile__next_active(chart, maker->brain, state, true)) {
        plan->samples |= chart->states[state].has_held;
        plan->freezes |= chart->states[state].freeze >= 0;
    }
    plan->live = !wile__ended(chart, maker->brain);
    plan->eventless = wile__has_eventless(chart, maker->brain);
    plan->steady = plan->live && !plan->eventless && !plan->freezes;
    const wile__check **row = maker->plans->checks + (ptrdiff_t)maker->plan * maker->plans->columns;
    for (int column = 0; column < maker->plans->columns; column++)
        row[column] = wile__make_checks(maker, column - 3);
    if (plan->freezes)
        row[WILE_EVENT_TICK + 3] = NULL;
    plan->polled = row[WILE_EVENT_TICK + 3];
    wile__make_box(maker, plan);
    plan_updates(maker, plan);
    plan_deadlines(maker, plan);
}

static void make_shortcut(wile__planner *maker, wile__shortcut *shortcut, unsigned index)
{
    const wile_chart *chart = maker->chart;
    const wile__plans *plans = maker->plans;
    const wile__plan *plan = &plans->plans[index];
    if (!plan->steady)
        return;
    shortcut->plan = chart->layout.delayed.capacity || plan->deadline_count ? NULL : plan;
    shortcut->simple = shortcut->plan && plan->boxed && !plan->pauses && !plans->has_timers &&
                       plan->quad_count <= 1 && plan->update_count <= WILE_SHORTCUT_UPDATES &&
                       chart->info.agent_size >= 4;
    if (shortcut->simple)
        shortcut->quad = plan->quads[0];
    for (int i = 0; shortcut->simple && i < plan->update_count; i++)
        shortcut->updates[i] = (struct wile__short_update){
            plan->updates[i].run, plan->updates[i].argument, plan->updates[i].callee};
    for (size_t id = 0; id < WILE_DIRECT_IDS; id++)
        shortcut->signal_count = plans->direct[id] >= 0 ? id + 1 : shortcut->signal_count;
    shortcut->signals = WILE_NEW(&maker->chart->arena, const wile__check *, shortcut->signal_count);
    for (size_t id = 0; shortcut->signals && id < shortcut->signal_count; id++)
        if (plans->direct[id] >= 0 && !chart->events[plans->direct[id]].info.payload_size)
            shortcut->signals[id] = wile__checks_of(plans, index, plans->direct[id]);
}

static void publish_plans(wile__planner *maker)
{
    wile_chart *chart = maker->chart;
    chart->attachment = maker->plans;
    if (!maker->plans->small_scratch || chart->layout.slots > 1 || chart->brain_offset < 0)
        return;
    wile__shortcut *shortcuts = WILE_NEW(&chart->arena, wile__shortcut, chart->info.state_count);
    for (int state = 0; shortcuts && state < chart->info.state_count; state++)
        if (wile__is_leaf(&chart->states[state]))
            make_shortcut(maker, &shortcuts[state], maker->plans->ranking.ranks[state]);
    maker->plans->shortcuts = shortcuts;
}

static void make_all_plans(wile__planner *maker, int count, int columns)
{
    wile_chart *chart = maker->chart;
    wile__plans *plans = maker->plans = WILE_NEW(&chart->arena, wile__plans, 1);
    wile__plan *table = WILE_NEW(&chart->arena, wile__plan, count);
    uint16_t *ranks = WILE_NEW(&chart->arena, uint16_t, 2 * chart->info.state_count);
    const wile__check **checks = WILE_NEW(&chart->arena, const wile__check *, count *columns);
    int *block_lengths = WILE_NEW(&chart->arena, int, chart->info.action_count);
    wile_env *env = WILE_NEW(&maker->spare, wile_env, 1);
    unsigned char *brain = WILE_NEW(&maker->spare, unsigned char, chart->info.brain_size);
    unsigned char *scratch = WILE_NEW(&maker->spare, unsigned char, chart->scratch.size);
    maker->brain = WILE_NEW(&maker->spare, unsigned char, 2 * chart->layout.slots);
    maker->routes = WILE_NEW(&maker->spare, wile__route, chart->info.transition_count);
    if (chart->arena.failed || maker->spare.failed)
        return;
    rank_leaves(maker, ranks, 0, 0, 1);
    uint16_t *first_ranks = memcpy(ranks + chart->info.state_count, ranks,
                                   (size_t)chart->info.state_count * sizeof *ranks);
    first_ranks[0] = WILE_MAX_PLANS;
    *plans = (wile__plans){
        .plans = table,
        .ranking = {ranks, first_ranks, (unsigned)chart->info.state_count - 1, (unsigned)count},
        .checks = checks,
        .block_lengths = block_lengths,
        .columns = columns,
        .has_timers = chart->layout.plain_timers || chart->layout.every_timers,
        .small_scratch = chart->scratch.size <= WILE_TUNED_SCRATCH &&
                         chart->scratch.full_queues <= WILE_SMALL_QUEUES};
    for (int id = 0; id < WILE_DIRECT_IDS; id++)
        plans->direct[id] = columns > 3 ? wile_find_event(chart, id) : -1;
    wile__step_begin(&maker->step, env, chart, NULL, brain, scratch);
    maker->step.tap = &maker->tap;
    for (; maker->plan < count && maker->entries <= WILE_MAX_ENTRIES && !chart->arena.failed &&
           !maker->spare.failed;
         maker->plan++)
        make_plan(maker, &table[maker->plan]);
    if (maker->entries <= WILE_MAX_ENTRIES && !chart->arena.failed && !maker->spare.failed)
        publish_plans(maker);
}

/* The most transitions that one leaf, with its ancestors, looks through for one event. */
static int64_t longest_search(const wile_chart *chart)
{
    int64_t longest = 0;
    for (int leaf = 0; leaf < chart->info.state_count; leaf++) {
        int64_t length = 0;
        for (int state = leaf; state >= 0; state = chart->states[state].info.parent)
            length += 1 + chart->states[state].tried.count;
        longest = length > longest ? length : longest;
    }
    return longest;
}

void wile__make_plans(wile_chart *chart)
{
    wile__planner maker = {.tap = {.on_op = wile__record_op, .on_block = wile__record_block},
                           .chart = chart,
                           .spare = {.allocator = chart->arena.allocator}};
    maker.counts = WILE_NEW(&maker.spare, int, chart->info.state_count);
    if (maker.counts)
        count_configurations(chart, maker.counts);
    int count = maker.counts ? maker.counts[0] : 0;
    if (count && count <= WILE_MAX_PLANS && chart->info.runnable &&
        chart->info.brain_size <= MAX_PLANNED_BRAIN) {
        int64_t work = longest_search(chart) * chart->layout.slots * count;
        int64_t columns = 3 + (int64_t)chart->info.event_count;
        if (columns * count > MAX_LISTS || work > MAX_WORK / columns)
            columns = 3;
        if (work <= MAX_WORK / columns)
            make_all_plans(&maker, count, (int)columns);
    }
    chart->arena.failed |= maker.spare.failed;
    wile__arena_free(&maker.spare);
}
