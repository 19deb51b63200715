/* Which states can be entered, and which leaves can be left. Both err on the side of "can".
 *
 * The search starts with what the root enters by default, and follows each live transition of each
 * state that it has reached. Being reached is not the same as being entered by default:
 *
 *     Idle --> Fight/Shoot          Fight holds Aim (its default) and Shoot
 *
 * This reaches Fight and Shoot, but not Aim. So a state's default is followed only when something
 * targets the state itself, or a history may restore it, or it is a region that no target is in. */
#include "analysis/lint/reach.h"

#include "chart/precedence.h"

/* The marks on a state. */
enum {
    REACH_DEFAULTED = 1, /* its default has been followed */
    REACH_RESUMED = 2,   /* a shallow history of it has been reached */
    REACH_LISTED = 4     /* its regions have been put in their list */
};

typedef struct reach_search {
    wile__lint *lint;
    const wile_chart *chart;
    unsigned char *marks;
    /* A parallel state's regions that were not yet entered by default, as a list: 0 ends it. */
    int *first_region, *next_region;
    int *queue, queued;
} reach_search;

static void reach_enter(reach_search *search, wile_list targets, int domain);

static void reach_default(reach_search *search, int state);

static void reach_mark(reach_search *search, int state)
{
    if (search->lint->reachable[state])
        return;
    search->lint->reachable[state] = true;
    search->queue[search->queued++] = state;
    int parent = search->chart->states[state].info.parent;
    if (state && search->marks[parent] & REACH_RESUMED &&
        !wile__is_history(&search->chart->states[state]))
        reach_default(search, state);
}

/* Enters by default each region that holds none of the targets. */
static void reach_regions(reach_search *search, int parallel, wile_list targets)
{
    const wile__state *states = search->chart->states;
    int *link = &search->first_region[parallel];
    if (!(search->marks[parallel] & REACH_LISTED)) {
        search->marks[parallel] |= REACH_LISTED;
        for (int child = parallel;
             (child = wile__next_child(search->chart, parallel, child)) != 0;) {
            *link = child;
            link = &search->next_region[child];
        }
    }
    for (link = &search->first_region[parallel]; *link;) {
        int region = *link;
        bool aimed_at = false;
        for (int i = 0; i < targets.count; i++)
            aimed_at |= wile__within(search->chart, targets.items[i], region) ||
                        (wile__is_history(&states[targets.items[i]]) &&
                         states[targets.items[i]].info.parent == parallel);
        if (aimed_at) {
            link = &search->next_region[region];
        } else {
            *link = search->next_region[region];
            reach_default(search, region);
        }
    }
}

/* A shallow history enters by default any child that was ever active. */
static void reach_resume(reach_search *search, int parent)
{
    if (search->marks[parent] & REACH_RESUMED)
        return;
    search->marks[parent] |= REACH_RESUMED;
    for (int child = parent; (child = wile__next_child(search->chart, parent, child)) != 0;)
        if (search->lint->reachable[child])
            reach_default(search, child);
}

/* What a history enters while it remembers nothing. */
static void reach_history_default(reach_search *search, int history)
{
    const wile_chart *chart = search->chart;
    int parent = chart->states[history].info.parent;
    wile_list targets = wile__history_default(chart, history)->initial;
    reach_enter(search, targets, chart->states[parent].info.parent);
    if (!targets.count)
        for (int child = parent; (child = wile__next_default_child(chart, parent, child)) != 0;)
            reach_default(search, child);
}

static void reach_default(reach_search *search, int state)
{
    const wile_state_info *info = &search->chart->states[state].info;
    if (search->marks[state] & REACH_DEFAULTED)
        return;
    search->marks[state] |= REACH_DEFAULTED;
    reach_mark(search, state);
    if (info->kind == WILE_KIND_HISTORY)
        reach_resume(search, info->parent);
    if (info->kind == WILE_KIND_PARALLEL)
        reach_regions(search, state, (wile_list){NULL, 0});
    else if (wile__is_history_kind(info->kind))
        reach_history_default(search, state);
    else
        reach_enter(search, info->initial, state);
}

static void reach_enter(reach_search *search, wile_list targets, int domain)
{
    const wile__state *states = search->chart->states;
    for (int i = 0; i < targets.count; i++) {
        reach_default(search, targets.items[i]);
        for (int above = states[targets.items[i]].info.parent; above > domain;
             above = states[above].info.parent) {
            reach_mark(search, above);
            if (states[above].info.kind == WILE_KIND_PARALLEL)
                reach_regions(search, above, targets);
        }
    }
}

void wile__lint_reach(wile__lint *lint, bool allowed_starts)
{
    const wile_chart *chart = lint->chart;
    int count = chart->info.state_count;
    reach_search search = {.lint = lint, .chart = chart};
    search.marks = WILE_NEW(&lint->arena, unsigned char, count);
    search.first_region = WILE_NEW(&lint->arena, int, count);
    search.next_region = WILE_NEW(&lint->arena, int, count);
    search.queue = WILE_NEW(&lint->arena, int, count);
    if (lint->arena.failed)
        return;
    reach_default(&search, 0);
    for (int state = 1; allowed_starts && state < count; state++)
        if (wile__lint_allows(chart->states[state].info.allow, WILE_RULE_UNREACHABLE))
            reach_enter(&search, (wile_list){&state, 1}, 0);
    for (int next = 0; next < search.queued; next++) {
        wile_span own = chart->states[search.queue[next]].info.transitions;
        for (int i = own.first; i < own.first + own.count; i++)
            if (wile__lint_is_live(lint, i))
                reach_enter(&search, chart->transitions[i].info.targets, lint->facts[i].domain);
    }
}

/* A transition leaves all within its source, and the other regions of each parallel state that it
 * leaves. `exit_region` is the one region that a parallel state is left from, or -1 for several. */
static void reach_exits(const wile__lint *lint, bool *leavable, int *exit_region)
{
    const wile_chart *chart = lint->chart;
    for (int i = 0; i < chart->info.transition_count; i++) {
        int state = chart->transitions[i].info.source;
        int domain = lint->facts[i].domain;
        if (domain < 0 || !wile__lint_is_live(lint, i))
            continue;
        leavable[state] = true;
        for (int above; (above = chart->states[state].info.parent) > domain; state = above)
            if (chart->states[above].info.kind == WILE_KIND_PARALLEL)
                exit_region[above] =
                    !exit_region[above] || exit_region[above] == state ? state : -1;
    }
}

void wile__lint_dead_ends(wile__lint *lint)
{
    const wile_chart *chart = lint->chart;
    bool *leavable = WILE_NEW(&lint->arena, bool, chart->info.state_count);
    int *exit_region = WILE_NEW(&lint->arena, int, chart->info.state_count);
    lint->dead_ends = WILE_NEW(&lint->arena, bool, chart->info.state_count);
    if (!leavable || !exit_region || !lint->dead_ends)
        return;
    reach_exits(lint, leavable, exit_region);
    for (int state = 1; state < chart->info.state_count; state++) {
        const wile_state_info *info = &chart->states[state].info;
        int from = exit_region[info->parent];
        leavable[state] |= leavable[info->parent] || (from && from != state);
        if (info->kind == WILE_KIND_LEAF && lint->reachable[state] && !leavable[state]) {
            lint->dead_ends[state] = true;
            wile__text text = wile__lint_text(lint, -1);
            wile__text_printf(&text, "nothing can leave %s; give it a transition, or make it final",
                              info->label);
            wile__lint_report(lint, WILE_RULE_DEAD_END, state, -1);
        }
    }
}
