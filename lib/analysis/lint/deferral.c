/* An event is kept only if no leaf, in any region, picks a real transition for it.
 *
 *     Body:   Slam defers order      Ready --order--> March
 *     Voice:  on order / say_yes
 *
 * An order that comes during Slam is used up by Voice, and Ready never hears it. The same happens
 * if the handler belongs to a state around both regions, since the other region's leaf picks it.
 *
 * Each deferral is compared with the transitions that listen to the same family of events. One is
 * reported if a leaf beside the deferring state would come to it, in the engine's own order. */
#include "analysis/lint/deferral.h"

#include "analysis/lint/buckets.h"
#include "chart/precedence.h"
#include "engine/select.h"

/* The keys of the buckets. */
enum { LISTENS_TO_FAMILY, LISTENS_TO_ALL, LISTENS_TO_SOME };

/* For hit.fire.big, that is hit, if the chart has such an event. */
static int deferral_family(const wile_chart *chart, int event)
{
    while (chart->events[event].info.prefix >= 0)
        event = chart->events[event].info.prefix;
    return event;
}

/* An event that both listen to, which may be WILE_EVENT_UNNAMED; or else WILE_EVENT_NONE. A
 * completion is raised, and so never deferred. */
static int deferral_common_event(const wile_chart *chart, const wile_transition_info *a,
                                 const wile_transition_info *b)
{
    for (int i = 0; i < a->events.count + b->events.count; i++) {
        int event = i < a->events.count ? a->events.items[i] : b->events.items[i - a->events.count];
        if (chart->events[event].info.completes < 0 && wile__listens(chart, a, event) &&
            wile__listens(chart, b, event))
            return event;
    }
    return a->wildcard && b->wildcard ? WILE_EVENT_UNNAMED : WILE_EVENT_NONE;
}

/* Whether a leaf can come to `wanted`, with no deferral or certain transition before it. */
static bool deferral_leaf_tries(wile__lint *lint, int leaf, int event, int wanted)
{
    const wile_chart *chart = lint->chart;
    if (!wile__is_leaf(&chart->states[leaf]) || !lint->reachable[leaf] ||
        chart->states[leaf].info.kind == WILE_KIND_CHOICE)
        return false;
    wile__candidates candidates;
    wile__candidates_begin(&candidates, chart, leaf, event, true);
    for (int next = 0; (next = wile__candidates_next(&candidates)) >= 0;) {
        const wile__transition *earlier = &chart->transitions[next];
        lint->effort -= 8;
        if (next == wanted)
            return true;
        if (earlier->guard < 0 && !wile__lint_is_damped(earlier))
            return false;
    }
    return false;
}

/* Whether some leaf within `top` can come to `wanted`; unless `beside` is -1, one that can be
 * active beside that state. */
static bool deferral_is_tried(wile__lint *lint, int top, int beside, int event, int wanted)
{
    const wile_chart *chart = lint->chart;
    for (int leaf = top; leaf < chart->states[top].info.end && lint->effort-- > 0; leaf++)
        if ((beside < 0 || wile__orthogonal(chart, leaf, beside)) &&
            deferral_leaf_tries(lint, leaf, event, wanted))
            return true;
    return false;
}

/* Such as a guard of !In('Slam'). */
static bool deferral_guard_avoids(wile__lint *lint, int transition, int state)
{
    wile__goal goal;
    if (!wile__lint_goal(lint, &goal, 0, transition, true))
        return false;
    goal.scope = state;
    bool avoids = wile__refute(lint->solver, &goal, 1);
    lint->effort -= lint->solver->spent;
    return avoids;
}

/* Reports the deferral if this transition can take its event. Returns whether it did. */
static bool deferral_try(wile__lint *lint, int deferral, int transition)
{
    const wile_chart *chart = lint->chart;
    const wile_transition_info *keeps = &chart->transitions[deferral].info;
    const wile_transition_info *takes = &chart->transitions[transition].info;
    /* A priority that puts a handler before the deferral in its own region does so on purpose. */
    bool is_around = wile__within(chart, keeps->source, takes->source);
    if (is_around ? !wile__is_tried_before(chart, deferral, transition)
                  : !wile__orthogonal(chart, keeps->source, takes->source))
        return false;
    int event = deferral_common_event(chart, keeps, takes);
    if (event == WILE_EVENT_NONE ||
        !deferral_is_tried(lint, takes->source, keeps->source, event, transition) ||
        !deferral_is_tried(lint, keeps->source, -1, event, deferral) ||
        deferral_guard_avoids(lint, transition, keeps->source))
        return false;
    const char *label = chart->states[keeps->source].info.label;
    wile__text text = wile__lint_text(lint, -1);
    wile__text_printf(&text,
                      "%s defers %s, but it is not kept when another region takes it with %s; "
                      "guard that transition with !In('%s')",
                      label, event >= 0 ? chart->events[event].info.name : "any event",
                      takes->label, label);
    wile__lint_report(lint, WILE_RULE_LOST_DEFERRAL, keeps->source, -1);
    return true;
}

static bool deferral_try_bucket(wile__lint *lint, const wile__buckets *listeners, int deferral,
                                int key, int family)
{
    for (int link = wile__buckets_first(listeners, key, family); link >= 0 && lint->effort-- > 0;
         link = listeners->links[link].next)
        if (deferral_try(lint, deferral, listeners->links[link].transition))
            return true;
    return false;
}

/* One finding for a state is enough. */
static void deferral_check(wile__lint *lint, const wile__buckets *listeners, int deferral)
{
    const wile_transition_info *info = &lint->chart->transitions[deferral].info;
    if (deferral_try_bucket(lint, listeners, deferral, LISTENS_TO_ALL, 0))
        return;
    if (info->wildcard) {
        deferral_try_bucket(lint, listeners, deferral, LISTENS_TO_SOME, 0);
        return;
    }
    for (int i = 0; i < info->events.count; i++)
        if (deferral_try_bucket(lint, listeners, deferral, LISTENS_TO_FAMILY,
                                deferral_family(lint->chart, info->events.items[i])))
            return;
}

void wile__lint_lost_deferrals(wile__lint *lint)
{
    const wile_chart *chart = lint->chart;
    if (chart->info.max_leaves < 2)
        return;
    wile__buckets listeners = {0};
    for (int i = 0; i < chart->info.transition_count; i++) {
        const wile_transition_info *info = &chart->transitions[i].info;
        if (!wile__lint_is_live(lint, i) || wile__lint_excuses(lint, i, WILE_RULE_LOST_DEFERRAL))
            continue;
        if (info->wildcard || info->events.count)
            wile__buckets_add(&listeners, &lint->arena,
                              info->wildcard ? LISTENS_TO_ALL : LISTENS_TO_SOME, 0, i);
        for (int n = 0; n < info->events.count; n++)
            wile__buckets_add(&listeners, &lint->arena, LISTENS_TO_FAMILY,
                              deferral_family(chart, info->events.items[n]), i);
    }
    for (int state = 0; state < chart->info.state_count && !lint->arena.failed; state++) {
        wile_list tried = chart->states[state].tried;
        for (int i = 0; i < tried.count && lint->reachable[state]; i++)
            if (chart->transitions[tried.items[i]].defers)
                deferral_check(lint, &listeners, tried.items[i]);
    }
}
