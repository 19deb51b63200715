/* Random transitions, for the copy where the generator is writing. */
#include "random_generator.h"

#include <stdlib.h>
#include <string.h>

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

int random_count_inside(const random_chart *chart, int state)
{
    int count = 0;
    while (state + count + 1 < chart->state_count &&
           random_is_inside(chart, state + count + 1, state))
        count++;
    return count;
}

static int any_inside(random_chart *chart, int scope)
{
    return scope + 1 + random_below(&chart->dice, random_count_inside(chart, scope));
}

random_targets random_pick_targets(random_chart *chart, int scope)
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

static bool can_complete(const random_chart *chart, int state)
{
    bool parallel = chart->states[state].kind == WILE_KIND_PARALLEL;
    if (chart->states[state].ending || chart->states[state].is_sequence)
        return true;
    for (int other = state + 1; state && other < chart->state_count; other++) {
        int parent = chart->states[other].parent;
        if (chart->states[other].kind == WILE_KIND_FINAL &&
            (parallel ? chart->states[parent].parent : parent) == state)
            return true;
        if (parallel && parent == state && chart->states[other].ending)
            return true;
    }
    return false;
}

/* One that the state can give, or NULL. */
static const char *pick_outcome(random_chart *chart, int index)
{
    const random_state *state = &chart->states[index];
    if (state->ending == RANDOM_BY_CALLBACK)
        return random_one_in(&chart->dice, 2) ? "Won" : "Failed";
    if (state->is_sequence)
        return "Failed";
    for (int i = index + 1 + random_below(&chart->dice, 3); i < chart->state_count; i++) {
        const random_state *inner = &chart->states[i];
        bool fails = inner->is_sequence || inner->ending == RANDOM_BY_CALLBACK ||
                     (inner->outcome && strcmp(inner->outcome, "Failed") == 0);
        if (inner->parent == index && inner->kind == WILE_KIND_FINAL)
            return inner->name;
        if (inner->parent == index && state->kind == WILE_KIND_PARALLEL && fails)
            return "Failed";
    }
    return state->outcome;
}

static void pick_trigger(random_chart *chart, random_transition *transition)
{
    static const char *const patterns[] = {"*", "see.foe", "wile.tick", "hit"};
    const random_copy *copy = &chart->copies[chart->copy];
    transition->on_done = can_complete(chart, transition->source) && random_one_in(&chart->dice, 2);
    if (transition->on_done && sometimes(chart, RANDOM_OUTCOMES, 2))
        transition->outcome = pick_outcome(chart, transition->source);
    if (transition->on_done || sometimes(chart, RANDOM_EVENTLESS, 8))
        return;
    if (random_below(&chart->dice, 5) < 2 || sometimes(chart, RANDOM_EXACT_TIME, 4)) {
        transition->triggers[0] = "wile.tick";
        transition->is_bare =
            chart->features & ~(unsigned)RANDOM_EVERYTHING && !random_one_in(&chart->dice, 5);
        return;
    }
    transition->triggers[0] = random_events[random_below(&chart->dice, RANDOM_EVENTS)].name;
    if (sometimes(chart, RANDOM_MATCHING, 4))
        transition->triggers[1] = RANDOM_PICK(&chart->dice, patterns);
    for (int i = 0; i < 2; i++)
        transition->owners[i] = random_owner_of(chart, transition->triggers[i]);
    transition->trigger_is_parameter = chart->copy && random_one_in(&chart->dice, 4);
    if (transition->trigger_is_parameter) {
        transition->triggers[0] = random_events[copy->event].name;
        transition->owners[0] = copy->event_owner;
    }
}

static const random_expr *pick_text_for(random_chart *chart, wile_time time)
{
    bool has_text = time >= 0 && sometimes(chart, RANDOM_CONSTANTS | RANDOM_PARTS, 3);
    return has_text ? random_expr_duration(chart, 1) : NULL;
}

