/* The passes of the validator, file by file. Each file calls only those listed before it. */
#ifndef WILE_PASSES_H
#define WILE_PASSES_H

#include "chart/context.h"

/* placement.c */
void wile__check_placement(wile__compiler *compiler);

/* action_text.c: rewrites a row as the action that a text spells, and keeps its place. A send's
 * delay goes in *delay. Returns false if the text is no action. */
bool wile__read_action(wile__arena *arena, const char *text, wile_row *row, const char **delay);

/* parts.c: returns false if the chart cannot be made whole. */
bool wile__expand_parts(wile__compiler *compiler);

/* tree.c */
void wile__compile_tree(wile__compiler *compiler);
/* The state that a row refers to, or -1 after complaining. */
int wile__compile_reference(wile__compiler *compiler, const wile_row *row, int scope);
int wile__implicit_history(const wile_chart *chart, int state, bool deep);

/* labels.c */
void wile__compile_labels(wile__compiler *compiler);
const char *wile__transition_label(wile__compiler *compiler, const wile_transition_info *info);

/* bindings.c */
void wile__compile_bindings(wile__compiler *compiler);
/* Whether a row's text can stand in an expression. If not, complains that it cannot name a `what`.
 */
bool wile__check_name(wile__compiler *compiler, const wile_row *row, const char *what,
                      wile__severity severity);
/* The row of this kind that binds a name to a function, or NULL. */
const wile_row *wile__binding(const wile__compiler *compiler, wile_row_kind kind, const char *name);
void wile__explain_unbound(const wile__compiler *compiler, wile_row_kind kind, const char *name,
                           wile__text *problem);

/* variables.c */
void wile__declare_variables(wile__compiler *compiler);
/* The field or variable that a name means in a scope, or -1. */
int wile__visible_variable(const wile__compiler *compiler, wile__scope scope, const char *name);
void wile__explain_unknown_value(const wile__compiler *compiler, wile__scope scope,
                                 const char *name, wile__text *problem);

/* constants.c. An enum is known by the address of its name; NULL means none. */
void wile__declare_constants(wile__compiler *compiler);
const char *wile__find_enum(const wile__compiler *compiler, const char *name);
const char *wile__enum_of_member(const wile__compiler *compiler, const char *member);
/* "damage" for "event.damage", and NULL for a name of another form. */
const char *wile__payload_member_of(const char *name);

/* signatures.c */
void wile__declare_signatures(wile__compiler *compiler);
void wile__check_use(wile__compiler *compiler, const wile_row *row, const wile__use *use);
void wile__check_payload_needs(wile__compiler *compiler);

/* events.c. A row's event may be WILE_EVENT_TICK, WILE_EVENT_UNNAMED for "*", or WILE_EVENT_NONE
 * after a complaint. */
void wile__declare_events(wile__compiler *compiler);
/* `outcome` may be NULL. One state's outcomes must be declared one after another. */
void wile__declare_completion(wile__compiler *compiler, int state, const char *outcome);
/* The state that a name such as "done.state.Combo" speaks of, or 0. */
int wile__completed_state(const wile__compiler *compiler, const char *name);
int wile__compile_event(wile__compiler *compiler, const wile_row *row);
bool wile__payload_exists(const wile__compiler *compiler, const char *name, wile__text *problem);
void wile__finish_events(wile__compiler *compiler);

/* completion.c */
void wile__declare_endings(wile__compiler *compiler);

/* expressions.c */
void wile__evaluate_constants(wile__compiler *compiler);
/* Returns a root node, which is WILE_OP_UNKNOWN after a complaint. */
int wile__compile_expression(wile__compiler *compiler, const wile_row *row, const char *text);
/* The same, but -1 and no complaint if it cannot run. */
int wile__try_expression(wile__compiler *compiler, const wile_row *row, const char *text);
/* Gives arguments to a use that has its name. `binding` may be NULL. */
void wile__compile_arguments(wile__compiler *compiler, const wile_row *row, const char *text,
                             const wile_row *binding, wile__use *use);

/* guards.c: adds a WHEN or IF row to a transition's guard. */
void wile__compile_guard(wile__compiler *compiler, const wile_row *row,
                         wile__transition *transition);

/* durations.c */
typedef struct wile__duration {
    wile_time time;   /* 0 if it is computed */
    int root;         /* the expression that computes it, or -1 */
    const char *text; /* if it was more than a number and a unit */
} wile__duration;

/* From `text`, or if that is NULL, from `time`. */
wile__duration wile__compile_duration(wile__compiler *compiler, const wile_row *row,
                                      const char *text, int64_t time);

/* actions.c. Each appends actions to a span, which must be the last. */
void wile__compile_actions(wile__compiler *compiler, const wile__node *block, wile_span *span);
void wile__add_finish(wile__compiler *compiler, int state, const char *outcome, wile_span *span);

/* targets.c */
wile_list wile__compile_targets(wile__compiler *compiler, const wile__node *block, int scope);

/* transitions.c */
void wile__compile_transitions(wile__compiler *compiler, const wile__node *node);

/* states.c */
void wile__compile_state(wile__compiler *compiler);

/* properties.c */
void wile__compile_properties(wile__compiler *compiler);

/* brain_layout.c */
void wile__compile_layout(wile__compiler *compiler);

#endif
