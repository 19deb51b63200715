/* A transition is shadowed if, for each of its triggers and in each leaf that could pick it, some
 * transition that is tried earlier is ready whenever it is. Those earlier ones are its rivals.
 *
 *     Watch --[distance < 20]--> Shoot
 *     Watch --[distance < 3]---> Stab
 *
 * To judge Stab, the solver is asked for a distance that makes its guard true and every rival's
 * false. It proves that there is none. Rivals are gathered from the source's ancestors first. If
 * those do not suffice, the search goes down into each child, adding that child's rivals, and all
 * of the children must then be covered.
 *
 * In exact time a transition is also shadowed if it waits for longer than its source can last,
 * whatever the order: `after 800ms` beside an `after 400ms` that is sure to leave. */
#include "analysis/lint/shadow.h"

#include "analysis/lint/buckets.h"

#include "base/number.h"
#include "chart/precedence.h"

enum { SHADOW_RIVALS = 64, SHADOW_NAMED = 3 };

/* A trigger is an event's index, WILE_EVENT_TICK, WILE_EVENT_UNNAMED for the wildcard, or
 * WILE_EVENT_NONE for eventless. */
typedef struct shadow_search {
    wile__lint *lint;
    wile__buckets guarded; /* by source and trigger, in the order tried */
    wile__buckets certain; /* the same, for those with no guard */
    int transition, trigger;
    int rivals[SHADOW_RIVALS], rival_count;
    int winners[SHADOW_NAMED + 1], winner_count;
} shadow_search;

static int shadow_trigger(const wile_transition_info *info, int n)
{
    if (n < info->events.count)
        return info->events.items[n];
    n -= info->events.count;
    if (info->polled && n == 0)
        return WILE_EVENT_TICK;
    return info->wildcard ? WILE_EVENT_UNNAMED : WILE_EVENT_NONE;
}

static int shadow_trigger_count(const wile_transition_info *info)
{
    return info->events.count + info->polled + info->wildcard + info->eventless;
}

/* At its deadline a timer fires only once, and must not be put off by a guard or a rival. */
static bool shadow_leaves_on_time(const wile_chart *chart, const wile__transition *own)
{
    const wile_transition_info *info = &own->info;
    return info->targets.count && !info->local && info->source && own->guard < 0 &&
           info->priority >= chart->highest_polled_priority;
}

/* Only a transition that nothing but its guard and a fixed time can stop is sure to win. */
static void shadow_index(shadow_search *search, int index)
{
    wile__lint *lint = search->lint;
    const wile__transition *own = &lint->chart->transitions[index];
    const wile_transition_info *info = &own->info;
    if (own->defers || own->merit >= 0 || lint->facts[index].never_true ||
        wile__has_computed_timer(own) || info->every >= 0 || info->cooldown > 0 || info->held >= 0)
        return;
    if (info->at_deadline && !shadow_leaves_on_time(lint->chart, own))
        return;
    for (int n = 0; n < shadow_trigger_count(info); n++)
        wile__buckets_add(own->guard < 0 ? &search->certain : &search->guarded, &lint->arena,
                          info->source, shadow_trigger(info, n), index);
}

/* Whether a state below `top`, down to `state`, can be frozen while `top` is not. */
static bool shadow_can_freeze(const wile_chart *chart, int state, int top)
{
    for (; chart->has_freeze && state > top; state = chart->states[state].info.parent)
        if (chart->states[state].freeze >= 0)
            return true;
    return false;
}

/* Whether the rival is tried, and its time is up, whenever the transition in hand could fire. */
static bool shadow_is_due(const shadow_search *search, int rival)
{
    const wile_chart *chart = search->lint->chart;
    const wile_transition_info *own = &chart->transitions[search->transition].info;
    const wile_transition_info *other = &chart->transitions[rival].info;
    if (search->trigger == WILE_EVENT_TICK && shadow_can_freeze(chart, other->source, own->source))
        return false;
    /* At a deadline, a polled transition counts only if its priority is higher. */
    if (own->at_deadline && !other->at_deadline && other->priority <= own->priority)
        return false;
    /* A deeper timer that fires leaves this transition's source active. */
    if (other->at_deadline && other->source > own->source)
        return false;
    /* A state has been active for at least as long as its descendants, unless they resume. */
    wile_time wait = other->after_longest > other->after ? other->after_longest : other->after;
    return wait <= 0 || (other->source <= own->source && !own->after_computed &&
                         wait <= own->after && !chart->states[own->source].is_kept);
}

/* Notes a rival for the finding to name. Always true, for a caller that has just found a proof. */
static bool shadow_wins(shadow_search *search, int rival)
{
    for (int i = 0; i < search->winner_count; i++)
        if (search->winners[i] == rival)
            return true;
    if (search->winner_count <= SHADOW_NAMED)
        search->winners[search->winner_count++] = rival;
    return true;
}

