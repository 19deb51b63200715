/* What the files of the generator share. A feature that is off never rolls the dice, so a seed
 * gives the same chart however many features are added. */
#ifndef RANDOM_GENERATOR_H
#define RANDOM_GENERATOR_H

#include "random_chart.h"

static inline bool sometimes(random_chart *chart, unsigned feature, int odds)
{
    return chart->features & feature && random_one_in(&chart->dice, odds);
}

/* random_expr.c */
const random_expr *random_expr_node(random_chart *chart, random_expr node);
const random_expr *random_expr_literal(random_chart *chart, const char *text, double value);
const random_expr *random_expr_constant(random_chart *chart, const char *text, double value);
const random_expr *random_expr_string(random_chart *chart, int index);
const random_expr *random_expr_number(random_chart *chart, int depth);
const random_expr *random_expr_condition(random_chart *chart, int depth);
const random_expr *random_expr_text(random_chart *chart, int depth);
/* Seconds from a field, which may be negative; and any duration. */
const random_expr *random_expr_seconds(random_chart *chart);
const random_expr *random_expr_duration(random_chart *chart, int depth);
/* Something that can be assigned. */
const random_expr *random_expr_target(random_chart *chart);
/* A node whose operands are up to three arguments. */
const random_expr *random_expr_arguments(random_chart *chart);

/* random_actions.c. `calls` is the feature that allows random_functions here. */
wile_time random_pick_duration(random_chart *chart);
const random_action *random_pick_actions(random_chart *chart, unsigned calls,
                                         const random_action *rest);
/* One that can be an argument: never NULL, and no conditional. */
const random_action *random_pick_plain_action(random_chart *chart);
random_action *random_new_action(random_chart *chart, wile_action_kind kind);
random_action *random_pick_ending(random_chart *chart);

/* random_transitions.c */
int random_count_inside(const random_chart *chart, int state);
random_targets random_pick_targets(random_chart *chart, int scope);
void random_add_transition(random_chart *chart, int source);
void random_add_ending(random_chart *chart, int source);
void random_add_branches(random_chart *chart, int source);
void random_continue_sequence(random_chart *chart, int source);

/* random_parts.c */
void random_move_to_copy(random_chart *chart, int copy);
void random_begin_copy(random_chart *chart, int part, int state);
void random_pick_arguments(random_chart *chart, int copy);
/* The copy that an event of this name is private to, where the generator is writing; or 0. */
int random_owner_of(const random_chart *chart, const char *event);

/* random_text.c. The texts last as long as the model, and are as `copy` would write them. */
const char *random_reference_to(const random_chart *chart, int copy, int state);
const char *random_spell(random_chart *chart, int copy, const random_expr *expr);
const char *random_spell_operands(random_chart *chart, int copy, const random_expr *expr);
const char *random_spell_arguments(random_chart *chart, const random_copy *copy);
const char *random_spell_path(random_chart *chart, int state, const char *child);
const char *random_function_name(const random_action *action);
const char *random_event_name(const random_action *action);
extern const char *const random_send_ids[3];
extern const char random_parameters[];

#endif
