/* What the validator's passes share: the chart being made, and a way to complain about it.
 *
 * A pass goes on after a mistake, so that one run reports them all. After running out of memory it
 * leaves the tables safe to abandon. */
#ifndef WILE_CONTEXT_H
#define WILE_CONTEXT_H

#include "chart/tables.h"

#include <wile/chart.h>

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

#endif
