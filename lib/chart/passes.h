/* The passes of the validator, file by file. Each file calls only those listed before it. */
#ifndef WILE_PASSES_H
#define WILE_PASSES_H

#include "chart/context.h"

/* placement.c */
void wile__check_placement(wile__compiler *compiler);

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
/* The row that binds a name to a function, or NULL. */
const wile_row *wile__binding(const wile__compiler *compiler, wile_row_kind kind, const char *name);
void wile__explain_unbound(const wile__compiler *compiler, wile_row_kind kind, const char *name,
                           wile__text *problem);
int wile__compile_variable(const wile__compiler *compiler, const char *name, wile__text *problem);

/* events.c. A row's event may be WILE_EVENT_TICK, WILE_EVENT_UNNAMED for "*", or WILE_EVENT_NONE
 * after a complaint. */
void wile__declare_events(wile__compiler *compiler);
int wile__compile_event(wile__compiler *compiler, const wile_row *row);
bool wile__payload_exists(const wile__compiler *compiler, const char *name, wile__text *problem);
void wile__finish_events(wile__compiler *compiler);

/* expressions.c. Each returns a root node, which is WILE_OP_UNKNOWN after a complaint. */
int wile__compile_expression(wile__compiler *compiler, const wile_row *row, const char *text);
/* Adds a WHEN or IF row to a transition's guard. */
void wile__compile_guard(wile__compiler *compiler, const wile_row *row,
                         wile__transition *transition);
/* As wile__compile_expression, but -1 and no complaint if it cannot run. */
int wile__try_expression(wile__compiler *compiler, const char *text);

/* actions.c: appends the actions among a node's children to the span, which must be the last. */
void wile__compile_actions(wile__compiler *compiler, const wile__node *block, wile_span *span);
void wile__compile_action(wile__compiler *compiler, const wile__node *node, wile_span *span);
wile_time wile__compile_duration(wile__compiler *compiler, const wile_row *row, int64_t duration);

/* transitions.c */
void wile__compile_transitions(wile__compiler *compiler, const wile__node *node);
wile_list wile__compile_targets(wile__compiler *compiler, const wile__node *block, int scope);

/* states.c */
void wile__compile_state(wile__compiler *compiler);

/* brain_layout.c */
void wile__compile_layout(wile__compiler *compiler);

#endif
