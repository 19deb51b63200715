/* Grows a tree of states, then gives it transitions and actions. */
#include "random_chart.h"

#include <stdio.h>
#include <stdlib.h>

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

static bool sometimes(random_chart *chart, unsigned feature, int odds)
{
    return chart->features & feature && random_one_in(&chart->dice, odds);
}

static int add_state(random_chart *chart, wile_state_kind kind, int parent, int position)
{
    int index = chart->state_count++;
    random_state *state = &chart->states[index];
    *state = (random_state){.kind = kind, .parent = parent};
    char letter = "SSPFCHH"[kind];
    unsigned char number = (unsigned char)(chart->features & RANDOM_TWINS ? position : index);
    random_state above = chart->states[parent];
    (void)snprintf(state->name, sizeof state->name, "%c%d", letter, number);
    (void)snprintf(state->path, sizeof state->path, "%.36s/%c%d", above.path, letter, number);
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

static void grow(random_chart *chart, int parent, int depth, int size)
{
    int children = random_one_in(&chart->dice, 10) ? 1 : 2 + random_below(&chart->dice, 2);
    for (int position = 0; position < children; position++) {
        int room = depth < 4 ? size - chart->state_count : 0;
        wile_state_kind kind = pick_kind(chart, parent, position, room);
        int child = add_state(chart, kind, parent, position);
        if (kind == WILE_KIND_COMPOUND || kind == WILE_KIND_PARALLEL)
            grow(chart, child, depth + 1, size - random_below(&chart->dice, 4));
    }
    for (int deep = 0; deep < 2; deep++) {
        if (!sometimes(chart, RANDOM_HISTORY, parent ? 3 : 8))
            continue;
        wile_state_kind kind = deep ? WILE_KIND_DEEP_HISTORY : WILE_KIND_HISTORY;
        int history = add_state(chart, kind, parent, children + deep);
        chart->states[history].implied = parent && random_one_in(&chart->dice, 3);
    }
}

/* Whether two targets lie in different regions. A history stands for its parent. */
static bool orthogonal(const random_chart *chart, int a, int b)
{
    a = random_is_history(chart, a) ? chart->states[a].parent : a;
    b = random_is_history(chart, b) ? chart->states[b].parent : b;
    if (a == b || random_is_inside(chart, a, b) || random_is_inside(chart, b, a))
        return false;
    while (!random_is_inside(chart, b, a))
        a = chart->states[a].parent;
    return chart->states[a].kind == WILE_KIND_PARALLEL;
}

static int any_inside(random_chart *chart, int scope)
{
    int count = 0;
    while (scope + count + 1 < chart->state_count &&
           random_is_inside(chart, scope + count + 1, scope))
        count++;
    return scope + 1 + random_below(&chart->dice, count);
}

static random_targets pick_targets(random_chart *chart, int scope)
{
    random_targets targets = {{any_inside(chart, scope)}, 1};
    int tries = sometimes(chart, RANDOM_REGIONS, 3) ? 5 : 0;
    for (; tries > 0 && targets.count < 3 && !chart->states[targets.states[0]].implied; tries--) {
        int other = any_inside(chart, scope);
        bool fits = !chart->states[other].implied;
        for (int i = 0; i < targets.count; i++)
            fits = fits && orthogonal(chart, other, targets.states[i]);
        if (fits)
            targets.states[targets.count++] = other;
    }
    return targets;
}

static wile_time pick_duration(random_chart *chart)
{
    static const wile_time durations[] = {WILE_MS(10),  WILE_MS(20),     WILE_MS(20),
                                          WILE_MS(30),  WILE_MS(45.5),   WILE_MS(110),
                                          WILE_MS(400), WILE_SECONDS(4), WILE_SECONDS(7)};
    return RANDOM_PICK(&chart->dice, durations);
}

static const random_action *pick_actions(random_chart *chart, unsigned calls, int depth);

static random_action *new_action(random_chart *chart, wile_action_kind kind)
{
    if (chart->action_count == RANDOM_MAX_ACTIONS)
        abort();
    chart->actions[chart->action_count].kind = kind;
    return &chart->actions[chart->action_count++];
}

static random_action *pick_conditional(random_chart *chart, unsigned calls, int depth, bool last)
{
    random_action *action = new_action(chart, WILE_ACTION_IF);
    action->expr = last ? NULL : random_expr_condition(chart, 1);
    action->body = pick_actions(chart, calls, depth + 1);
    if (!last && random_one_in(&chart->dice, 2))
        action->otherwise = pick_conditional(chart, calls, depth, random_one_in(&chart->dice, 2));
    return action;
}

static random_action *pick_message(random_chart *chart)
{
    static const wile_action_kind kinds[] = {WILE_ACTION_RAISE, WILE_ACTION_SEND, WILE_ACTION_SEND,
                                             WILE_ACTION_CANCEL};
    uint64_t *dice = &chart->dice;
    random_action *action = new_action(chart, RANDOM_PICK(dice, kinds));
    action->index = random_below(dice, RANDOM_EVENTS);
    action->argument = random_below(dice, 2) + (action->kind == WILE_ACTION_CANCEL);
    if (action->kind == WILE_ACTION_SEND && !random_one_in(dice, 3)) {
        action->delay = pick_duration(chart) % WILE_SECONDS(1) + WILE_MS(10);
        action->argument = random_below(dice, 3);
    }
    return action;
}

static random_action *pick_action(random_chart *chart, unsigned calls, int depth)
{
    uint64_t *dice = &chart->dice;
    if (sometimes(chart, RANDOM_MESSAGES, 4))
        return pick_message(chart);
    if (depth < 2 && sometimes(chart, RANDOM_VARIABLES, 8))
        return pick_conditional(chart, calls, depth, false);
    if (sometimes(chart, RANDOM_VARIABLES, 4)) {
        random_action *action = new_action(chart, WILE_ACTION_ASSIGN);
        action->index = random_one_in(dice, 2)
                            ? random_below(dice, RANDOM_FIELDS)
                            : RANDOM_FIELDS + random_below(dice, RANDOM_VARIABLE_COUNT);
        action->expr =
            random_one_in(dice, 4) ? random_expr_condition(chart, 1) : random_expr_number(chart, 2);
        return action;
    }
    if (!(chart->features & calls))
        return NULL;
    random_action *action = new_action(chart, WILE_ACTION_CALL);
    bool talks = calls == RANDOM_UPDATES || chart->features & RANDOM_MESSAGES;
    action->index = random_below(dice, talks ? RANDOM_FUNCTIONS : RANDOM_SHOUT);
    action->argument = random_one_in(dice, 4) ? 0 : chart->action_count;
    action->batch = calls == RANDOM_UPDATES && !random_one_in(dice, 3);
    return action;
}

/* `calls` is the feature that allows C functions here. */
static const random_action *pick_actions(random_chart *chart, unsigned calls, int depth)
{
    static const int counts[] = {0, 0, 0, 1, 1, 2};
    const random_action *first = NULL;
    for (int count = RANDOM_PICK(&chart->dice, counts); count > 0; count--) {
        random_action *action = pick_action(chart, calls, depth);
        if (action) {
            action->next = first;
            first = action;
        }
    }
    return first;
}

/* A default names a history only if that has a default of its own, so that none goes in a circle.
 */
static void pick_default(random_chart *chart, int index)
{
    random_state *state = &chart->states[index];
    bool history = random_is_history(chart, index);
    int scope = history ? state->parent : index;
    random_targets targets = pick_targets(chart, scope);
    for (int i = 0; i < targets.count; i++) {
        const random_state *target = &chart->states[targets.states[i]];
        if (random_is_history(chart, targets.states[i]) && (history || !target->initial.count))
            return;
    }
    state->initial = targets;
    state->on_initial = index ? pick_actions(chart, RANDOM_CALLS, 0) : NULL;
}

static const char *pick_event_name(random_chart *chart)
{
    return random_events[random_below(&chart->dice, RANDOM_EVENTS)].name;
}

static bool can_complete(const random_chart *chart, int state)
{
    bool parallel = chart->states[state].kind == WILE_KIND_PARALLEL;
    for (int other = state + 1; state && other < chart->state_count; other++) {
        int parent = chart->states[other].parent;
        if (chart->states[other].kind == WILE_KIND_FINAL &&
            (parallel ? chart->states[parent].parent : parent) == state)
            return true;
    }
    return false;
}

static void pick_trigger(random_chart *chart, random_transition *transition)
{
    static const char *const patterns[] = {"*", "see.foe", "wile.tick", "hit"};
    transition->on_done = can_complete(chart, transition->source) && random_one_in(&chart->dice, 2);
    if (transition->on_done || sometimes(chart, RANDOM_EVENTLESS, 8))
        return;
    if (random_below(&chart->dice, 5) < 2) {
        transition->triggers[0] = "wile.tick";
        return;
    }
    transition->triggers[0] = pick_event_name(chart);
    if (sometimes(chart, RANDOM_MATCHING, 4))
        transition->triggers[1] = RANDOM_PICK(&chart->dice, patterns);
}

static const random_expr *pick_seconds(random_chart *chart)
{
    random_expr field = {.op = RANDOM_NAME, .index = WILE_TYPE_INT8};
    random_expr seconds = {.op = RANDOM_DIVIDE, .left = random_expr_node(chart, field)};
    seconds.right = random_expr_literal(chart, "64", 64);
    return random_expr_node(chart, seconds);
}

static void pick_timing(random_chart *chart, random_transition *transition)
{
    bool polled = transition->triggers[0] && transition->triggers[0][0] == 'w';
    if (polled && sometimes(chart, RANDOM_RHYTHM, 5)) {
        transition->every = pick_duration(chart);
    } else if (!transition->triggers[0] && !transition->on_done) {
        transition->after = -1; /* an eventless transition cannot wait */
    } else if (sometimes(chart, RANDOM_AFTER, polled ? 2 : 6)) {
        transition->after = random_one_in(&chart->dice, 12) ? 0 : pick_duration(chart);
    } else if (sometimes(chart, RANDOM_VARIETY, 8)) {
        transition->after = pick_duration(chart);
        transition->after_longest = transition->after + pick_duration(chart);
    } else if (sometimes(chart, RANDOM_VARIETY, 8)) {
        transition->computed = pick_seconds(chart);
    }
    if (sometimes(chart, RANDOM_RHYTHM, 5))
        transition->cooldown = pick_duration(chart);
    if (polled && transition->guards[0] && sometimes(chart, RANDOM_RHYTHM, 3))
        transition->held = pick_duration(chart) % WILE_MS(70);
}

static random_transition *add_transition(random_chart *chart, int source)
{
    random_transition *transition = &chart->transitions[chart->transition_count++];
    *transition = (random_transition){.source = source,
                                      .after = -1,
                                      .after_longest = -1,
                                      .every = -1,
                                      .cooldown = -1,
                                      .held = -1};
    int scope = chart->states[source].kind == WILE_KIND_COMPOUND && random_one_in(&chart->dice, 3)
                    ? source
                    : chart->states[source].parent;
    while (scope && random_one_in(&chart->dice, 3))
        scope = chart->states[scope].parent;
    transition->targets = pick_targets(chart, scope);
    transition->actions = pick_actions(chart, RANDOM_CALLS, 0);
    return transition;
}

static void add_ordinary_transition(random_chart *chart, int source)
{
    static const int priorities[] = {-1, 1, 1, 2, 100};
    uint64_t *dice = &chart->dice;
    random_transition *transition = add_transition(chart, source);
    pick_trigger(chart, transition);
    bool eventless = !transition->on_done && !transition->triggers[0];
    bool polled = transition->triggers[0] && transition->triggers[0][0] == 'w';
    if (eventless || random_below(dice, 4) < (polled ? 3 : 1))
        transition->guards[0] = random_expr_condition(chart, 2);
    if (eventless || (transition->guards[0] && random_one_in(dice, 6)))
        transition->guards[1] = random_expr_condition(chart, 0);
    if (!eventless && sometimes(chart, RANDOM_LOCAL, 5))
        transition->targets.count = 0;
    transition->local = transition->targets.count && sometimes(chart, RANDOM_LOCAL, 3);
    if (sometimes(chart, RANDOM_PRIORITIES, 2))
        transition->priority = RANDOM_PICK(dice, priorities);
    pick_timing(chart, transition);
}

/* The last branch has no guard, and goes to the first sibling, which is never a choice. */
static void add_branches(random_chart *chart, int source)
{
    uint64_t *dice = &chart->dice;
    int contest = chart->features & RANDOM_VARIETY ? random_below(dice, 3) : 0;
    for (int left = 1 + random_below(dice, 3); left >= 0; left--) {
        random_transition *branch = add_transition(chart, source);
        if (!left)
            branch->targets = (random_targets){{chart->states[source].parent + 1}, 1};
        else if (!contest || random_one_in(dice, 2))
            branch->guards[0] = random_expr_condition(chart, 1);
        if (!contest || random_one_in(dice, left ? 6 : 2))
            continue;
        if (contest == 1)
            branch->score =
                left ? random_expr_number(chart, 1) : random_expr_literal(chart, "1", 1);
        else if (left && random_one_in(dice, 2))
            branch->weight = pick_seconds(chart);
        else
            branch->weight = left % 2 ? random_expr_literal(chart, "0.05", 0.05)
                                      : random_expr_literal(chart, "0.02", 0.02);
    }
}

static void furnish(random_chart *chart, int index)
{
    random_state *state = &chart->states[index];
    if (random_is_history(chart, index))
        return;
    if (state->kind == WILE_KIND_COMPOUND && sometimes(chart, RANDOM_LOCAL, 3))
        pick_default(chart, index);
    if (state->kind == WILE_KIND_CHOICE) {
        add_branches(chart, index);
        return;
    }
    if (index) {
        state->entry = pick_actions(chart, RANDOM_CALLS, 0);
        state->exit = pick_actions(chart, RANDOM_CALLS, 0);
    }
    if (state->kind == WILE_KIND_FINAL || (!index && !sometimes(chart, RANDOM_LOCAL, 3)))
        return;
    int count = random_below(&chart->dice, 3) + (state->kind == WILE_KIND_LEAF);
    for (; count > 0; count--)
        add_ordinary_transition(chart, index);
    if (index && chart->features & RANDOM_UPDATES)
        state->update = pick_actions(chart, RANDOM_UPDATES, 0);
    if (index && sometimes(chart, RANDOM_PAUSE, 4))
        state->pause = random_expr_condition(chart, 1);
    if (index && sometimes(chart, RANDOM_DEFER, 4))
        state->defers = pick_event_name(chart);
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
    chart->features = pick_features(&chart->dice) & allowed & RANDOM_EVERYTHING;
    chart->limits[WILE_LIMIT_QUEUED] = 32;
    chart->limits[WILE_LIMIT_DEFERRED] = 6;
    chart->limits[WILE_LIMIT_DELAYED] = 10;
    chart->limits[WILE_LIMIT_MICROSTEPS] = 24;
    chart->states[chart->state_count++].kind = WILE_KIND_COMPOUND;
    grow(chart, 0, 0, 2 + random_below(&chart->dice, 20));
    for (int state = 0; state < chart->state_count; state++)
        if (random_is_history(chart, state) && !chart->states[state].implied &&
            random_one_in(&chart->dice, 2))
            pick_default(chart, state);
    for (int state = 0; state < chart->state_count; state++)
        furnish(chart, state);
    random_outline_write(chart);
    return chart;
}
