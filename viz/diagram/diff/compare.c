#include "compare.h"

#include "base/number.h"
#include "chart/kinds.h"

#include <string.h>

static int *take_unmatched(scene_store *store, int count)
{
    int *items = WILE_NEW(&store->arena, int, count);
    return items ? memset(items, 0xFF, (size_t)count * sizeof *items) : NULL;
}

static void open_side(compared_side *side, scene_store *store, const wile_chart *chart)
{
    const wile_chart_info *info = wile_view_chart(chart);
    *side =
        (compared_side){.chart = chart,
                        .state_count = info->state_count,
                        .transition_count = info->transition_count,
                        .state_partner = take_unmatched(store, info->state_count),
                        .transition_partner = take_unmatched(store, info->transition_count),
                        .states = WILE_NEW(&store->arena, state_facets, info->state_count),
                        .transitions = WILE_NEW(&store->arena, facet_set, info->transition_count)};
}

/* ---- States: the same name in the same parent, or else a name that is left over once ---- */

enum { LEFT_BEFORE = -1, LEFT_AFTER = -2, AMBIGUOUS = 0 };

static void index_name(wile__map *names, scene_store *store, int scope, const char *name, int state)
{
    int *slot = wile__map_at(names, &store->arena, scope, name, strlen(name));
    if (slot)
        *slot = *slot < 0 ? state : AMBIGUOUS;
}

static int find_name(const wile__map *names, int scope, const char *name)
{
    return wile__map_get(names, scope, name, strlen(name));
}

static void pair_states(comparison *c, const wile__map *names)
{
    for (int state = 1; state < c->after.state_count; state++) {
        const wile_state_info *info = wile_view_state(c->after.chart, state);
        int parent = c->after.state_partner[info->parent];
        int former = parent >= 0 ? find_name(names, parent, info->name) : -1;
        if (former <= 0 && find_name(names, LEFT_AFTER, info->name) == state)
            former = find_name(names, LEFT_BEFORE, info->name);
        if (former > 0 && c->after.state_partner[state] < 0 &&
            c->before.state_partner[former] < 0) {
            c->after.state_partner[state] = former;
            c->before.state_partner[former] = state;
        }
    }
}

static void index_left_over(const compared_side *side, scene_store *store, wile__map *names,
                            int scope)
{
    for (int state = 1; state < side->state_count; state++)
        if (side->state_partner[state] < 0)
            index_name(names, store, scope, wile_view_state(side->chart, state)->name, state);
}

static void match_states(comparison *c, scene_store *store)
{
    wile__map names = {0};
    c->before.state_partner[0] = c->after.state_partner[0] = 0;
    for (int state = 1; state < c->before.state_count; state++) {
        const wile_state_info *info = wile_view_state(c->before.chart, state);
        index_name(&names, store, info->parent, info->name, state);
    }
    pair_states(c, &names);
    index_left_over(&c->before, store, &names, LEFT_BEFORE);
    index_left_over(&c->after, store, &names, LEFT_AFTER);
    pair_states(c, &names);
}

static void take_apart(compared_side *side, facet_namer *namer)
{
    namer->chart = side->chart;
    for (int state = 0; state < side->state_count; state++)
        side->states[state] = wile__facets_of_state(namer, state);
    for (int t = 0; t < side->transition_count; t++)
        side->transitions[t] = wile__facets_of_transition(namer, t);
}

static bool take_both_apart(comparison *c, scene_store *store)
{
    int *before = WILE_NEW(&store->arena, int, c->before.state_count);
    int *after = WILE_NEW(&store->arena, int, c->after.state_count);
    if (!before || !after)
        return false;
    for (int state = 0; state < c->after.state_count; state++)
        after[state] = state;
    for (int state = 0; state < c->before.state_count; state++)
        before[state] =
            c->before.state_partner[state] >= 0 ? c->before.state_partner[state] : -state;
    facet_namer namer = {.store = store, .identity = before};
    take_apart(&c->before, &namer);
    namer.identity = after;
    take_apart(&c->after, &namer);
    return true;
}

/* ---- Transitions: the likest first, in passes that each ask less ---- */

static facet_set masked(facet_set set, unsigned mask)
{
    for (int facet = 0; facet < FACET_COUNT; facet++)
        set.ids[facet] = mask & 1U << facet ? set.ids[facet] : 0;
    return set;
}

