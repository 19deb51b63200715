/* Grows a tree of states, then gives it transitions and actions. */
#include "random_generator.h"

#include <stdio.h>
#include <stdlib.h>

/* Past this many, only the blocks that are open get their last children and histories. */
enum { ENOUGH_STATES = RANDOM_MAX_STATES - 26 };

bool random_is_inside(const random_chart *chart, int state, int ancestor)
{
    while (state > ancestor)
        if ((state = chart->states[state].parent) == ancestor)
            return true;
    return false;
}

bool random_is_history(const random_chart *chart, int state)
{
    return chart->states[state].kind >= WILE_KIND_HISTORY;
}

/* ---- The tree ---- */

/* A part refers to its states by paths that start within it, so no other may have their names. */
static void name_state(random_chart *chart, int index, int position)
{
    random_state *state = &chart->states[index];
    const random_copy *copy = &chart->copies[chart->copy];
    char letter = "SSPFCHH"[state->kind];
    unsigned char number = (unsigned char)(chart->features & RANDOM_TWINS ? position : index);
    bool may_fail = state->kind == WILE_KIND_FINAL && position == 1 &&
                    (!chart->copy || (copy->part && state->parent == copy->state));
    if (may_fail && sometimes(chart, RANDOM_OUTCOMES, 2))
        (void)snprintf(state->name, sizeof state->name, "Failed");
    else if (chart->copy)
        (void)snprintf(state->name, sizeof state->name, "%c%c%d", letter, 'a' + copy->part,
                       (unsigned char)copy->state_count);
    else
        (void)snprintf(state->name, sizeof state->name, "%c%d", letter, number);
    random_state above = chart->states[state->parent];
    random_state own = *state;
    (void)snprintf(state->path, sizeof state->path, "%.54s/%s", above.path, own.name);
}

static int add_state(random_chart *chart, wile_state_kind kind, int parent, int position)
{
    int index = chart->state_count++;
    chart->states[index] = (random_state){.kind = kind, .parent = parent, .copy = chart->copy};
    chart->copies[chart->copy].state_count++;
    name_state(chart, index, position);
    return index;
}

static wile_state_kind pick_kind(random_chart *chart, int parent, int position, int room)
{
    bool region = chart->states[parent].kind == WILE_KIND_PARALLEL;
    if (!region && position > 0 && sometimes(chart, RANDOM_FINALS, parent ? 3 : 10))
        return WILE_KIND_FINAL;
    if (!region && position > 0 && sometimes(chart, RANDOM_CHOICES, 5))
        return WILE_KIND_CHOICE;
    if (room > 0 && sometimes(chart, RANDOM_REGIONS, region ? 8 : 3))
        return WILE_KIND_PARALLEL;
    if (room > 0 && random_below(&chart->dice, 6) < (region ? 5 : 3))
        return WILE_KIND_COMPOUND;
    return WILE_KIND_LEAF;
}

static void declare_variables(random_chart *chart, int state)
{
    for (int i = 0; i < RANDOM_VARIABLE_COUNT; i++)
        if (sometimes(chart, RANDOM_STATE_VARIABLES, 4))
            chart->variables[chart->variable_count++] =
                (random_variable){state, chart->copy, chart->variables[i].name, NULL};
}

/* Without exact time, wile_finish is refused in a state that a final state can complete. */
static void pick_ending(random_chart *chart, random_state *state, int odds)
{
    static const char *const outcomes[] = {NULL, NULL, "Won", "Failed"};
    state->is_sequence = state->kind == WILE_KIND_COMPOUND && sometimes(chart, RANDOM_OUTCOMES, 3);
    if (!sometimes(chart, RANDOM_OUTCOMES, odds))
        return;
    bool may_be_task = state->kind == WILE_KIND_LEAF || chart->features & RANDOM_EXACT_TIME;
    bool is_task = may_be_task && random_one_in(&chart->dice, 2);
    state->ending = is_task ? RANDOM_BY_CALLBACK : RANDOM_BY_ACTION;
    state->outcome = is_task ? NULL : RANDOM_PICK(&chart->dice, outcomes);
}

static void grow(random_chart *chart, int parent, int depth, int size);

static void add_mount(random_chart *chart, int parent, int position, int part)
{
    static const wile_state_kind kinds[] = {WILE_KIND_LEAF, WILE_KIND_COMPOUND, WILE_KIND_COMPOUND,
                                            WILE_KIND_COMPOUND, WILE_KIND_PARALLEL};
    int outer = chart->copy;
    int index = add_state(chart, WILE_KIND_COMPOUND, parent, position);
    random_state *state = &chart->states[index];
    declare_variables(chart, index);
    random_begin_copy(chart, part, index);
    state->kind = RANDOM_PICK(&chart->dice, kinds);
    pick_ending(chart, state, 2);
    declare_variables(chart, index);
    if (state->kind != WILE_KIND_LEAF)
        grow(chart, index, 3, random_below(&chart->dice, 3));
    random_move_to_copy(chart, outer);
}

