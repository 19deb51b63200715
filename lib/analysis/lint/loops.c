/* Picks out transitions that may loop, for loop_trial.c to confirm on the engine.
 *
 * A polled transition is suspect if its source can be active again once it has fired, as with
 * Alive -> Flee where Flee is inside Alive. Two are suspect if they join the same states in
 * opposite directions, as Chase -> Attack and Attack -> Chase do.
 *
 * Eventless transitions, and those with `after 0` in exact time, are put in a graph of what may
 * follow what. Nodes that nothing leads to are removed until only cycles and what follows them
 * remain, and a breadth-first search then finds the shortest way back to each transition. */
#include "analysis/lint/loops.h"

#include "analysis/lint/buckets.h"
#include "analysis/lint/loop_trial.h"

enum { LOOPS_PARTNERS = 16, LOOPS_NAMED = 6 };

/* Whether a transition could be part of such a loop: it can fire, and no timing holds it back. */
static bool loops_is_free(const wile__lint *lint, int transition, wile__rule rule)
{
    const wile__transition *own = &lint->chart->transitions[transition];
    return (rule == WILE_RULE_EVENTLESS_CYCLE ? wile__lint_is_instant(own)
                                              : own->info.polled && own->info.targets.count) &&
           !wile__lint_is_damped(own) && wile__lint_is_live(lint, transition) &&
           !wile__lint_excuses(lint, transition, rule);
}

static bool loops_is_reported(const wile__lint *lint, int transition, wile__rule rule)
{
    return lint->facts[transition].reported >> rule & 1;
}

static void loops_report(wile__lint *lint, wile__rule rule, const int *loop, int count)
{
    char values[256];
    wile__text found = wile__text_fixed(values, sizeof values);
    if (!wile__lint_confirm_loop(lint, loop, count, rule == WILE_RULE_EVENTLESS_CYCLE, &found))
        return;
    bool branches = true;
    bool timers = false;
    for (int i = 0; i < count; i++) {
        branches &= wile__is_branch(lint->chart, loop[i]);
        timers |= lint->chart->transitions[loop[i]].info.at_deadline;
    }
    wile__text text = wile__lint_text(lint, loop[0]);
    for (int i = 1; i < count && i < LOOPS_NAMED; i++) {
        wile__text_add(&text, i + 1 == count ? " and " : ", ");
        wile__text_add(&text, lint->chart->transitions[loop[i]].info.label);
    }
    if (count > LOOPS_NAMED)
        wile__text_printf(&text, " and %d more", count - LOOPS_NAMED);
    if (rule == WILE_RULE_FLICKER)
        wile__text_printf(&text,
                          " take turns on every tick%s; leave a gap between their guards, "
                          "or add held, after or cooldown",
                          values);
    else if (rule == WILE_RULE_RESTART_LOOP)
        wile__text_printf(&text,
                          " enters its target again on every tick%s; guard it with !In(), "
                          "move it to the states that it should leave, or add a cooldown",
                          values);
    else
        wile__text_printf(&text, " %s for ever within one step%s; %s, or change a guard",
                          count > 1 ? "repeat" : "repeats", values,
                          branches    ? "give the choice a way out"
                          : timers    ? "in exact time after 0 takes no time, so give it a delay"
                          : count > 1 ? "poll one of them with wile.tick"
                                      : "poll it with wile.tick");
    wile__lint_report(lint, rule, -1, loop[0]);
    for (int i = 0; i < count; i++)
        lint->facts[loop[i]].reported |= 1U << rule;
}

/* The children of its domain that a transition goes from and to. They are the same one if its
 * source can still be active afterwards. */
static void loops_ends(const wile__lint *lint, int transition, int *from, int *to)
{
    const wile_transition_info *info = &lint->chart->transitions[transition].info;
    int domain = lint->facts[transition].domain;
    *to = wile__child_toward(lint->chart, domain, info->targets.items[0]);
    bool stays = info->source == domain || wile__is_history(&lint->chart->states[*to]);
    *from = stays ? *to : wile__child_toward(lint->chart, domain, info->source);
}

void wile__lint_polled_loops(wile__lint *lint)
{
    wile__buckets earlier = {0};
    for (int i = 0; i < lint->chart->info.transition_count && !lint->arena.failed; i++) {
        int from = 0;
        int to = 0;
        if (lint->facts[i].domain < 0)
            continue;
        loops_ends(lint, i, &from, &to);
        if (from == to && loops_is_free(lint, i, WILE_RULE_RESTART_LOOP))
            loops_report(lint, WILE_RULE_RESTART_LOOP, &i, 1);
        if (!loops_is_free(lint, i, WILE_RULE_FLICKER) ||
            loops_is_reported(lint, i, WILE_RULE_RESTART_LOOP))
            continue;
        int link = wile__buckets_first(&earlier, to, from);
        for (int n = 0; link >= 0 && n < LOOPS_PARTNERS; n++, link = earlier.links[link].next)
            if (!loops_is_reported(lint, i, WILE_RULE_FLICKER))
                loops_report(lint, WILE_RULE_FLICKER, (int[]){earlier.links[link].transition, i},
                             2);
        wile__buckets_add(&earlier, &lint->arena, from, to, i);
    }
}