/* Pairs, in order, those left that agree in `mask` and whose sources are in both charts. */
static void pair_transitions(comparison *c, scene_store *store, unsigned mask, bool same_source)
{
    wile__arena arena = {.allocator = store->arena.allocator};
    facet_set *keys = WILE_NEW(&arena, facet_set, c->before.transition_count);
    int *next = WILE_NEW(&arena, int, c->before.transition_count);
    wile__map waiting = {0};
    for (int t = c->before.transition_count - 1; t >= 0 && keys && next; t--) {
        int source = c->before.state_partner[wile_view_transition(c->before.chart, t)->source];
        if (source < 0 || c->before.transition_partner[t] >= 0)
            continue;
        keys[t] = masked(c->before.transitions[t], mask);
        int *first = wile__map_at(&waiting, &arena, same_source ? source : 0, (char *)&keys[t],
                                  sizeof *keys);
        if (first) {
            next[t] = *first;
            *first = t;
        }
    }
    for (int t = 0; t < c->after.transition_count && next && !arena.failed; t++) {
        int source = wile_view_transition(c->after.chart, t)->source;
        if (c->after.state_partner[source] < 0 || c->after.transition_partner[t] >= 0)
            continue;
        facet_set key = masked(c->after.transitions[t], mask);
        int scope = same_source ? source : 0;
        int former = wile__map_get(&waiting, scope, (char *)&key, sizeof key);
        int *first =
            former < 0 ? NULL : wile__map_at(&waiting, &arena, scope, (char *)&key, sizeof key);
        if (first) {
            *first = next[former];
            c->after.transition_partner[t] = former;
            c->before.transition_partner[former] = t;
        }
    }
    store->arena.failed |= arena.failed;
    wile__arena_free(&arena);
}

static void match_transitions(comparison *c, scene_store *store)
{
    pair_transitions(c, store, FACETS_ALL, true);
    pair_transitions(c, store, FACETS_CAUSE | FACETS_ROUTE, true);
    pair_transitions(c, store, FACETS_CAUSE, true);
    pair_transitions(c, store, FACETS_ALL, false);
    pair_transitions(c, store, FACETS_ROUTE, true);
    pair_transitions(c, store, FACETS_ALL & ~(1U << FACET_TRIGGER), true);
}

/* ---- Order, where it decides ---- */

static bool matches(const wile_chart *chart, int listened, int event)
{
    while (event >= 0 && event != listened)
        event = wile_view_event(chart, event)->prefix;
    return event >= 0;
}

static bool share_a_trigger(const wile_chart *chart, const wile_transition_info *a,
                            const wile_transition_info *b)
{
    if ((a->polled && b->polled) || (a->eventless && b->eventless) ||
        (a->wildcard && (b->wildcard || b->events.count)) || (b->wildcard && a->events.count))
        return true;
    for (int i = 0; i < a->events.count; i++)
        for (int j = 0; j < b->events.count; j++)
            if (matches(chart, a->events.items[i], b->events.items[j]) ||
                matches(chart, b->events.items[j], a->events.items[i]))
                return true;
    return false;
}

/* A guard of the form `name < 3`: which of below, at and above its number it lets through. */
typedef struct bound {
    const char *name;
    size_t length;
    double number;
    bool below, at, above;
} bound;

static bool read_bound(const char *guard, bound *result)
{
    if (!guard)
        return false;
    const char *name = guard + strspn(guard, " ");
    size_t length = strcspn(name, " <>=!&|()+-*/%");
    const char *sign = name + length + strspn(name + length, " ");
    size_t signs = strspn(sign, "<>=");
    const char *number = sign + signs + strspn(sign + signs, " ");
    *result = (bound){name, length, 0, *sign == '<', signs > 1, *sign == '>'};
    size_t digits = wile__number_scan(number, &result->number);
    return length && signs && digits && !number[digits + strspn(number + digits, " ")];
}