/* Which part a new child mounts, or -1. Only the first part mounts others. */
static int pick_part(random_chart *chart, int parent)
{
    const random_copy *copy = &chart->copies[chart->copy];
    if ((chart->copy && (copy->part || parent != copy->state)) ||
        !sometimes(chart, RANDOM_PARTS, 3))
        return -1;
    if (chart->copy)
        return 1 + random_below(&chart->dice, RANDOM_PART_COUNT - 1);
    int part = random_below(&chart->dice, 2);
    return chart->state_count + chart->part_sizes[part] <= ENOUGH_STATES ? part : -1;
}

static void add_child(random_chart *chart, int parent, int position, int depth, int size)
{
    bool is_full = depth >= 4 || (!chart->copy && chart->state_count >= ENOUGH_STATES);
    int room = is_full ? 0 : size - chart->copies[chart->copy].state_count;
    wile_state_kind kind = pick_kind(chart, parent, position, room);
    int child = add_state(chart, kind, parent, position);
    if (kind == WILE_KIND_FINAL || kind == WILE_KIND_CHOICE)
        return;
    const random_state *outer = &chart->states[parent];
    bool is_awaited = outer->is_sequence || outer->kind == WILE_KIND_PARALLEL;
    pick_ending(chart, &chart->states[child], is_awaited ? 1 : 4);
    declare_variables(chart, child);
    if (kind != WILE_KIND_LEAF)
        grow(chart, child, depth + 1, size - random_below(&chart->dice, 4));
}

static void grow(random_chart *chart, int parent, int depth, int size)
{
    int children = random_one_in(&chart->dice, 10) ? 1 : 2 + random_below(&chart->dice, 2);
    for (int position = 0; position < children; position++) {
        int part = pick_part(chart, parent);
        if (part >= 0)
            add_mount(chart, parent, position, part);
        else
            add_child(chart, parent, position, depth, size);
    }
    for (int deep = 0; deep < 2; deep++) {
        bool has_name = parent != chart->copies[chart->copy].state;
        bool for_resuming = deep && has_name && sometimes(chart, RANDOM_RESUME, 2);
        if (!for_resuming && !sometimes(chart, RANDOM_HISTORY, parent ? 3 : 8))
            continue;
        wile_state_kind kind = deep ? WILE_KIND_DEEP_HISTORY : WILE_KIND_HISTORY;
        int history = add_state(chart, kind, parent, children + deep);
        chart->states[history].implied =
            for_resuming || (has_name && random_one_in(&chart->dice, 3));
    }
}

/* Measures each part by mounting it once, and takes that copy back. */
static void invent_parts(random_chart *chart)
{
    for (int part = RANDOM_PART_COUNT - 1; part >= 0; part--) {
        chart->part_seeds[part] = random_next(&chart->dice);
        add_mount(chart, 0, 0, part);
        chart->part_sizes[part] = chart->state_count - 1;
        chart->state_count = chart->copy_count = chart->copies[0].state_count = 1;
        chart->variable_count = RANDOM_VARIABLE_COUNT;
    }
}

/* ---- Its contents ---- */

/* A default names a history only if that has a default of its own, so that none goes in a circle.
 */
static void pick_default(random_chart *chart, int index)
{
    random_state *state = &chart->states[index];
    bool history = random_is_history(chart, index);
    int scope = history ? state->parent : index;
    random_targets targets = random_pick_targets(chart, scope);
    for (int i = 0; i < targets.count; i++) {
        const random_state *target = &chart->states[targets.states[i]];
        if (random_is_history(chart, targets.states[i]) && (history || !target->initial.count))
            return;
    }
    state->initial = targets;
    state->on_initial = index ? random_pick_actions(chart, RANDOM_CALLS, NULL) : NULL;
}

static void pick_first_values(random_chart *chart, int state)
{
    for (int i = RANDOM_VARIABLE_COUNT; i < chart->variable_count; i++)
        if (chart->variables[i].state == state && chart->variables[i].copy == chart->copy)
            chart->variables[i].first = random_expr_number(chart, 1);
}

/* These go before any that the state has. */
static void pick_entry_and_exit(random_chart *chart, random_state *state)
{
    state->entry = random_pick_actions(chart, RANDOM_CALLS, state->entry);
    chart->in_exit = true;
    state->exit = random_pick_actions(chart, RANDOM_CALLS, state->exit);
    chart->in_exit = false;
}

static void pick_habits(random_chart *chart, random_state *state)
{
    if (chart->features & RANDOM_UPDATES)
        state->update = random_pick_actions(chart, RANDOM_UPDATES, NULL);
    if (sometimes(chart, RANDOM_PAUSE, 4))
        state->pause = random_expr_condition(chart, 1);
    if (sometimes(chart, RANDOM_DEFER, 4))
        state->defers = random_events[random_below(&chart->dice, RANDOM_EVENTS)].name;
    state->defers_owner = random_owner_of(chart, state->defers);
    if (sometimes(chart, RANDOM_FREEZE, 4))
        state->freeze = random_expr_condition(chart, 1);
}

