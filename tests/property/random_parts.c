/* Copies of parts. A part is only a seed: each copy is generated afresh, with dice of its own that
 * start from that seed. So long as nothing outside a copy sways its dice, all copies come out
 * alike, but for what their names and parameters stand for. The outline then has the first copy as
 * the part, and the library must arrive at the others by expanding it. */
#include "random_generator.h"

#include <string.h>

void random_move_to_copy(random_chart *chart, int copy)
{
    chart->copies[chart->copy].dice = chart->dice;
    chart->dice = chart->copies[copy].dice;
    chart->copy = copy;
}

void random_begin_copy(random_chart *chart, int part, int state)
{
    int copy = chart->states[state].mounts = chart->copy_count++;
    chart->copies[copy] = (random_copy){
        .part = part, .state = state, .outer = chart->copy, .dice = chart->part_seeds[part]};
    random_move_to_copy(chart, copy);
    chart->copies[copy].has_private_events = sometimes(chart, RANDOM_MESSAGES, 2);
}

int random_owner_of(const random_chart *chart, const char *event)
{
    bool is_private =
        chart->copies[chart->copy].has_private_events && event && strncmp(event, "see", 3) == 0;
    return is_private ? chart->copy : 0;
}

static void pick_names(random_chart *chart, random_copy *copy)
{
    const random_copy *outer = &chart->copies[chart->copy];
    copy->passes_names_on = chart->copy && random_one_in(&chart->dice, 2);
    if (copy->passes_names_on) {
        copy->target = outer->target;
        copy->event = outer->event;
        copy->event_owner = outer->event_owner;
        copy->teller = outer->teller;
        return;
    }
    do
        copy->target = random_pick_targets(chart, outer->state).states[0];
    while (chart->states[copy->target].implied);
    copy->event = random_below(&chart->dice, RANDOM_EVENTS);
    copy->event_owner = random_owner_of(chart, random_events[copy->event].name);
    copy->teller = random_one_in(&chart->dice, 2) ? RANDOM_SAY : RANDOM_MUTTER;
}

/* The generator stands at the `use`, so that is where the arguments' names resolve. */
void random_pick_arguments(random_chart *chart, int index)
{
    random_copy *copy = &chart->copies[index];
    const random_expr *values[RANDOM_VALUE_PARAMETERS];
    copy->uses_defaults = random_one_in(&chart->dice, 4);
    values[RANDOM_AMOUNT] = random_expr_number(chart, 1);
    values[RANDOM_SPAN] = copy->uses_defaults ? random_expr_constant(chart, "30ms", 30 / 1000.0)
                                              : random_expr_duration(chart, 1);
    values[RANDOM_WORD] =
        copy->uses_defaults ? random_expr_string(chart, RANDOM_WON) : random_expr_text(chart, 1);
    values[RANDOM_SINK] = random_expr_target(chart);
    for (int i = 0; i < RANDOM_VALUE_PARAMETERS; i++)
        copy->values[i] = random_expr_node(
            chart, (random_expr){.op = RANDOM_PARAMETER, .index = i, .left = values[i]});
    copy->action = random_pick_plain_action(chart);
    pick_names(chart, copy);
}
