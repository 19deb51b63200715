/* Works backward from the top-level final states, erring on the side of "can end".
 *
 *     Idle --> Dead      Idle --> Swing --> Recover --> Swing
 *
 * Dead is an end. A live transition into a state from which something can end lets its source end
 * too, with all that the source holds and any regions that are left along with it. That marks Idle.
 * Nothing marks Swing or Recover, so they are a trap.
 *
 * A dead end has its own finding, and a state that allows the rule is meant to be final in effect.
 * Both count as ends, so that what leads to them is not blamed. */
#include "analysis/lint/traps.h"

#include "analysis/lint/buckets.h"

enum { TRAPS_NAMED = 6 };

typedef struct trap_search {
    wile__lint *lint;
    wile__buckets arrivals; /* live transitions, by the state that they enter */
    bool *wholly;           /* the machine can end from anywhere within the state */
    bool *partly;           /* or from somewhere within it */
    int *left_from;         /* the one region from which a parallel state leads to an end, or -1 */
    int *queue, queued;     /* states that have become `partly` */
} trap_search;

static void trap_mark_partly(trap_search *search, int state)
{
    for (; state >= 0 && !search->partly[state];
         state = search->lint->chart->states[state].info.parent) {
        search->partly[state] = true;
        search->queue[search->queued++] = state;
    }
}

static void trap_mark(trap_search *search, int top)
{
    const wile__state *states = search->lint->chart->states;
    for (int state = top; state < states[top].info.end;) {
        if (search->wholly[state]) {
            state = states[state].info.end;
            continue;
        }
        search->wholly[state] = true;
        trap_mark_partly(search, state++);
    }
}

/* The machine can end from `state`, by leaving everything below `domain`. */
static void trap_mark_exit(trap_search *search, int state, int domain)
{
    const wile__state *states = search->lint->chart->states;
    trap_mark(search, state);
    for (int above; (above = states[state].info.parent) > domain; state = above) {
        int *from = &search->left_from[above];
        if (states[above].info.kind != WILE_KIND_PARALLEL || *from == state || *from < 0)
            continue;
        *from = *from ? -1 : state;
        for (int region = above + 1; region < states[above].info.end;
             region = states[region].info.end)
            if (region != state)
                trap_mark(search, region);
    }
}

static void trap_index(trap_search *search)
{
    wile__lint *lint = search->lint;
    for (int i = 0; i < lint->chart->info.transition_count; i++) {
        wile_list targets = lint->chart->transitions[i].info.targets;
        for (int n = 0; n < targets.count && wile__lint_is_live(lint, i); n++) {
            const wile__state *target = &lint->chart->states[targets.items[n]];
            wile__buckets_add(&search->arrivals, &lint->arena,
                              wile__is_history(target) ? target->info.parent : targets.items[n], 0,
                              i);
        }
    }
}

static bool trap_is_goal(const wile__lint *lint, int state)
{
    const wile_state_info *info = &lint->chart->states[state].info;
    return info->kind == WILE_KIND_FINAL && !info->parent && lint->reachable[state];
}

static void trap_spread(trap_search *search)
{
    const wile__lint *lint = search->lint;
    const wile_chart *chart = lint->chart;
    for (int state = 0; state < chart->info.state_count; state++)
        if (trap_is_goal(lint, state) || lint->dead_ends[state] ||
            wile__lint_allows(chart->states[state].info.allow, WILE_RULE_TRAP))
            trap_mark_exit(search, state, 0);
    for (int next = 0; next < search->queued; next++) {
        int link = wile__buckets_first(&search->arrivals, search->queue[next], 0);
        for (; link >= 0; link = search->arrivals.links[link].next) {
            int transition = search->arrivals.links[link].transition;
            trap_mark_exit(search, chart->transitions[transition].info.source,
                           lint->facts[transition].domain);
        }
    }
}

/* One finding names all the children of `parent` that are in a trap. */
static void trap_report(const trap_search *search, int parent, const char *goal)
{
    wile__lint *lint = search->lint;
    const wile__state *states = lint->chart->states;
    wile__text text = wile__lint_text(lint, -1);
    int first = 0;
    int count = 0;
    for (int child = parent + 1; child < states[parent].info.end; child = states[child].info.end) {
        if (search->partly[child] || !lint->reachable[child] || wile__is_history(&states[child]))
            continue;
        first = count ? first : child;
        if (count++ < TRAPS_NAMED)
            wile__text_printf(&text, "%s%s", count > 1 ? " or " : "once in ",
                              states[child].info.label);
    }
    if (!count)
        return;
    if (count > TRAPS_NAMED)
        wile__text_printf(&text, " or %d more", count - TRAPS_NAMED);
    wile__text_printf(&text,
                      ", nothing can lead to %s; add a way out, such as a transition on a state "
                      "around %s",
                      goal, count > 1 ? "them" : "it");
    wile__lint_report(lint, WILE_RULE_TRAP, first, -1);
}

void wile__lint_traps(wile__lint *lint)
{
    const wile_chart *chart = lint->chart;
    int count = chart->info.state_count;
    const char *goal = NULL;
    for (int state = 1; state < count; state++)
        if (trap_is_goal(lint, state))
            goal = goal ? "a final state at the top" : chart->states[state].info.label;
    if (!goal)
        return;
    trap_search search = {.lint = lint};
    search.wholly = WILE_NEW(&lint->arena, bool, count);
    search.partly = WILE_NEW(&lint->arena, bool, count);
    search.left_from = WILE_NEW(&lint->arena, int, count);
    search.queue = WILE_NEW(&lint->arena, int, count);
    trap_index(&search);
    if (lint->arena.failed)
        return;
    trap_spread(&search);
    for (int state = 0; state < count; state++)
        if (search.partly[state] && !search.wholly[state])
            trap_report(&search, state, goal);
}