static void furnish(random_chart *chart, int index)
{
    random_state *state = &chart->states[index];
    pick_first_values(chart, index);
    if (state->kind == WILE_KIND_COMPOUND && sometimes(chart, RANDOM_LOCAL, 3))
        pick_default(chart, index);
    if (state->kind == WILE_KIND_CHOICE) {
        random_add_branches(chart, index);
        return;
    }
    if (index)
        pick_entry_and_exit(chart, state);
    if (state->kind == WILE_KIND_FINAL || (!index && !sometimes(chart, RANDOM_LOCAL, 3)))
        return;
    if (state->ending)
        random_add_ending(chart, index);
    int count = random_below(&chart->dice, 3) + (state->kind == WILE_KIND_LEAF);
    for (; count > 0; count--)
        random_add_transition(chart, index);
    if (index)
        pick_habits(chart, state);
}

/* The state's own rows stand before the `use`. A chart is refused if nothing sends an event that it
 * waits for, so a part sends the longest of its private ones. */
static void furnish_mount(random_chart *chart, int index)
{
    random_state *state = &chart->states[index];
    pick_first_values(chart, index);
    for (int count = random_below(&chart->dice, 3); count > 0; count--)
        random_add_transition(chart, index);
    random_move_to_copy(chart, state->mounts);
    if (chart->copies[chart->copy].has_private_events) {
        random_action *send = random_new_action(chart, WILE_ACTION_SEND);
        send->index = RANDOM_SEE_FOE_NEAR;
        send->owner = chart->copy;
        send->delay = WILE_MS(25);
        send->argument = 1;
        state->entry = send;
    }
    furnish(chart, index);
    random_move_to_copy(chart, state->copy);
    pick_entry_and_exit(chart, state);
}

static random_edit pick_edit(random_chart *chart, const random_state *state)
{
    bool may_have_children = state->kind != WILE_KIND_FINAL && state->kind != WILE_KIND_CHOICE;
    if (may_have_children && random_one_in(&chart->dice, 3))
        return RANDOM_PRUNED;
    return random_one_in(&chart->dice, 2) ? RANDOM_REPLACED : RANDOM_EXTENDED;
}

static void stand_in(random_chart *chart, int state)
{
    random_move_to_copy(chart, chart->states[state].copy);
    chart->state = state;
}

static void furnish_all(random_chart *chart)
{
    for (int copy = 1; copy < chart->copy_count; copy++) {
        stand_in(chart, chart->copies[copy].state);
        random_pick_arguments(chart, copy);
    }
    for (int index = 0; index < chart->state_count; index++) {
        stand_in(chart, index);
        if (random_is_history(chart, index) && !chart->states[index].implied &&
            random_one_in(&chart->dice, 2))
            pick_default(chart, index);
    }
    for (int index = 0; index < chart->state_count; index++) {
        random_state *state = &chart->states[index];
        if (random_is_history(chart, index))
            continue;
        stand_in(chart, index);
        if (state->mounts)
            furnish_mount(chart, index);
        else
            furnish(chart, index);
        if (chart->states[state->parent].is_sequence)
            random_continue_sequence(chart, index);
        if (index && !state->copy && sometimes(chart, RANDOM_VARIANTS, 3))
            state->edit = pick_edit(chart, state);
    }
}

static unsigned pick_features(uint64_t *dice)
{
    uint64_t half = random_next(dice);
    uint64_t other = random_next(dice);
    uint64_t third = random_next(dice);
    const uint64_t mixes[] = {half & other & third, half & other, half, half | other, UINT64_MAX};
    return (unsigned)RANDOM_PICK(dice, mixes) | (half >> 63 ? RANDOM_UPDATES : 0U);
}

random_chart *random_chart_make(uint64_t seed, unsigned allowed)
{
    random_chart *chart = calloc(1, sizeof *chart);
    if (!chart)
        abort();
    chart->dice = seed;
    chart->features =
        pick_features(&chart->dice) & allowed & ((unsigned)RANDOM_COMPOSED | RANDOM_WORLD);
    if (chart->features & (RANDOM_STATE_VARIABLES | RANDOM_PARTS))
        chart->features |= RANDOM_VARIABLES;
    if (chart->features & (RANDOM_EXACT_TIME | RANDOM_RESUME | RANDOM_FREEZE))
        chart->features |= RANDOM_AFTER;
    chart->limits[WILE_LIMIT_QUEUED] = 32;
    chart->limits[WILE_LIMIT_DEFERRED] = 6;
    chart->limits[WILE_LIMIT_DELAYED] = 10;
    chart->limits[WILE_LIMIT_MICROSTEPS] = 24;
    chart->states[chart->state_count++].kind = WILE_KIND_COMPOUND;
    chart->copies[chart->copy_count++].state_count = 1;
    chart->variables[chart->variable_count++].name = "v";
    chart->variables[chart->variable_count++].name = "w";
    if (chart->features & RANDOM_PARTS)
        invent_parts(chart);
    grow(chart, 0, 0, 2 + random_below(&chart->dice, 20));
    furnish_all(chart);
    random_move_to_copy(chart, 0);
    random_outline_write(chart);
    return chart;
}