/* What may follow what within a step. The nodes are each transition, then each state as active
 * with its ancestors, then each state as entered with its defaults. */
typedef struct cycle_graph {
    wile__lint *lint;
    int active, entered, count;
    int *first; /* edge, or 0 */
    struct cycle_edge {
        int to, next;
    } * edges;
    int edge_count, edge_capacity;
    int *inward; /* edges from nodes that may lie on a cycle; negative once this one is removed */
    int *queue, *came_from, *seen;
} cycle_graph;

static void cycle_link(cycle_graph *graph, int from, int to)
{
    struct cycle_edge *edges =
        wile__arena_grow(&graph->lint->arena, graph->edges, graph->edge_count + 1,
                         &graph->edge_capacity, sizeof *edges);
    if (!edges)
        return;
    graph->edges = edges;
    edges[++graph->edge_count] = (struct cycle_edge){to, graph->first[from]};
    graph->first[from] = graph->edge_count;
    graph->inward[to]++;
}

static void cycle_link_all(cycle_graph *graph, int from, wile_list targets)
{
    for (int i = 0; i < targets.count; i++)
        cycle_link(graph, from, graph->entered + targets.items[i]);
}

static void cycle_build(cycle_graph *graph)
{
    const wile_chart *chart = graph->lint->chart;
    for (int state = 0; state < chart->info.state_count; state++) {
        const wile_state_info *info = &chart->states[state].info;
        cycle_link(graph, graph->entered + state, graph->active + state);
        cycle_link_all(graph, graph->entered + state, info->initial);
        if (!state)
            continue;
        cycle_link(graph, graph->active + state, graph->active + info->parent);
        if (wile__is_history_kind(info->kind))
            cycle_link(graph, graph->entered + state, graph->entered + info->parent);
        else if (chart->states[info->parent].info.kind == WILE_KIND_PARALLEL)
            cycle_link(graph, graph->entered + info->parent, graph->entered + state);
    }
    for (int i = chart->info.transition_count - 1; i >= 0; i--) {
        const wile_transition_info *info = &chart->transitions[i].info;
        if (!loops_is_free(graph->lint, i, WILE_RULE_EVENTLESS_CYCLE))
            continue;
        cycle_link(graph, graph->active + info->source, i);
        cycle_link_all(graph, i, info->targets);
        if (!info->targets.count)
            cycle_link(graph, i, graph->active + info->source);
    }
}

/* Removes a node, and then all that only it led to, so that a long chain costs no search. */
static void cycle_peel(cycle_graph *graph, int node)
{
    int queued = 1;
    graph->queue[0] = node;
    graph->inward[node] = -1;
    for (int next = 0; next < queued; next++) {
        for (int edge = graph->first[graph->queue[next]]; edge; edge = graph->edges[edge].next) {
            int to = graph->edges[edge].to;
            if (--graph->inward[to] == 0) {
                graph->inward[to] = -1;
                graph->queue[queued++] = to;
            }
        }
    }
}

/* Writes the transitions on the way from `start` to `last` at the end of the queue, which the
 * search has finished with, and tries them. */
static void cycle_try(cycle_graph *graph, int start, int last)
{
    int *loop = graph->queue + graph->count;
    int count = 0;
    for (int node = last;; node = graph->came_from[node]) {
        if (node < graph->active) {
            count++;
            *(loop - count) = node;
        }
        if (node == start)
            break;
    }
    loops_report(graph->lint, WILE_RULE_EVENTLESS_CYCLE, loop - count, count);
}

/* Tries the shortest way back to a transition. */
static void cycle_search(cycle_graph *graph, int start)
{
    int queued = 1;
    graph->queue[0] = start;
    for (int next = 0; next < queued && --graph->lint->effort > 0; next++) {
        int node = graph->queue[next];
        for (int edge = graph->first[node]; edge; edge = graph->edges[edge].next) {
            int to = graph->edges[edge].to;
            graph->lint->effort--;
            if (to == start) {
                cycle_try(graph, start, node);
                return;
            }
            if (graph->inward[to] > 0 && graph->seen[to] != start + 1) {
                graph->seen[to] = start + 1;
                graph->came_from[to] = node;
                graph->queue[queued++] = to;
            }
        }
    }
}

void wile__lint_eventless_cycles(wile__lint *lint)
{
    const wile_chart_info *info = &lint->chart->info;
    cycle_graph graph = {.lint = lint, .active = info->transition_count};
    graph.entered = graph.active + info->state_count;
    graph.count = graph.entered + info->state_count;
    int **arrays[] = {&graph.first, &graph.inward, &graph.queue, &graph.came_from, &graph.seen};
    for (size_t i = 0; i < WILE_COUNT(arrays); i++)
        if (!(*arrays[i] = WILE_NEW(&lint->arena, int, graph.count)))
            return;
    cycle_build(&graph);
    for (int node = 0; node < graph.count; node++)
        if (!graph.inward[node])
            cycle_peel(&graph, node);
    for (int i = 0; i < info->transition_count && !lint->arena.failed; i++) {
        if (graph.inward[i] < 0)
            continue;
        if (!loops_is_reported(lint, i, WILE_RULE_EVENTLESS_CYCLE))
            cycle_search(&graph, i);
        cycle_peel(&graph, i);
    }
}
