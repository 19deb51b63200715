/* Makes a plan for each leaf. decision.c turns its transitions into checks, and route.c records
 * what each of them does. Here are the lists of what its states do on every tick. */
#include "tuned/planner.h"

#include "engine/timers.h"

#include <limits.h>

/* These keep the time and memory that plans take about linear in the size of a chart. */
enum { MOST_PAIRS = 64 };
enum { LEAST_ROOM = 1 << 18, ROOM_PER_ITEM = 32, MOST_CELLS = 1 << 18, MOST_WORK = 1 << 24 };

static const wile__update no_updates[2];

void *wile__new_table(wile__planner *maker, int count, size_t size)
{
    maker->room -= count;
    return wile__arena_take(maker->arena, (size_t)count, size);
}

/* The states that belong to a leaf's plan, outermost first. */
typedef struct own_states {
    int items[WILE_MAX_DEPTH + 2];
    int count;
    int transitions, updates; /* no fewer than they have */
} own_states;

static void list_own_states(const wile_chart *chart, int leaf, own_states *own)
{
    *own = (own_states){.count = 0};
    for (int index = 0;; index = wile__child_toward(chart, index, leaf)) {
        const wile__state *state = &chart->states[index];
        if (state->slot == chart->states[leaf].slot) {
            own->items[own->count++] = index;
            own->transitions += state->info.transitions.count;
            own->updates += state->info.update.count + (state->pause >= 0 || state->freeze >= 0);
        }
        if (index == leaf)
            return;
    }
}

/* Returns the end of what it has added. */
static wile__update *add_updates(wile__planner *maker, int index, wile__update *next)
{
    const wile_chart *chart = maker->chart;
    const wile__state *state = &chart->states[index];
    wile_span block = state->info.update;
    if (state->pause >= 0)
        *next++ =
            (wile__update){.pause = wile__make_condition(maker, state->pause), .state = index};
    else if (state->freeze >= 0)
        *next++ = (wile__update){.pause = &wile__nothing_fires, .state = index};
    if (!wile__only_calls(maker, block)) {
        wile__op op = wile__block_op(maker, block);
        *next++ = (wile__update){.run = op.run, .argument = op.argument, .state = index};
        return next;
    }
    for (int i = block.first; i < block.first + block.count; i++) {
        const wile__action *action = &chart->actions[i];
        *next++ = (wile__update){.run = action->function,
                                 .argument = action->info.argument,
                                 .callee = &action->use.callee,
                                 .batch = action->batch,
                                 .state = index};
    }
    return next;
}

static void plan_updates(wile__planner *maker, const own_states *own, wile__plan *plan)
{
    wile__update *updates = wile__new_table(maker, own->updates + 2, sizeof *updates);
    if (!updates)
        return;
    wile__update *end = updates;
    for (int i = 0; i < own->count; i++)
        end = add_updates(maker, own->items[i], end);
    for (const wile__update *update = updates; update < end; update++)
        plan->leaf.traits |= update->run ? 0U : WILE_PLAN_GATED;
    plan->updates = updates;
    plan->first_runs[0] = updates[0].run;
    plan->first_runs[1] = updates[1].run;
    plan->update_count = (int)(end - updates);
}

static void plan_freezes(wile__planner *maker, const own_states *own, wile__plan *plan)
{
    wile__condition *freezes = wile__new_table(maker, own->count, sizeof *freezes);
    for (int i = 0; freezes && i < own->count; i++) {
        int root = maker->chart->states[own->items[i]].freeze;
        if (root >= 0)
            freezes[plan->freeze_count++] =
                (wile__condition){wile__make_condition(maker, root), own->items[i]};
    }
    plan->freezes = freezes;
    plan->leaf.traits |= plan->freeze_count ? WILE_PLAN_FREEZES : 0U;
}

static void plan_holds(wile__planner *maker, const own_states *own, wile__plan *plan)
{
    const wile_chart *chart = maker->chart;
    wile__condition *holds = wile__new_table(maker, own->transitions, sizeof *holds);
    for (int i = 0; holds && i < own->count; i++) {
        wile_span span = chart->states[own->items[i]].info.transitions;
        for (int index = span.first; index < span.first + span.count; index++)
            if (chart->transitions[index].timers[WILE_TIMER_HELD] >= 0)
                holds[plan->hold_count++] = (wile__condition){
                    wile__make_condition(maker, chart->transitions[index].guard), index};
    }
    plan->holds = holds;
    plan->leaf.traits |= plan->hold_count ? WILE_PLAN_HOLDS : 0U;
}

