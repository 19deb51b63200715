/* Random actions, for the state and the copy where the generator is writing. */
#include "random_generator.h"

#include <stdlib.h>

wile_time random_pick_duration(random_chart *chart)
{
    static const wile_time durations[] = {WILE_MS(10),  WILE_MS(20),     WILE_MS(20),
                                          WILE_MS(30),  WILE_MS(45.5),   WILE_MS(110),
                                          WILE_MS(400), WILE_SECONDS(4), WILE_SECONDS(7)};
    return RANDOM_PICK(&chart->dice, durations);
}

static const random_action *pick_actions(random_chart *chart, unsigned calls, int depth,
                                         const random_action *rest);

random_action *random_new_action(random_chart *chart, wile_action_kind kind)
{
    if (chart->action_count == RANDOM_MAX_ACTIONS)
        abort();
    chart->actions[chart->action_count] =
        (random_action){.kind = kind, .state = chart->state, .copy = chart->copy};
    return &chart->actions[chart->action_count++];
}

static random_action *pick_conditional(random_chart *chart, unsigned calls, int depth, bool last)
{
    random_action *action = random_new_action(chart, WILE_ACTION_IF);
    action->expr = last ? NULL : random_expr_condition(chart, 1);
    action->body = pick_actions(chart, calls, depth + 1, NULL);
    if (!last && random_one_in(&chart->dice, 2))
        action->otherwise = pick_conditional(chart, calls, depth, random_one_in(&chart->dice, 2));
    return action;
}

static random_action *pick_message(random_chart *chart)
{
    static const wile_action_kind kinds[] = {WILE_ACTION_RAISE, WILE_ACTION_SEND, WILE_ACTION_SEND,
                                             WILE_ACTION_CANCEL};
    uint64_t *dice = &chart->dice;
    random_action *action = random_new_action(chart, RANDOM_PICK(dice, kinds));
    action->index = random_below(dice, RANDOM_EVENTS);
    action->argument = random_below(dice, 2) + (action->kind == WILE_ACTION_CANCEL);
    if (action->kind == WILE_ACTION_SEND && !random_one_in(dice, 3)) {
        action->delay = random_pick_duration(chart) % WILE_SECONDS(1) + WILE_MS(10);
        action->argument = random_below(dice, 3);
        if (sometimes(chart, RANDOM_CONSTANTS | RANDOM_PARTS, 3))
            action->delay_text = random_expr_duration(chart, 1);
    }
    action->owner = random_owner_of(chart, random_events[action->index].name);
    action->by_name = chart->copy && random_one_in(dice, 4);
    if (action->by_name) {
        action->index = chart->copies[chart->copy].event;
        action->owner = chart->copies[chart->copy].event_owner;
    }
    return action;
}

random_action *random_pick_ending(random_chart *chart)
{
    static const char *const outcomes[] = {NULL, "Won", "Failed"};
    bool may_finish = chart->states[chart->state].ending == RANDOM_BY_ACTION;
    if (may_finish && random_one_in(&chart->dice, 2)) {
        random_action *action = random_new_action(chart, WILE_ACTION_FINISH);
        action->outcome = RANDOM_PICK(&chart->dice, outcomes);
        return action;
    }
    random_action *action = random_new_action(chart, WILE_ACTION_CALL);
    random_expr call = {.op = RANDOM_FITS};
    call.left = random_one_in(&chart->dice, 2) ? random_expr_text(chart, 1) : NULL;
    action->index = RANDOM_QUIT;
    action->call = random_expr_node(chart, call);
    return action;
}

static random_action *pick_telling(random_chart *chart)
{
    random_action *action = random_new_action(chart, WILE_ACTION_CALL);
    if (sometimes(chart, RANDOM_CONSTANTS, 4)) {
        random_expr call = {.op = RANDOM_FITS, .left = random_expr_constant(chart, "Roar", 5)};
        call.right = random_one_in(&chart->dice, 2) ? random_expr_number(chart, 1) : NULL;
        action->index = RANDOM_PLAY;
        action->call = random_expr_node(chart, call);
        return action;
    }
    action->index = random_one_in(&chart->dice, 2) ? RANDOM_SAY : RANDOM_MUTTER;
    action->call = random_expr_arguments(chart);
    action->by_name = chart->copy && random_one_in(&chart->dice, 3);
    if (action->by_name)
        action->index = chart->copies[chart->copy].teller;
    return action;
}

/* The argument may finish a state, which an exit must not. */
static random_action *pick_composed_action(random_chart *chart)
{
    if (chart->copy && !chart->in_exit && random_one_in(&chart->dice, 5)) {
        random_action *action = random_new_action(chart, WILE_ACTION_CALL);
        action->by_parameter = true;
        action->body = chart->copies[chart->copy].action;
        return action;
    }
    if (chart->states[chart->state].ending && !chart->in_exit && random_one_in(&chart->dice, 4))
        return random_pick_ending(chart);
    return sometimes(chart, RANDOM_ARGUMENTS, 3) ? pick_telling(chart) : NULL;
}

static random_action *pick_action(random_chart *chart, unsigned calls, int depth)
{
    uint64_t *dice = &chart->dice;
    random_action *composed = pick_composed_action(chart);
    if (composed)
        return composed;
    if (sometimes(chart, RANDOM_MESSAGES, 4))
        return pick_message(chart);
    if (depth < 2 && sometimes(chart, RANDOM_VARIABLES, 8))
        return pick_conditional(chart, calls, depth, false);
    if (sometimes(chart, RANDOM_VARIABLES, 4) || sometimes(chart, RANDOM_STATE_VARIABLES, 4)) {
        random_action *action = random_new_action(chart, WILE_ACTION_ASSIGN);
        action->target = random_expr_target(chart);
        action->expr =
            random_one_in(dice, 4) ? random_expr_condition(chart, 1) : random_expr_number(chart, 2);
        return action;
    }
    if (!(chart->features & calls))
        return NULL;
    random_action *action = random_new_action(chart, WILE_ACTION_CALL);
    bool talks = calls == RANDOM_UPDATES || chart->features & RANDOM_MESSAGES;
    action->index = random_below(dice, talks ? RANDOM_FUNCTIONS : RANDOM_SHOUT);
    int number = chart->copy ? 1 + random_below(dice, 99) : chart->action_count;
    action->argument = random_one_in(dice, 4) ? 0 : number;
    action->batch = calls == RANDOM_UPDATES && !random_one_in(dice, 3);
    return action;
}

static const random_action *pick_actions(random_chart *chart, unsigned calls, int depth,
                                         const random_action *rest)
{
    static const int counts[] = {0, 0, 0, 1, 1, 2};
    const random_action *first = rest;
    for (int count = RANDOM_PICK(&chart->dice, counts); count > 0; count--) {
        random_action *action = pick_action(chart, calls, depth);
        if (action) {
            action->next = first;
            first = action;
        }
    }
    return first;
}

const random_action *random_pick_actions(random_chart *chart, unsigned calls,
                                         const random_action *rest)
{
    return pick_actions(chart, calls, 0, rest);
}

const random_action *random_pick_plain_action(random_chart *chart)
{
    enum { TOO_DEEP_FOR_A_CONDITIONAL = 2 };
    const random_action *action = pick_action(chart, RANDOM_CALLS, TOO_DEEP_FOR_A_CONDITIONAL);
    return action ? action : pick_telling(chart);
}
