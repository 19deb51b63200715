#include "machine/plan.h"

#include "machine/actions.h"
#include "machine/microstep.h"
#include "machine/select.h"

/* The tables stop here, so that making a chart stays about linear in its size. */
enum {
    MAX_LISTS = 1 << 16,
    MAX_WORK = 1 << 22,
    MAX_ENTRIES = 1 << 18,
    MAX_PLANNED_BRAIN = 1 << 16
};

typedef struct planned_route {
    const wile__op *ops;
    int plan; /* for which it was recorded, plus one */
    bool settles;
} planned_route;

typedef struct planner {
    wile__tap tap; /* first, so that the tap leads back here */
    wile_chart *chart;
    wile__plans *plans;
    wile__arena spare;
    wile__step step;
    int *counts;          /* by state: its configurations */
    unsigned char *brain; /* in the configuration being planned */
    planned_route *routes;
    int plan;
    long entries;

    wile__op *ops; /* the route being recorded */
    int op_count, op_capacity;
    wile__op pending; /* the last change to a slot */
    bool changed, abandoned;

    wile__candidate *list;
    int list_count, list_capacity;
} planner;

static const wile__candidate no_candidates = {.test = WILE_TEST_END};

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
static void rank_leaves(const planner *maker, int *ranks, int state, int base, int stride)
{
    const wile__state *states = maker->chart->states;
    ranks[state] = !state ? 0 : wile__is_leaf(&states[state]) ? base : WILE_MAX_PLANS;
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

static void set_configuration(const planner *maker, int state, int number)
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

static void *keep_table(planner *maker, const void *items, int count, size_t size)
{
    void *copy = wile__arena_take(&maker->chart->arena, (size_t)count, size);
    maker->entries += count;
    return copy && count ? memcpy(copy, items, (size_t)count * size) : copy;
}

static void push_op(planner *maker, wile_action_fn *run, double argument)
{
    wile__op *ops = wile__arena_grow(&maker->spare, maker->ops, maker->op_count,
                                     &maker->op_capacity, sizeof *ops);
    maker->abandoned |= !ops;
    if (!ops)
        return;
    maker->ops = ops;
    ops[maker->op_count++] = (wile__op){run, argument, maker->pending.offset, maker->pending.state};
    maker->changed = false;
}

static void do_nothing(const wile_call *call)
{
    (void)call;
}

/* A change to a slot rides on the next call, and replaces an earlier one that no call has seen. */
static void record_op(wile__tap *tap, const wile__op *op)
{
    planner *maker = (planner *)tap;
    if (!op) {
        maker->abandoned = true;
    } else if (op->run) {
        push_op(maker, op->run, op->argument);
    } else {
        if (maker->changed && maker->pending.offset != op->offset)
            push_op(maker, do_nothing, 0);
        maker->pending = *op;
        maker->changed = true;
    }
}

static bool is_restless(const wile_chart *chart, const unsigned char *brain)
{
    for (int state = 0; state >= 0; state = wile__next_active(chart, brain, state, true))
        if (chart->states[state].has_eventless)
            return true;
    return false;
}

static const planned_route *route_of(planner *maker, int transition)
{
    const wile_chart *chart = maker->chart;
    planned_route *route = &maker->routes[transition];
    if (route->plan == maker->plan + 1)
        return route;
    memcpy(maker->step.brain, maker->brain, 2 * (size_t)chart->layout.slots);
    maker->pending = (wile__op){NULL, 0, 0, (uint16_t)wile__slot(maker->brain, 0)};
    maker->op_count = 0;
    maker->changed = maker->abandoned = false;
    wile__take(&maker->step, wile__add_pick(&maker->step, 0, transition));
    push_op(maker, NULL, 0);
    route->ops =
        maker->abandoned ? NULL : keep_table(maker, maker->ops, maker->op_count, sizeof(wile__op));
    route->plan = maker->plan + 1;
    route->settles = chart->layout.kept.capacity || is_restless(chart, maker->step.brain);
    return route;
}

static void push_candidate(planner *maker, int index)
{
    const wile__transition *transition = &maker->chart->transitions[index];
    const wile__expr *guard =
        transition->guard < 0 ? NULL : &maker->chart->exprs.nodes[transition->guard];
    const planned_route *route = route_of(maker, index);
    wile__candidate candidate = {
        NULL,          0, route->ops,
        index,         0, guard || transition->timed ? WILE_TEST_FULL : WILE_TEST_NONE,
        route->settles};
    if (guard && !transition->timed && guard->op == WILE_OP_PREDICATE && guard->guard) {
        candidate.test = WILE_TEST_CALL;
        candidate.guard = guard->guard;
        candidate.argument = guard->value;
    }
    /* One more stays free for the end of the list. */
    wile__candidate *list = wile__arena_grow(&maker->spare, maker->list, maker->list_count + 1,
                                             &maker->list_capacity, sizeof *list);
    if (list) {
        maker->list = list;
        list[maker->list_count++] = candidate;
    }
}

/* What a quiet agent is known not to take. */
typedef struct quiet_zone {
    wile__bounds bounds;
    int timers[WILE_BOX_FIELDS];
    int timer_count;
} quiet_zone;

static bool rule_out(planner *maker, quiet_zone *zone, const wile__transition *transition)
{
    if (transition->guard >= 0)
        return wile__box_exclude(&zone->bounds, maker->chart, maker->brain, transition->guard);
    for (int timer = 0; timer < WILE_TIMER_KINDS; timer++) {
        int at = 0;
        while (at < zone->timer_count && zone->timers[at] != transition->timers[timer])
            at++;
        if (transition->timers[timer] >= 0 && at < WILE_BOX_FIELDS) {
            zone->timers[at] = transition->timers[timer];
            zone->timer_count += at == zone->timer_count;
            return true;
        }
    }
    return false;
}

/* The candidates of every leaf for an event. With a zone, only those that it cannot rule out. */
static const wile__candidate *make_list(planner *maker, int event, quiet_zone *zone)
{
    const wile_chart *chart = maker->chart;
    maker->list_count = 0;
    for (int slot = 0; slot < chart->layout.slots; slot++) {
        int leaf = wile__slot(maker->brain, slot);
        int first = maker->list_count;
        wile__candidates candidates;
        wile__candidates_begin(&candidates, chart, leaf, event, true);
        for (int next = 0; leaf && (next = wile__candidates_next(&candidates)) >= 0;) {
            const wile__transition *transition = &chart->transitions[next];
            const wile__state *source = &chart->states[transition->info.source];
            if (transition->defers || source->weighs || source->scores ||
                maker->entries > MAX_ENTRIES)
                return NULL;
            if (!zone || !rule_out(maker, zone, transition))
                push_candidate(maker, next);
            if (transition->guard < 0 && !transition->timed)
                break;
        }
        for (int i = first; i < maker->list_count; i++)
            maker->list[i].skip = maker->list_count - i;
    }
    if (!maker->list_count)
        return &no_candidates;
    maker->list[maker->list_count] = no_candidates;
    return keep_table(maker, maker->list, maker->list_count + 1, sizeof(wile__candidate));
}

static void plan_box(planner *maker, wile__plan *plan)
{
    quiet_zone zone = {0};
    wile__window windows[WILE_BOX_FIELDS];
    plan->open = make_list(maker, WILE_EVENT_TICK, plan->samples ? NULL : &zone);
    plan->window_count = wile__box_windows(&zone.bounds, maker->chart, windows);
    plan->windows = keep_table(maker, windows, plan->window_count, sizeof *windows);
    plan->timer_count = zone.timer_count;
    plan->timers = keep_table(maker, zone.timers, zone.timer_count, sizeof(int));
}

/* With no table, only counts. */
static int list_updates(const planner *maker, wile__update *updates)
{
    const wile_chart *chart = maker->chart;
    int count = 0;
    for (int index = 0; index >= 0; index = wile__next_active(chart, maker->brain, index, true)) {
        wile_span block = chart->states[index].info.update;
        bool direct = wile__only_calls(chart, block);
        bool pauses = chart->states[index].pause >= 0;
        if (pauses && updates)
            updates[count] = (wile__update){NULL, 0, NULL, index, 0};
        count += pauses;
        for (int i = 0; i < (direct ? block.count : 1); i++, count++) {
            const wile__action *action = &chart->actions[block.first + i];
            if (updates && direct)
                updates[count] = (wile__update){action->function, action->info.argument,
                                                action->batch, index, 0};
            else if (updates)
                updates[count] = (wile__update){
                    wile__run_block, wile__pack_pair(block.first, block.count), NULL, index, 0};
        }
    }
    return count;
}

static void plan_updates(planner *maker, wile__plan *plan)
{
    int count = list_updates(maker, NULL);
    wile__update *updates = WILE_NEW(&maker->chart->arena, wile__update, count);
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

static void make_plan(planner *maker, wile__plan *plan)
{
    wile_chart *chart = maker->chart;
    memset(maker->brain, 0, 2 * (size_t)chart->layout.slots);
    set_configuration(maker, 0, maker->plan);
    for (int state = 0; state >= 0; state = wile__next_active(chart, maker->brain, state, true))
        plan->samples |= chart->states[state].has_held;
    plan->live = !wile__ended(chart, maker->brain);
    plan->restless = is_restless(chart, maker->brain);
    plan->steady = plan->live && !plan->restless;
    plan->lists = WILE_NEW(&chart->arena, const wile__candidate *, maker->plans->columns);
    for (int column = 0; plan->lists && column < maker->plans->columns; column++)
        plan->lists[column] = make_list(maker, column - 3, NULL);
    plan_box(maker, plan);
    plan_updates(maker, plan);
}

static void make_all_plans(planner *maker, int count, int columns)
{
    wile_chart *chart = maker->chart;
    wile__plans *plans = maker->plans = WILE_NEW(&chart->arena, wile__plans, 1);
    wile__plan *table = WILE_NEW(&chart->arena, wile__plan, count);
    int *ranks = WILE_NEW(&chart->arena, int, chart->info.state_count);
    wile_env *env = WILE_NEW(&maker->spare, wile_env, 1);
    unsigned char *brain = WILE_NEW(&maker->spare, unsigned char, chart->info.brain_size);
    unsigned char *scratch = WILE_NEW(&maker->spare, unsigned char, chart->scratch.raised);
    maker->brain = WILE_NEW(&maker->spare, unsigned char, 2 * chart->layout.slots);
    maker->routes = WILE_NEW(&maker->spare, planned_route, chart->info.transition_count);
    if (chart->arena.failed || maker->spare.failed)
        return;
    rank_leaves(maker, ranks, 0, 0, 1);
    *plans = (wile__plans){table,
                           ranks,
                           count,
                           columns,
                           chart->layout.plain_timers || chart->layout.every_timers,
                           chart->scratch.size <= WILE_TUNED_SCRATCH,
                           {0}};
    for (int id = 0; id < WILE_DIRECT_IDS; id++)
        plans->direct[id] = wile_find_event(chart, id);
    wile__step_begin(&maker->step, env, chart, NULL, brain, scratch);
    maker->step.tap = &maker->tap;
    for (; maker->plan < count && maker->entries <= MAX_ENTRIES && !chart->arena.failed &&
           !maker->spare.failed;
         maker->plan++)
        make_plan(maker, &table[maker->plan]);
    chart->plans = maker->entries <= MAX_ENTRIES ? plans : NULL;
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
    planner maker = {.tap = {.on_op = record_op},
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