static void plan_deadlines(wile__planner *maker, const own_states *own, wile__plan *plan)
{
    const wile_chart *chart = maker->chart;
    wile__deadline *deadlines = wile__new_table(maker, own->transitions, sizeof *deadlines);
    for (int i = 0; deadlines && i < own->count; i++) {
        wile_span span = chart->states[own->items[i]].info.transitions;
        for (int index = span.first; index < span.first + span.count; index++) {
            const wile__transition *transition = &chart->transitions[index];
            if (!transition->info.at_deadline)
                continue;
            int cell = wile__deadline_cell(transition);
            bool is_certain = wile__is_certain_deadline(transition);
            deadlines[plan->leaf.deadline_count++] =
                (wile__deadline){cell, index, is_certain, -1, wile__route_of(maker, index)};
            size_t position = ((size_t)cell - chart->layout.timers) / 8;
            plan->leaf.deadline_bits |= (uint64_t)1
                                        << (position < WILE_LAST_BIT ? position : WILE_LAST_BIT);
            if (maker->plans->runner.clocks.deadlines <= position)
                maker->plans->runner.clocks.deadlines = position + 1;
        }
    }
    plan->leaf.deadlines = deadlines;
    plan->urgent = wile__make_urgent_checks(maker);
}

static void plan_branches(wile__planner *maker, wile__plan *plan)
{
    wile_span span = maker->chart->states[maker->leaf].info.transitions;
    wile__check *branches = wile__new_table(maker, span.count, sizeof *branches);
    for (int i = 0; branches && i < span.count; i++)
        branches[i] = (wile__check){.kind = WILE_CHECK_FIRE,
                                    .index = span.first + i,
                                    .as.route = wile__route_of(maker, span.first + i)};
    plan->branches = branches;
}

static void plan_events(wile__planner *maker, wile__plan *plan)
{
    int columns = maker->plans->columns;
    const wile__check **checks = WILE_NEW(maker->arena, const wile__check *, columns);
    if (!checks)
        return;
    checks[WILE_ENGINE_COLUMN] = &wile__engine_picks;
    for (int column = WILE_ENGINE_COLUMN + 1; column < columns; column++)
        checks[column] = wile__make_checks(maker, column - WILE_FIRST_EVENT_COLUMN);
    plan->checks = checks;
    if (checks[wile__column_of(maker->plans, WILE_EVENT_NONE)]->kind != WILE_CHECK_END)
        plan->leaf.traits |= WILE_PLAN_EVENTLESS;
}

static void plan_polls(wile__planner *maker, wile__plan *plan)
{
    wile__plans *plans = maker->plans;
    wile__make_box(maker, plan);
    plan->leaf.traits |=
        plan->polls[WILE_OPEN_CHECKS]->kind != WILE_CHECK_END ? WILE_PLAN_OPEN : 0U;
    if (plans->quad_count < plan->quad_count)
        plans->quad_count = plan->quad_count;
    if (plans->timer_count < plan->timer_count)
        plans->timer_count = plan->timer_count;
    maker->all_whole &= plan->quads[0].shape == WILE_QUAD_WHOLE;
}

static void make_plan(wile__planner *maker, wile__plan *plan)
{
    const wile_chart *chart = maker->chart;
    own_states own;
    list_own_states(chart, maker->leaf, &own);
    plan->leaf.traits = 0;
    plan->leaf.slot = chart->states[maker->leaf].slot;
    for (int slot = 0; slot < chart->layout.slots && slot < WILE_MISFIT_SLOTS; slot++)
        plan->leaf.traits |= slot == plan->leaf.slot ? 0 : wile__misfit_bit(slot);
    plan_events(maker, plan);
    plan_updates(maker, &own, plan);
    if (chart->has_freeze)
        plan_freezes(maker, &own, plan);
    if (chart->has_held)
        plan_holds(maker, &own, plan);
    if (chart->has_deadlines)
        plan_deadlines(maker, &own, plan);
    if (wile__branches_compete(&chart->states[maker->leaf]))
        plan_branches(maker, plan);
    plan_polls(maker, plan);
}

/* A plan with nothing to do, in which every event leads to the same check. */
static wile__plan blank_plan(wile__planner *maker, const wile__check *check, unsigned traits)
{
    const wile__check **checks = WILE_NEW(maker->arena, const wile__check *, maker->plans->columns);
    for (int column = 0; checks && column < maker->plans->columns; column++)
        checks[column] = check;
    wile__plan plan = {.leaf = {.traits = traits, .slot = -1},
                       .polls = {check, check},
                       .updates = no_updates,
                       .checks = checks,
                       .urgent = check};
    wile__box_quads(&(wile__bounds){.count = 0}, maker->chart, plan.quads);
    for (int i = 0; i < WILE_WATCHED_TIMERS; i++)
        plan.timers[i] = (wile__watched_timer){INT64_MIN, maker->chart->layout.timers};
    return plan;
}