/* Collects the guarded rivals under one key. True if one with no guard settles the matter. */
static bool shadow_scan(shadow_search *search, const wile__buckets *buckets, int state, int trigger)
{
    if (!buckets->links)
        return false;
    int link = wile__buckets_first(buckets, state, trigger);
    for (int n = 0; link >= 0 && n < SHADOW_RIVALS; n++, link = buckets->links[link].next) {
        int rival = buckets->links[link].transition;
        if (!wile__is_tried_before(search->lint->chart, rival, search->transition))
            break;
        if (!shadow_is_due(search, rival))
            continue;
        if (buckets == &search->certain)
            return shadow_wins(search, rival);
        if (search->rival_count < SHADOW_RIVALS)
            search->rivals[search->rival_count++] = rival;
    }
    return false;
}

/* A choice never rests, so it hears no event. */
static bool shadow_never_rests(shadow_search *search, int state)
{
    int link = wile__buckets_first(&search->certain, state, WILE_EVENT_NONE);
    if (link < 0 || !search->certain.links || search->trigger == WILE_EVENT_NONE ||
        search->lint->chart->states[state].info.kind != WILE_KIND_CHOICE)
        return false;
    int rival = search->certain.links[link].transition;
    return !wile__lint_is_damped(&search->lint->chart->transitions[rival]) &&
           shadow_wins(search, rival);
}

/* Adds one state's rivals for the trigger, its prefixes and the wildcard. True if one is sure to
 * win. */
static bool shadow_gather(shadow_search *search, int state)
{
    if (!search->lint->chart->states[state].info.transitions.count)
        return false;
    for (int trigger = search->trigger;;) {
        if (shadow_scan(search, &search->certain, state, trigger))
            return true;
        shadow_scan(search, &search->guarded, state, trigger);
        if (trigger < 0)
            return shadow_never_rests(search, state);
        int prefix = search->lint->chart->events[trigger].info.prefix;
        trigger = prefix < 0 ? WILE_EVENT_UNNAMED : prefix;
    }
}

/* Whether the rivals in `chosen` leave the transition no room while `state` is active. */
static bool shadow_proved(shadow_search *search, int state, uint64_t chosen)
{
    wile__lint *lint = search->lint;
    wile__goal goals[SHADOW_RIVALS + 1];
    int count = wile__lint_goal(lint, goals, 0, search->transition, true);
    for (int i = 0; i < search->rival_count; i++)
        if (chosen >> i & 1)
            count = wile__lint_goal(lint, goals, count, search->rivals[i], false);
    for (int i = 0; i < count; i++)
        goals[i].scope = state;
    bool proved = wile__refute(lint->solver, goals, count);
    lint->effort -= lint->solver->spent;
    return proved;
}

/* Names only the rivals that the proof needs, and the earlier ones where there is a choice. */
static bool shadow_blame(shadow_search *search, int state)
{
    uint64_t chosen = UINT64_MAX;
    for (int i = search->rival_count - 1; i >= 0; i--) {
        uint64_t fewer = chosen & ~((uint64_t)1 << i);
        if (search->lint->effort > 0 && shadow_proved(search, state, fewer))
            chosen = fewer;
    }
    for (int i = 0; i < search->rival_count; i++)
        if (chosen >> i & 1)
            shadow_wins(search, search->rivals[i]);
    return true;
}

/* Whether every leaf within `state` picks a rival. `tried` rivals are known not to suffice. */
static bool shadow_covers(shadow_search *search, int state, int tried)
{
    const wile__state *states = search->lint->chart->states;
    if (shadow_gather(search, state))
        return true;
    search->lint->effort -= 8;
    if (search->lint->effort < 0)
        return false;
    int count = search->rival_count;
    if (count > tried && shadow_proved(search, state, UINT64_MAX))
        return shadow_blame(search, state);
    bool any = false;
    for (int child = state + 1; child < states[state].info.end; child = states[child].info.end) {
        if (wile__is_history(&states[child]))
            continue;
        search->rival_count = count;
        any = true;
        if (!shadow_covers(search, child, count))
            return false;
    }
    return any;
}

static bool shadow_holds(shadow_search *search)
{
    const wile_chart *chart = search->lint->chart;
    const wile_transition_info *info = &chart->transitions[search->transition].info;
    /* Such a choice picks among all of its branches as soon as the first one's turn comes. */
    bool competes = chart->states[info->source].weighs || chart->states[info->source].scores;
    search->winner_count = 0;
    for (int n = 0; n < shadow_trigger_count(info); n++) {
        bool beaten = false;
        search->trigger = shadow_trigger(info, n);
        search->rival_count = 0;
        for (int state = info->source; state && !beaten && !competes;) {
            state = chart->states[state].info.parent;
            beaten = shadow_gather(search, state);
        }
        if (!beaten && !shadow_covers(search, info->source, 0))
            return false;
    }
    return search->winner_count > 0;
}