static void pick_timing_texts(random_chart *chart, random_transition *transition)
{
    transition->after_text = pick_text_for(chart, transition->after);
    transition->every_text = pick_text_for(chart, transition->every);
    transition->cooldown_text = pick_text_for(chart, transition->cooldown);
    transition->held_text = pick_text_for(chart, transition->held);
    if (transition->after_text && transition->after_longest >= 0) {
        random_expr sum = {.op = RANDOM_ADD, .left = transition->after_text};
        sum.right = random_expr_duration(chart, 0);
        transition->longest_text = random_expr_node(chart, sum);
    }
}

static void pick_timing(random_chart *chart, random_transition *transition)
{
    bool polled = transition->triggers[0] && transition->triggers[0][0] == 'w';
    if (polled && sometimes(chart, RANDOM_RHYTHM, 5)) {
        transition->every = random_pick_duration(chart);
    } else if (!transition->triggers[0] && !transition->on_done) {
        transition->after = -1; /* an eventless transition cannot wait */
    } else if (sometimes(chart, RANDOM_AFTER, polled ? 2 : 6)) {
        transition->after = random_one_in(&chart->dice, 12) ? 0 : random_pick_duration(chart);
    } else if (sometimes(chart, RANDOM_VARIETY, 8)) {
        transition->after = random_pick_duration(chart);
        transition->after_longest = transition->after + random_pick_duration(chart);
    } else if (sometimes(chart, RANDOM_VARIETY, 8)) {
        transition->computed = random_expr_seconds(chart);
    }
    if (sometimes(chart, RANDOM_RHYTHM, 5))
        transition->cooldown = random_pick_duration(chart);
    if (polled && transition->guards[0] && sometimes(chart, RANDOM_RHYTHM, 3))
        transition->held = random_pick_duration(chart) % WILE_MS(70);
    pick_timing_texts(chart, transition);
}

static random_transition *add_blank(random_chart *chart, int source)
{
    if (chart->transition_count == RANDOM_MAX_TRANSITIONS)
        abort();
    random_transition *transition = &chart->transitions[chart->transition_count++];
    *transition = (random_transition){.source = source,
                                      .copy = chart->copy,
                                      .after = -1,
                                      .after_longest = -1,
                                      .every = -1,
                                      .cooldown = -1,
                                      .held = -1};
    return transition;
}

static bool can_resume(const random_chart *chart, const random_targets *targets)
{
    for (int i = 0; i < targets->count; i++) {
        const random_state *target = &chart->states[targets->states[i]];
        if (target->kind != WILE_KIND_LEAF &&
            !(target->implied && target->kind == WILE_KIND_DEEP_HISTORY))
            return false;
    }
    return true;
}

/* A part leaves the state that mounts it only by its parameter. */
static void aim(random_chart *chart, random_transition *transition)
{
    const random_copy *copy = &chart->copies[chart->copy];
    const random_state *source = &chart->states[transition->source];
    bool is_top = transition->source == copy->state;
    if (chart->copy &&
        ((is_top && source->kind == WILE_KIND_LEAF) || random_one_in(&chart->dice, 6))) {
        transition->target_is_parameter = true;
        transition->targets = (random_targets){{copy->target}, 1};
        return;
    }
    bool goes_down = source->kind == WILE_KIND_COMPOUND && random_one_in(&chart->dice, 3);
    int scope = goes_down || is_top ? transition->source : source->parent;
    while (scope != copy->state && random_one_in(&chart->dice, 3))
        scope = chart->states[scope].parent;
    transition->targets = random_pick_targets(chart, scope);
    transition->resumes = can_resume(chart, &transition->targets) &&
                          chart->features & RANDOM_RESUME && !random_one_in(&chart->dice, 3);
}

static random_transition *add_aimed(random_chart *chart, int source)
{
    random_transition *transition = add_blank(chart, source);
    aim(chart, transition);
    transition->actions = random_pick_actions(chart, RANDOM_CALLS, NULL);
    return transition;
}