static void plan_leaves(wile__planner *maker, wile__plan *table)
{
    const wile_chart *chart = maker->chart;
    const wile__plan unfit = blank_plan(maker, &wile__engine_picks, WILE_PLAN_UNFIT);
    /* With no regions the only slot is never empty, unless the agent has not been started. */
    table[0] = chart->layout.slots > 1
                   ? blank_plan(maker, &wile__nothing_fires, wile__misfit_bit(0))
                   : unfit;
    for (maker->leaf = 1; maker->leaf < chart->info.state_count; maker->leaf++) {
        const wile__state *state = &chart->states[maker->leaf];
        bool ends = state->info.kind == WILE_KIND_FINAL && !state->info.parent;
        table[maker->leaf] = unfit;
        if (maker->room < 0 || maker->arena->failed || maker->spare.failed)
            return;
        if (wile__is_leaf(state) && !ends)
            make_plan(maker, &table[maker->leaf]);
    }
}

/* ---- Pairs ---- */

/* The leaves in one slot, with the empty second slot as one. */
static int count_leaves_in(const wile_chart *chart, int slot)
{
    int count = slot;
    for (int i = 1; i < chart->info.state_count; i++)
        count += wile__is_leaf(&chart->states[i]) && chart->states[i].slot == slot;
    return count;
}

/* 0 unless there are few, and a tick has only polls and updates. */
static int count_pairs(const wile__planner *maker)
{
    const wile_chart *chart = maker->chart;
    bool suits = WILE_FOR_SPEED && maker->purpose == WILE_TO_FOLLOW && chart->layout.slots == 2 &&
                 chart->info.state_count <= MOST_PAIRS && !chart->has_eventless &&
                 !chart->has_held && !chart->has_freeze;
    for (int i = 0; suits && i < chart->info.state_count; i++)
        suits = chart->states[i].pause < 0;
    int count = suits ? count_leaves_in(chart, 0) * count_leaves_in(chart, 1) : 0;
    return count <= MOST_PAIRS ? count : 0;
}

static void plan_pair(wile__planner *maker, wile__plan *pair, int first, int second)
{
    const wile__plan *a = &maker->plans->by_state[first];
    const wile__plan *b = &maker->plans->by_state[second];
    *pair = maker->plans->by_state[0];
    pair->leaf = (wile__leaf){.slot = 0};
    pair->pair[0] = (uint16_t)first;
    pair->pair[1] = (uint16_t)second;
    pair->update_count = a->update_count + b->update_count;
    wile__update *updates = wile__new_table(maker, pair->update_count + 2, sizeof *updates);
    if (!updates)
        return;
    memcpy(updates, a->updates, (size_t)a->update_count * sizeof *updates);
    memcpy(updates + a->update_count, b->updates, (size_t)b->update_count * sizeof *updates);
    pair->updates = updates;
    pair->first_runs[0] = updates[0].run;
    pair->first_runs[1] = updates[1].run;
    plan_polls(maker, pair);
}

/* They make a table, with a row for each leaf of the first slot. */
static void plan_pairs(wile__planner *maker, wile__plan *table)
{
    const int states = maker->chart->info.state_count;
    const unsigned row_length = (unsigned)count_leaves_in(maker->chart, 1);
    unsigned rows = 0;
    unsigned columns = 1;
    for (int leaf = 1; leaf < states; leaf++)
        if (table[leaf].leaf.slot >= 0)
            table[leaf].pair_part =
                table[leaf].leaf.slot ? columns++ : (unsigned)states + row_length * rows++;
    for (int first = 1; first < states; first++)
        for (int second = 0; table[first].leaf.slot == 0 && second < states; second++)
            if (!second || table[second].leaf.slot == 1)
                plan_pair(maker, &table[table[first].pair_part + table[second].pair_part], first,
                          second);
    maker->plans->has_pairs = true;
}

/* ---- The whole ---- */