/* Errs towards true: only two bounds on one name are known to exclude each other. */
static bool can_both_hold(const char *first, const char *second)
{
    bound a;
    bound b;
    if (!read_bound(first, &a) || !read_bound(second, &b) || a.length != b.length ||
        memcmp(a.name, b.name, a.length) != 0)
        return true;
    if ((a.below && b.below) || (a.above && b.above))
        return true;
    if (a.number == b.number)
        return a.at && b.at;
    const bound *low = a.number < b.number ? &a : &b;
    const bound *high = low == &a ? &b : &a;
    return (low->above && (high->below || high->at)) || (high->below && low->at);
}

static bool order_decides(const wile_chart *chart, int first, int second)
{
    const wile_transition_info *a = wile_view_transition(chart, first);
    const wile_transition_info *b = wile_view_transition(chart, second);
    /* A choice's fallback comes after its competing branches wherever it stands. */
    bool same_round = (a->weight || a->score) == (b->weight || b->score);
    return a->priority == b->priority && same_round && share_a_trigger(chart, a, b) &&
           can_both_hold(a->guard, b->guard);
}

static int former_in_place(const comparison *c, int transition)
{
    int former = c->after.transition_partner[transition];
    return former >= 0 && !wile__compare_transition_moved(c, transition) ? former : -1;
}

static void find_transition_order(comparison *c, wile_span own)
{
    int earliest_later = c->before.transition_count;
    for (int t = own.first + own.count - 1; t >= own.first; t--) {
        int former = former_in_place(c, t);
        for (int later = t + 1; former > earliest_later && later < own.first + own.count; later++) {
            int other = former_in_place(c, later);
            if (other >= 0 && other < former && order_decides(c->after.chart, t, later)) {
                c->transition_overtakes[t] = later;
                break;
            }
        }
        if (former >= 0 && former < earliest_later)
            earliest_later = former;
    }
}

static void find_region_order(comparison *c, int parallel)
{
    const wile_chart *chart = c->after.chart;
    int previous = -1;
    for (int region = parallel + 1; region < wile_view_state(chart, parallel)->end;
         region = wile_view_state(chart, region)->end) {
        if (c->after.state_partner[region] < 0 || wile__compare_state_moved(c, region) ||
            wile__is_history_kind(wile_view_state(chart, region)->kind))
            continue;
        if (previous >= 0 && c->after.state_partner[previous] > c->after.state_partner[region])
            c->state_overtakes[previous] = region;
        previous = region;
    }
}

bool wile__compare(comparison *result, scene_store *store, const wile_chart *before,
                   const wile_chart *after)
{
    open_side(&result->before, store, before);
    open_side(&result->after, store, after);
    result->state_overtakes = take_unmatched(store, result->after.state_count);
    result->transition_overtakes = take_unmatched(store, result->after.transition_count);
    if (!result->before.state_partner || !result->after.state_partner || wile__store_failed(store))
        return false;
    match_states(result, store);
    if (!take_both_apart(result, store))
        return false;
    match_transitions(result, store);
    for (int state = 0; state < result->after.state_count; state++) {
        find_transition_order(result, wile_view_state(after, state)->transitions);
        if (wile_view_state(after, state)->kind == WILE_KIND_PARALLEL)
            find_region_order(result, state);
    }
    return !wile__store_failed(store);
}

bool wile__compare_state_moved(const comparison *result, int state)
{
    const compared_side *after = &result->after;
    return state && after->state_partner[wile_view_state(after->chart, state)->parent] !=
                        wile_view_state(result->before.chart, after->state_partner[state])->parent;
}

bool wile__compare_transition_moved(const comparison *result, int transition)
{
    const compared_side *after = &result->after;
    return after->state_partner[wile_view_transition(after->chart, transition)->source] !=
           wile_view_transition(result->before.chart, after->transition_partner[transition])
               ->source;
}

unsigned wile__compare_state_changes(const comparison *result, int state)
{
    const state_facets *now = &result->after.states[state];
    const state_facets *before = &result->before.states[result->after.state_partner[state]];
    unsigned mask = 0;
    for (int facet = 0; facet < STATE_FACET_COUNT; facet++)
        if (now->ids[facet] != before->ids[facet])
            mask |= 1U << facet;
    return mask;
}

unsigned wile__compare_transition_changes(const comparison *result, int transition)
{
    return wile__facets_differing(
        &result->after.transitions[transition],
        &result->before.transitions[result->after.transition_partner[transition]]);
}