void random_add_transition(random_chart *chart, int source)
{
    static const int priorities[] = {-1, 1, 1, 2, 100};
    uint64_t *dice = &chart->dice;
    random_transition *transition = add_aimed(chart, source);
    pick_trigger(chart, transition);
    bool eventless = !transition->on_done && !transition->triggers[0];
    bool polled = transition->triggers[0] && transition->triggers[0][0] == 'w';
    int guarded = !polled ? 1 : chart->features & RANDOM_EXACT_TIME ? 2 : 3;
    if (eventless || random_below(dice, 4) < guarded)
        transition->guards[0] = random_expr_condition(chart, 2);
    if (eventless || (transition->guards[0] && random_one_in(dice, 6)))
        transition->guards[1] = random_expr_condition(chart, 0);
    if (!eventless && sometimes(chart, RANDOM_LOCAL, 5))
        transition->targets.count = 0;
    transition->resumes &= transition->targets.count > 0;
    transition->local = transition->targets.count && sometimes(chart, RANDOM_LOCAL, 3);
    if (sometimes(chart, RANDOM_PRIORITIES, 2))
        transition->priority = RANDOM_PICK(dice, priorities);
    pick_timing(chart, transition);
}

/* The last branch has no guard, and goes to the first sibling, which is never a choice. */
void random_add_branches(random_chart *chart, int source)
{
    uint64_t *dice = &chart->dice;
    chart->states[source].no_repeat = sometimes(chart, RANDOM_RESUME, 2);
    int contest = chart->features & RANDOM_VARIETY ? random_below(dice, 3) : 0;
    for (int left = 1 + random_below(dice, 3); left >= 0; left--) {
        random_transition *branch = add_aimed(chart, source);
        if (!left) {
            branch->targets = (random_targets){{chart->states[source].parent + 1}, 1};
            branch->resumes = branch->target_is_parameter = false;
        } else if ((!contest || random_one_in(dice, 2)) &&
                   !(chart->states[source].no_repeat && random_one_in(dice, 2))) {
            branch->guards[0] = random_expr_condition(chart, 1);
        }
        if (!contest || random_one_in(dice, left ? 6 : 2))
            continue;
        if (contest == 1)
            branch->score =
                left ? random_expr_number(chart, 1) : random_expr_literal(chart, "1", 1);
        else if (left && random_one_in(dice, 2))
            branch->weight = random_expr_seconds(chart);
        else
            branch->weight = left % 2 ? random_expr_literal(chart, "0.05", 0.05)
                                      : random_expr_literal(chart, "0.02", 0.02);
    }
}

/* Makes sure that a state with an ending has an action for it. */
void random_add_ending(random_chart *chart, int source)
{
    random_transition *transition = add_blank(chart, source);
    random_action *action = NULL;
    if (chart->states[source].ending == RANDOM_BY_ACTION) {
        action = random_new_action(chart, WILE_ACTION_FINISH);
        action->outcome = chart->states[source].outcome;
    }
    transition->actions = action ? action : random_pick_ending(chart);
    transition->is_bare = random_one_in(&chart->dice, 2);
    transition->triggers[0] = transition->is_bare ? "wile.tick" : "hit";
    if (transition->is_bare)
        transition->after = random_pick_duration(chart) % WILE_MS(70);
}

static random_transition *add_implied(random_chart *chart, int source, int priority)
{
    random_transition *transition = add_blank(chart, source);
    transition->on_done = transition->implied = true;
    transition->priority = priority;
    return transition;
}

static void finish_sequence(random_chart *chart, random_transition *transition, const char *outcome)
{
    random_action *action = random_new_action(chart, WILE_ACTION_FINISH);
    action->state = chart->states[transition->source].parent;
    action->outcome = transition->outcome = outcome;
    transition->actions = action;
}

/* Spells out what a child of a sequence does when it completes, after its own `on done`. */
void random_continue_sequence(random_chart *chart, int source)
{
    int priority = 0;
    for (int i = 0; i < chart->transition_count; i++) {
        const random_transition *own = &chart->transitions[i];
        if (own->source == source && own->on_done && own->priority < priority)
            priority = own->priority;
    }
    finish_sequence(chart, add_implied(chart, source, priority), "Failed");
    random_transition *onwards = add_implied(chart, source, priority);
    int next = source + 1 + random_count_inside(chart, source);
    if (next < chart->state_count && !random_is_history(chart, next) &&
        chart->states[next].parent == chart->states[source].parent)
        onwards->targets = (random_targets){{next}, 1};
    else
        finish_sequence(chart, onwards, NULL);
}
