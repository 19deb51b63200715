/* Questions about a finished chart's tables. */
#ifndef WILE_TABLES_H
#define WILE_TABLES_H

#include "chart/draft.h"
#include "chart/kinds.h"
#include "chart/names.h"
#include "expr/expr.h"

#include <wile/detail/tables.h>

/* Scopes of `variable_names`. A state variable is also there by its own name, in the scope of one
 * more than its state. */
enum { WILE_BY_NAME = 0, WILE_BY_OWN_NAME = -1 };

static inline const wile__draft *wile__as_written(const wile_chart *chart)
{
    return chart->written.nodes ? &chart->written : &chart->draft;
}

/* The value of a node as an argument. */
static inline wile_argument wile__argument_of(const wile_chart *chart, const wile__expr *node,
                                              double value)
{
    if (node->is_string)
        return (wile_argument){0, chart->strings.items[(int)value]};
    return (wile_argument){value, NULL};
}

static inline double wile__first_number(const wile_callee *callee)
{
    for (int i = 0; callee->arguments && i < callee->argument_count; i++)
        if (!callee->arguments[i].string)
            return callee->arguments[i].number;
    return 0;
}

/* Whether a choice does more than take its first enabled branch. */
static inline bool wile__branches_compete(const wile__state *state)
{
    return state->weighs || state->scores || state->info.no_repeat;
}

static inline bool wile__is_branch(const wile_chart *chart, int transition)
{
    return chart->states[chart->transitions[transition].info.source].info.kind == WILE_KIND_CHOICE;
}

static inline bool wile__is_history(const wile__state *state)
{
    return wile__is_history_kind(state->info.kind);
}

static inline bool wile__is_leaf(const wile__state *state)
{
    return wile__kind_has(state->info.kind, WILE_KIND_IS_LEAF);
}

/* The child of `ancestor` on the way down to `state`. */
static inline int wile__child_toward(const wile_chart *chart, int ancestor, int state)
{
    while (chart->states[state].info.parent != ancestor)
        state = chart->states[state].info.parent;
    return state;
}

/* Whether two states can be entered together, being in different regions of a parallel state. */
bool wile__orthogonal(const wile_chart *chart, int a, int b);

/* Whether a transition listens to an event index, WILE_EVENT_TICK, WILE_EVENT_UNNAMED, or
 * WILE_EVENT_NONE for the eventless ones. */
bool wile__listens(const wile_chart *chart, const wile_transition_info *transition, int event);

/* The event with the longest name that is a proper prefix of this one, or -1. */
int wile__event_prefix(const wile_chart *chart, const char *name);

/* The event that says that a state has completed with this outcome, which may be NULL. -1 if
 * nothing can complete it. */
int wile__outcome_event(const wile_chart *chart, int state, const char *outcome);

/* The index of a constant, or -1. */
int wile__find_constant(const wile_chart *chart, const char *name);
/* The arguments of a CALL or IF row as text; NULL if it has none, or one plain number. */
const char *wile__arguments_of(const wile_chart *chart, const wile_row *row);

bool wile__has_member(const wile_event_info *event, const char *name);
/* Whether some event that the game declares has a payload member of this name. */
bool wile__payload_declared(const wile_chart *chart, const char *name);

#endif