static const char *shadow_explain(const shadow_search *search)
{
    wile__lint *lint = search->lint;
    int priority = lint->chart->transitions[search->transition].info.priority;
    wile__text text = wile__lint_text(lint, -1);
    for (int i = 0; i < search->winner_count && i < SHADOW_NAMED; i++) {
        const wile_transition_info *info = &lint->chart->transitions[search->winners[i]].info;
        wile__text_add(&text, i ? " or " : "");
        wile__text_add(&text, lint->chart->transitions[search->winners[i]].info.label);
        if (info->guard)
            wile__text_printf(&text, " when %s", info->guard);
        if (info->priority != priority)
            wile__text_printf(&text, " (priority %d)", info->priority);
    }
    wile__text_add(&text, search->winner_count > SHADOW_NAMED ? " or another" : "");
    wile__text_add(&text, " always wins");
    return wile__arena_string(&lint->arena, text.bytes, text.length);
}

/* ---- Waiting for longer than a state lasts ---- */

static wile_time shadow_longer(wile_time a, wile_time b)
{
    return a > b ? a : b;
}

static wile_time shadow_latest_deadline(const wile_transition_info *timer)
{
    return shadow_longer(shadow_longer(timer->after, timer->after_longest), timer->every);
}

/* For each state, the first timer of its own or of an ancestor that is sure to leave it, or -1. */
static const int *shadow_find_exits(wile__lint *lint)
{
    const wile_chart *chart = lint->chart;
    int *exits = WILE_NEW(&lint->arena, int, chart->info.state_count);
    for (int state = 0; exits && state < chart->info.state_count; state++) {
        int first = state ? exits[chart->states[state].info.parent] : -1;
        for (int i = 0; i < chart->states[state].tried.count; i++) {
            int index = chart->states[state].tried.items[i];
            const wile__transition *timer = &chart->transitions[index];
            const wile_transition_info *info = &timer->info;
            bool is_sure = info->at_deadline && shadow_leaves_on_time(chart, timer) &&
                           !wile__has_computed_timer(timer) && info->cooldown <= 0 &&
                           (info->after < 0 || info->every < 0);
            if (is_sure &&
                (first < 0 || shadow_latest_deadline(info) <
                                  shadow_latest_deadline(&chart->transitions[first].info)))
                first = index;
        }
        exits[state] = first;
    }
    return exits;
}

/* The cause if the source is always left before the transition is ready, or else NULL. */
static const char *shadow_too_late(wile__lint *lint, int transition, const int *exits)
{
    const wile__transition *own = &lint->chart->transitions[transition];
    int source = own->info.source;
    /* A state that resumes adds up the time of its stays. */
    if (exits[source] < 0 || wile__has_computed_timer(own) || lint->chart->states[source].is_kept)
        return NULL;
    const wile_transition_info *exit = &lint->chart->transitions[exits[source]].info;
    wile_time wait = shadow_longer(shadow_longer(own->info.after, own->info.held), own->info.every);
    if (wait <= shadow_latest_deadline(exit))
        return NULL;
    wile__text text = wile__lint_text(lint, -1);
    wile__text_add(&text, "it waits for ");
    wile__text_duration(&text, wait);
    wile__text_printf(&text, ", and %s always leaves within ", exit->label);
    wile__text_duration(&text, shadow_latest_deadline(exit));
    return wile__arena_string(&lint->arena, text.bytes, text.length);
}

void wile__lint_shadows(wile__lint *lint)
{
    const wile_chart *chart = lint->chart;
    shadow_search search = {.lint = lint};
    for (int state = 0; state < chart->info.state_count; state++)
        for (int i = 0; i < chart->states[state].tried.count; i++)
            shadow_index(&search, chart->states[state].tried.items[i]);
    const int *exits = shadow_find_exits(lint);
    for (int i = 0; exits && i < chart->info.transition_count && !lint->arena.failed; i++) {
        wile__transition_facts *facts = &lint->facts[i];
        if (facts->never_true)
            continue;
        search.transition = i;
        facts->shadow = shadow_too_late(lint, i, exits);
        facts->remedy = facts->shadow ? "change a duration, or add a guard"
                                      : "reorder them, or change a guard or a priority";
        /* A branch with a weight or a score competes whatever its place, and under no repeat so
         * may any. */
        if (!facts->shadow && chart->transitions[i].merit < 0 &&
            !chart->states[chart->transitions[i].info.source].info.no_repeat &&
            shadow_holds(&search))
            facts->shadow = shadow_explain(&search);
        facts->shadowed = facts->shadow != NULL;
    }
}
