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
    bool sent;     /* by the chart, under this very name */
} wile__event_use;

/* Where a name is written, which decides what it means. */
typedef struct wile__scope {
    int state;
    int mount; /* the copy of a part, or 0 */
} wile__scope;

/* What a part's parameter stands for in one copy. */
typedef struct wile__parameter {
    const char *name;
    const char *text;  /* the argument or the default */
    const char *word;  /* the same, if it is one name or one string; or NULL */
    wile__node origin; /* where that text stands; its `mount` is the copy whose names it sees */
} wile__parameter;

/* One copy of a part. They are counted from 1. */
typedef struct wile__mount {
    const wile_row *part;
    wile__node use; /* the row that mounts it */
    int state;
    int number; /* in the view; -1 if an edit has taken it out again */
    wile__parameter *parameters;
    int parameter_count;
    const char *prefix; /* that makes its private names unique; NULL until one is needed */
} wile__mount;

/* What a constant is made from. Constants may name each other in any order, so each is worked out
 * when it is first needed. */
typedef struct wile__constant_source {
    const wile_row *row;
    int counted_from; /* in an enum, with no value of its own: the last one that has; or -1 */
    int count;        /* and how far it is from that one, or from the enum's start */
    bool is_busy, is_known;
} wile__constant_source;

/* A use of a function that needs a payload, to be checked once all events are known. */
typedef struct wile__payload_need {
    const wile_row *use, *need;
    int state, transition;
} wile__payload_need;

typedef struct wile__compiler {
    wile_chart *chart;
    const wile_options *options;
    wile__reporter *reporter;
    wile__arena *arena;           /* the chart's */
    wile__arena spare;            /* for what the chart does not keep */
    int rows[WILE_ROW_KIND_ROOM]; /* how many there are of each kind */
    int state;                    /* being compiled, for messages and scope */
    int transition;               /* whose event the rows in hand will see, or -1 */
    bool in_exit;                 /* the rows in hand are exit actions */
    bool in_property;             /* they are properties or ranges */
    const char *word;             /* what the next complaint is about, if not its row's text */
    int most_transitions;         /* the deferrals' numbers start here */
    int deferrals;
    bool has_wildcard;
    wile__map bindings;       /* (row kind, name) to node */
    wile__map seen;           /* for what must be unique, or is reported once */
    wile__map private_events; /* (copy, name) */
    wile__event_use *event_uses;
    const wile_row *agent;
    const wile_row **transition_rows;

    wile__mount *mounts;
    int mount_count, mount_capacity;
    int substituted; /* the nodes that parameters have added to expressions */
    int *namesakes;  /* by variable: another of its state with the same own name, or -1 */
    int *variable_mounts;
    wile__constant_source *constant_sources;
    int repeated_constants;
    struct wile__signature *signatures;
    wile__payload_need *needs;
    int need_count, need_capacity;
    struct wile__ending *endings; /* by state: see completion.c */
} wile__compiler;

typedef enum wile__severity { WILE_ERROR, WILE_WARNING, WILE_UNSUPPORTED } wile__severity;

/* Every row that a pass handles is the first member of a node. */
static inline const wile__node *wile__node_of(const wile_row *row)
{
    return (const wile__node *)(const void *)row;
}

/* Names the state in hand and, for a row in a part, where that was mounted. */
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

static inline int wile__count_children(const wile_chart *chart, const wile__node *block,
                                       wile_row_kind kind)
{
    int count = 0;
    WILE_EACH_CHILD (chart, child, block)
        count += child->row.kind == kind;
    return count;
}

wile__scope wile__scope_of(const wile__compiler *compiler, const wile_row *row);
/* The number in the view of the copy that a row belongs to, or -1. */
int wile__mount_number(const wile__compiler *compiler, const wile_row *row);
/* The parameter of this name in a copy, or NULL. `mount` may be 0. */
const wile__parameter *wile__find_parameter(const wile__compiler *compiler, int mount,
                                            const char *name);
/* What a name stands for: itself, or the name that was given for a parameter so called. In that
 * case *scope becomes the place where it was given. `name` may be NULL. */
const char *wile__stands_for(const wile__compiler *compiler, const char *name, wile__scope *scope);
/* A name that no other copy of the part shares, such as "Left/fuse". */
const char *wile__private_name(wile__compiler *compiler, int mount, const char *name);

/* The index of a string in a table, to which it is added if new; -1 if memory ran out. */
int wile__intern(wile__compiler *compiler, wile__strings *strings, const char *string);
/* Joins `more` to a string that may be NULL. */
const char *wile__join(wile__compiler *compiler, const char *string, const char *joint,
                       const char *more);

#endif