static void describe_chart(const wile_chart *chart, wile__plans *plans)
{
    const wile__layout *layout = &chart->layout;
    plans->settles = chart->has_eventless || layout->kept.capacity;
    plans->has_time = layout->plain_timers || layout->every_timers || layout->delayed.capacity;
    plans->is_direct = chart->brain_offset >= 0 && !chart->has_world_fields &&
                       chart->scratch.size <= WILE_TUNED_SCRATCH &&
                       chart->scratch.full_queues <= WILE_SMALL_QUEUES;
    unsigned state_count = (unsigned)chart->info.state_count;
    plans->runner.leaves = (wile__leaves){&plans->by_state->leaf, sizeof(wile__plan), state_count};
    plans->runner.clocks =
        (wile__clocks){.timers = layout->timers,
                       .plain = (size_t)layout->plain_timers,
                       .every = (size_t)layout->every_timers,
                       .delayed = layout->delayed.capacity ? layout->delayed.offset : 0};
    for (int id = 0; id < WILE_DIRECT_IDS; id++) {
        int event = wile_find_event(chart, id);
        if (event >= 0 && event < INT16_MAX && !chart->events[event].info.payload_size)
            plans->signals[id] = (uint16_t)wile__column_of(plans, event);
    }
}

static wile__plans *make_all_plans(wile__planner *maker, int columns)
{
    const wile_chart *chart = maker->chart;
    int pairs = count_pairs(maker);
    size_t size =
        sizeof(wile__plans) + (size_t)(chart->info.state_count + pairs) * sizeof(wile__plan);
    wile__plans *plans = maker->plans = wile__arena_take(maker->arena, 1, size);
    int *block_lengths = WILE_NEW(maker->arena, int, chart->info.action_count);
    wile_env *env = WILE_NEW(&maker->spare, wile_env, 1);
    unsigned char *brain = WILE_NEW(&maker->spare, unsigned char, chart->info.brain_size);
    unsigned char *scratch = WILE_NEW(&maker->spare, unsigned char, chart->scratch.size);
    maker->routes = WILE_NEW(&maker->spare, wile__route, chart->info.transition_count);
    if (maker->arena->failed || maker->spare.failed)
        return NULL;
    plans->block_lengths = block_lengths;
    plans->columns = columns;
    plans->plan_count = chart->info.state_count + pairs;
    describe_chart(chart, plans);
    wile__step_begin(&maker->step, env, chart, NULL, brain, scratch);
    maker->step.tap = &maker->tap;
    plan_leaves(maker, plans->by_state);
    if (pairs && maker->room >= 0 && !maker->arena->failed && !maker->spare.failed)
        plan_pairs(maker, plans->by_state);
    plans->is_timeless = !plans->has_time && plans->quad_count <= 1 && maker->all_whole &&
                         chart->info.agent_size >= sizeof plans->by_state->quads->offset;
    return maker->room >= 0 && !maker->arena->failed && !maker->spare.failed ? plans : NULL;
}

/* The states and transitions that all the leaves together look through for one event. */
static int64_t search_length(const wile_chart *chart)
{
    int64_t length = 1;
    for (int leaf = 0; leaf < chart->info.state_count; leaf++)
        for (int state = leaf; state >= 0; state = chart->states[state].info.parent)
            length += 1 + chart->states[state].tried.count;
    return length;
}

static int lowest_deadline_priority(const wile_chart *chart)
{
    int lowest = INT_MAX;
    for (int i = 0; i < chart->info.transition_count; i++) {
        const wile_transition_info *info = &chart->transitions[i].info;
        lowest = info->at_deadline && info->priority < lowest ? info->priority : lowest;
    }
    return lowest;
}

wile__plans *wile__make_plans(const wile_chart *chart, wile__arena *arena, wile__purpose purpose)
{
    const wile_chart_info *info = &chart->info;
    long items = (long)info->state_count + info->transition_count + info->action_count;
    wile__planner maker = {.tap = {.on_op = wile__record_op, .on_block = wile__record_block},
                           .chart = chart,
                           .purpose = purpose,
                           .arena = arena,
                           .spare = {.allocator = arena->allocator},
                           .lowest_deadline = lowest_deadline_priority(chart),
                           .all_whole = true,
                           .room = LEAST_ROOM + ROOM_PER_ITEM * items};
    int64_t most_columns = MOST_WORK / search_length(chart);
    if (!info->runnable || most_columns < WILE_FIRST_EVENT_COLUMN)
        return NULL;
    if (most_columns > MOST_CELLS / info->state_count)
        most_columns = MOST_CELLS / info->state_count;
    int64_t columns = WILE_FIRST_EVENT_COLUMN + (int64_t)info->event_count;
    wile__plans *plans =
        make_all_plans(&maker, (int)(columns < most_columns ? columns : most_columns));
    arena->failed |= maker.spare.failed;
    wile__arena_free(&maker.spare);
    return plans;
}
