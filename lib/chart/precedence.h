/* The rules of a statechart that depend on its tables alone: which transition is tried first, how
 * much a transition exits, and what is entered by default. The engine runs by them and lint reasons
 * from them, so the two cannot disagree. */
#ifndef WILE_PRECEDENCE_H
#define WILE_PRECEDENCE_H

#include "chart/tables.h"

#include <math.h>

/* Of two transitions that one leaf could take, whether `a` is tried before `b`: the highest
 * priority goes first, then the deepest source, then the one declared first. */
static inline bool wile__is_tried_before(const wile_chart *chart, int a, int b)
{
    const wile_transition_info *first = &chart->transitions[a].info;
    const wile_transition_info *second = &chart->transitions[b].info;
    if (first->priority != second->priority)
        return first->priority > second->priority;
    /* Both sources lie above the leaf, and a state is numbered after its ancestors. */
    if (first->source != second->source)
        return first->source > second->source;
    return a < b;
}

/* Whether the value of a branch's weight or score lets it compete. */
static inline bool wile__merit_counts(const wile_transition_info *branch, double merit)
{
    return branch->score ? !isnan(merit) : merit > 0 && isfinite(merit);
}

/* A transition's domain is the state whose active descendants it exits: the nearest compound state
 * that has the source and all the targets below it. A local transition's source may itself be the
 * domain. `lowest` and `highest` are the least and greatest index among the targets. */
static inline int wile__domain_around(const wile_chart *chart, const wile_transition_info *info,
                                      int lowest, int highest)
{
    int domain = info->source;
    if (domain != 0 && !info->local)
        domain = chart->states[domain].info.parent;
    for (; domain != 0; domain = chart->states[domain].info.parent) {
        const wile_state_info *around = &chart->states[domain].info;
        if (around->kind == WILE_KIND_COMPOUND && lowest > domain && highest < around->end)
            break;
    }
    return domain;
}

/* The child of `parent` that follows `child` and is not a history, or 0. To get the first one, pass
 * the parent as the child. */
static inline int wile__next_child(const wile_chart *chart, int parent, int child)
{
    child = child == parent ? parent + 1 : chart->states[child].info.end;
    for (; child < chart->states[parent].info.end; child = chart->states[child].info.end)
        if (!wile__is_history(&chart->states[child]))
            return child;
    return 0;
}

/* The state whose initial transition a history takes while it remembers nothing. That is the
 * history itself if it has one. Otherwise it is the parent, or the history of the parent that the
 * parent's initial transition names. If the result has no targets, see wile__next_default_child. */
static inline const wile_state_info *wile__history_default(const wile_chart *chart, int history)
{
    const wile_state_info *own = &chart->states[history].info;
    const wile_state_info *parent = &chart->states[own->parent].info;
    if (own->initial.count || !parent->initial.count)
        return own;
    const wile_state_info *first = &chart->states[parent->initial.items[0]].info;
    return wile__is_history_kind(first->kind) && first->parent == own->parent ? first : parent;
}

/* As wile__next_child, for the children that are entered when no transition names any: each region
 * of a parallel state, or the first child of a compound one. */
static inline int wile__next_default_child(const wile_chart *chart, int parent, int child)
{
    if (child != parent && chart->states[parent].info.kind == WILE_KIND_COMPOUND)
        return 0;
    return wile__next_child(chart, parent, child);
}

#endif
