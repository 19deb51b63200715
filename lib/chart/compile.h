/* The one validator: it turns a chart's draft into its tables, reporting every mistake. */
#ifndef WILE_COMPILE_H
#define WILE_COMPILE_H

#include "chart/tables.h"

#include <wile/chart.h>

/* An empty chart with an empty draft, or NULL if memory ran out. */
wile_chart *wile__chart_new(const wile_options *options);
bool wile__compile(wile_chart *chart, const wile_options *options, wile__reporter *reporter);

/* The rest is shared by the passes. Each goes on after a mistake, and after running out of memory
 * leaves the tables safe to abandon. */

typedef struct wile__event_use {
    const wile_row *listener; /* the first row that listens to it */
    const char *type;         /* the name of its payload's type, or NULL */
    int state;
    bool produced; /* by the game, by the chart, or as a longer name */
} wile__event_use;

typedef struct wile__compiler {
    wile_chart *chart;
    const wile_options *options;
    wile__reporter *reporter;
    wile__arena *arena;           /* the chart's */
    wile__arena spare;            /* for what the chart does not keep */
    int rows[WILE_ROW_KIND_ROOM]; /* how many there are of each kind */
    int state;                    /* being compiled, for messages and scope */
    int deferrals;
    bool has_wildcard;
    wile__map bindings; /* (row kind, name) to node */
    wile__map seen;     /* for what must be unique, or is reported once */
    wile__event_use *event_uses;
    const wile_row *agent;
} wile__compiler;

typedef enum wile__severity { WILE_ERROR, WILE_WARNING, WILE_UNSUPPORTED } wile__severity;

void wile__complain(wile__compiler *compiler, wile__severity severity, const wile_row *row,
                    const char *format, ...) WILE_PRINTF(4, 5);

/* Suggestions search whole tables, so only the first mistakes get one. */
static inline bool wile__may_suggest(const wile__compiler *compiler)
{
    return compiler->reporter->errors + compiler->reporter->warnings < 50;
}

static inline bool wile__out_of_memory(const wile__compiler *compiler)
{
    return compiler->arena->failed || compiler->spare.failed;
}

static inline wile_place wile__place_of(const wile_row *row)
{
    return (wile_place){row->file, row->line};
}

static inline const wile__node *wile__state_node(const wile_chart *chart, int state)
{
    return &chart->draft.nodes[chart->names.states[state].node];
}

static inline const wile__node *wile__node_at(const wile_chart *chart, int node)
{
    return node ? &chart->draft.nodes[node] : NULL;
}

/* clang-format off */
#define WILE_EACH_CHILD(chart, child, parent) \
    for (const wile__node *(child) = wile__node_at(chart, (parent)->first); (child); \
         (child) = wile__node_at(chart, (child)->next))
/* clang-format on */

/* The index of a string in a table, to which it is added if new; -1 if memory ran out. */
int wile__intern(wile__compiler *compiler, wile__strings *strings, const char *string);
/* Joins `more` to a string that may be NULL. */
const char *wile__join(wile__compiler *compiler, const char *string, const char *joint,
                       const char *more);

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
/* Whether some event that the game declares has a payload member of this name. */
bool wile__payload_declared(const wile_chart *chart, const char *name);
void wile__finish_events(wile__compiler *compiler);

/* guards.c. Each returns a root node, which is WILE_OP_UNKNOWN after a complaint. */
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

/* layout.c */
void wile__compile_layout(wile__compiler *compiler);

#endif
