/* The moves from a waypoint: each event that is listened for, each wait, and each way for a task to
 * end.
 *
 * A move is first played with the values as they stand. Each decision that the step made is then
 * flipped, which gives a variant: the same move after some settings. If `tick` found `distance < 2`
 * false, one variant is `set distance 0` and `tick`. Variants are played and flipped in their turn,
 * until each expression has gone both ways. A step through hundreds of regions makes hundreds of
 * decisions, so flips that set different inputs are joined in one variant. */
#include "analysis/paths/explore.h"

#include "analysis/paths/inputs.h"
#include "analysis/paths/symbols.h"
#include "analysis/paths/waits.h"
#include "analysis/paths/waypoints.h"
#include "engine/finish.h"

#include <math.h>

enum { EXPLORE_WAITS = 12, EXPLORE_SPARE = 24, EXPLORE_FORESEEN = 16 };

/* With more decisions than this in one step, the first visit flips as many at once as it can. */
enum { EXPLORE_MANY_DECISIONS = 16 };

/* A wait is costly if it takes this share of the whole bound, and at least so many steps' work. */
enum { EXPLORE_COSTLY_SHARE = 16, EXPLORE_COSTLY_STEPS = 1000 };

/* A move's settings, and the first decision that no other variant will turn. */
typedef struct explore_variant {
    int first, count, from;
} explore_variant;

typedef struct wile__explorer {
    int *events, event_count; /* to send from the waypoint in hand */
    int *listed;              /* the visit on which each was listed, from WILE_EVENT_UNNAMED on */
    int visit;
    bool *reads_payload; /* by node */
    int *tried;          /* the round on which each site was last false, and true */
    int round, spare;
    bool reads_dt;
    long long costly;   /* the work of a costly wait */
    wile_time too_long; /* the shortest wait that has been costly */
    explore_variant *variants;
    int variant_count, variant_capacity;
    wile__setting *settings;
    int setting_count, setting_capacity;
} wile__explorer;

static void explore_add_setting(wile__paths *paths, wile__setting setting)
{
    wile__explorer *explorer = paths->explorer;
    wile__setting *all =
        wile__arena_grow(&paths->lint.arena, explorer->settings, explorer->setting_count,
                         &explorer->setting_capacity, sizeof *all);
    if (all) {
        explorer->settings = all;
        all[explorer->setting_count++] = setting;
    }
}

static bool explore_differs(const wile__unknown *unknown)
{
    return unknown->value != unknown->preferred &&
           !(isnan(unknown->value) && isnan(unknown->preferred));
}

/* The settings of `base`, with the solver's changes if there is one. */
static void explore_add_variant(wile__paths *paths, explore_variant base,
                                const wile__solver *solver, int from)
{
    wile__explorer *explorer = paths->explorer;
    int first = explorer->setting_count;
    int unknowns = solver ? solver->unknown_count : 0;
    for (int i = 0; i < base.count; i++) {
        wile__setting setting = explorer->settings[base.first + i];
        bool stands = true;
        for (int u = 0; u < unknowns; u++) {
            const wile__unknown *unknown = &solver->unknowns[u];
            stands &= unknown->leaf->op != setting.op || unknown->leaf->index != setting.index ||
                      !explore_differs(unknown);
        }
        if (stands)
            explore_add_setting(paths, setting);
    }
    for (int u = 0; u < unknowns; u++) {
        const wile__unknown *unknown = &solver->unknowns[u];
        if (explore_differs(unknown))
            explore_add_setting(
                paths, (wile__setting){unknown->leaf->op, unknown->leaf->index, unknown->value});
    }
    explore_variant *all =
        wile__arena_grow(&paths->lint.arena, explorer->variants, explorer->variant_count,
                         &explorer->variant_capacity, sizeof *all);
    if (all) {
        explorer->variants = all;
        all[explorer->variant_count++] =
            (explore_variant){first, explorer->setting_count - first, from};
    }
}

/* Adds the solver's changes to the last variant, unless that sets one of the same inputs. */
static bool explore_join_variant(wile__paths *paths, const wile__solver *solver)
{
    wile__explorer *explorer = paths->explorer;
    explore_variant *last = &explorer->variants[explorer->variant_count - 1];
    paths->work -= last->count;
    for (int u = 0; u < solver->unknown_count; u++) {
        const wile__unknown *unknown = &solver->unknowns[u];
        for (int i = last->first; explore_differs(unknown) && i < last->first + last->count; i++)
            if (explorer->settings[i].op == unknown->leaf->op &&
                explorer->settings[i].index == unknown->leaf->index)
                return false;
    }
    for (int u = 0; u < solver->unknown_count; u++) {
        const wile__unknown *unknown = &solver->unknowns[u];
        if (explore_differs(unknown))
            explore_add_setting(
                paths, (wile__setting){unknown->leaf->op, unknown->leaf->index, unknown->value});
    }
    last->count = explorer->setting_count - last->first;
    return true;
}

/* Each way of each site gets a variant. A few spare ones try ways that were seen in new company. */
static void explore_flip(wile__paths *paths, explore_variant variant, bool eager)
{
    wile__explorer *explorer = paths->explorer;
    int count = 0;
    const wile__decision *decisions = wile__symbols_decisions(paths, &count);
    bool joins = eager && count > EXPLORE_MANY_DECISIONS;
    int variants_before = explorer->variant_count;
    for (int i = 0; i < count; i++)
        explorer->tried[2 * decisions[i].site + decisions[i].truth] = explorer->round;
    for (int i = 0; i < count && wile__paths_goes_on(paths); i++) {
        int *tried = &explorer->tried[2 * decisions[i].site + !decisions[i].truth];
        /* A way that any earlier move has taken can wait for the second visit. */
        if (joins && *tried > 0)
            continue;
        bool fresh = *tried != explorer->round;
        if (!fresh && i < variant.from)
            continue;
        if (!fresh && explorer->spare-- <= 0) {
            if (!eager)
                wile__paths_note_sampling(paths);
            continue;
        }
        const wile__solver *solver = wile__symbols_flip(paths, i, true);
        if (solver) {
            *tried = explorer->round;
        } else if (fresh && *tried != -explorer->round) {
            /* Once in a round, try it without holding the earlier decisions as they were. */
            *tried = -explorer->round;
            solver = i > 0 ? wile__symbols_flip(paths, i, false) : NULL;
        }
        bool can_join = joins && explorer->variant_count > variants_before;
        if (solver && !(can_join && explore_join_variant(paths, solver)))
            explore_add_variant(paths, variant, solver, i + 1);
    }
}

/* A deferred event meets its guards in a later step, when it is too late to choose its payload. */
static void explore_foresee(wile__paths *paths, int event)
{
    const wile_chart *chart = paths->chart;
    if (event < 0 || !chart->events[event].info.member_count)
        return;
    paths->work -= 8LL * chart->info.transition_count;
    for (int i = 0, seen = 0; i < chart->info.transition_count && seen < EXPLORE_FORESEEN; i++) {
        const wile__transition *own = &chart->transitions[i];
        if (own->guard >= 0 && paths->explorer->reads_payload[own->guard] &&
            wile__listens(chart, &own->info, event)) {
            wile__symbols_foresee(paths, own->guard);
            seen++;
        }
    }
}

/* Leaves in the sandbox the inputs that the move began with. A start has no waypoint, and those
 * that it ended with will do. */
static void explore_rewind(wile__paths *paths, int waypoint, const wile__move *move)
{
    if (waypoint >= 0)
        wile__paths_restore(paths, waypoint);
    wile__paths_prepare(paths, move);
}

/* One long tick can hold a thousand instants, each of which offers every deferred event again. A
 * wait and its variants must not use up the bound, so they are charged only down to `least_left`,
 * and such long waits are then given up. A hunt needs none of this, as it waits frame by frame. */
static void explore_limit_wait(wile__paths *paths, const wile__move *move, long long least_left)
{
    if (paths->hunt || move->event != WILE_EVENT_TICK || move->dt <= WILE_MS(1) ||
        paths->work >= least_left)
        return;
    paths->work = least_left;
    paths->bounded = true;
    paths->explorer->too_long = move->dt;
}

static void explore_move(wile__paths *paths, int waypoint, wile__move move, bool eager)
{
    wile__explorer *explorer = paths->explorer;
    long long least_left = paths->work - explorer->costly;
    explorer->round++;
    explorer->spare = eager ? 0 : EXPLORE_SPARE;
    explorer->variant_count = explorer->setting_count = 0;
    for (int i = 0; i < move.setting_count; i++)
        explore_add_setting(paths, move.settings[i]);
    explore_add_variant(paths, (explore_variant){0, explorer->setting_count, 0}, NULL, 0);
    for (int i = 0; i < explorer->variant_count && wile__paths_goes_on(paths); i++) {
        if (move.event == WILE_EVENT_TICK && move.dt >= explorer->too_long)
            break;
        explore_variant variant = explorer->variants[i];
        move.settings = variant.count ? explorer->settings + variant.first : NULL;
        move.setting_count = variant.count;
        if (waypoint >= 0)
            wile__paths_restore(paths, waypoint);
        wile__symbols_reset(paths, true);
        wile_status status = wile__paths_play(paths, &move);
        explore_limit_wait(paths, &move, least_left);
        if (status >= 0)
            wile__paths_keep(paths, waypoint, &move, false);
        if (status == WILE_DEFERRED && !i)
            explore_foresee(paths, move.event);
        explore_rewind(paths, waypoint, &move);
        explore_flip(paths, variant, eager);
    }
    paths->move = NULL;
}

static void explore_list(wile__paths *paths, int event)
{
    wile__explorer *explorer = paths->explorer;
    int *listed = &explorer->listed[event - WILE_EVENT_UNNAMED];
    if (*listed != explorer->visit && (event < 0 || wile__may_send(paths, event)))
        explorer->events[explorer->event_count++] = event;
    *listed = explorer->visit;
}

/* A wildcard hears more than the unnamed event: a named one may carry a payload, or be kept. */
static void explore_list_triggers(wile__paths *paths, const wile__transition *own, bool eager)
{
    for (int i = 0; i < own->info.events.count; i++)
        explore_list(paths, own->info.events.items[i]);
    if (own->info.polled || own->info.eventless)
        explore_list(paths, WILE_EVENT_TICK);
    if (own->info.wildcard)
        explore_list(paths, WILE_EVENT_UNNAMED);
    bool reads_payload = own->guard >= 0 && paths->explorer->reads_payload[own->guard];
    if (eager || !(own->defers || reads_payload || paths->hunt ||
                   (own->info.wildcard && paths->chart->payload_names.count)))
        return;
    paths->work -= 8LL * paths->chart->info.event_count;
    for (int event = 0; event < paths->chart->info.event_count; event++)
        if (own->info.eventless || wile__listens(paths->chart, &own->info, event))
            explore_list(paths, event);
}

static void explore_list_events(wile__paths *paths, bool eager)
{
    const wile_chart *chart = paths->chart;
    paths->explorer->visit++;
    paths->explorer->event_count = 0;
    if (paths->hunt)
        explore_list(paths, WILE_EVENT_TICK);
    for (int state = 0; state >= 0;
         state = wile__next_active(chart, paths->lint.sandbox.brain, state, true)) {
        wile_list tried = chart->states[state].tried;
        if (!eager && chart->states[state].info.update.count)
            explore_list(paths, WILE_EVENT_TICK);
        for (int i = 0; i < tried.count && (!eager || paths->pending_in[state]); i++) {
            const wile__transition *own = &chart->transitions[tried.items[i]];
            paths->work -= 4;
            if (!eager || (!own->defers && wile__paths_is_pending(paths, tried.items[i])))
                explore_list_triggers(paths, own, eager);
        }
    }
}

/* The shortest waits of different lengths, in order. Returns their number. */
static int explore_list_waits(wile__paths *paths, bool eager, wile__wait *chosen,
                              wile_time *soonest)
{
    int count = 0;
    int running = 0;
    const wile__wait *waits = wile__list_waits(paths, &running);
    for (int i = 0; i < running; i++) {
        int at = 0;
        *soonest = waits[i].left < *soonest ? waits[i].left : *soonest;
        if (eager && waits[i].transition >= 0 &&
            !wile__paths_is_pending(paths, waits[i].transition))
            continue;
        while (at < count && chosen[at].left < waits[i].left)
            at++;
        if (at == EXPLORE_WAITS || (at < count && chosen[at].left == waits[i].left))
            continue;
        count += count < EXPLORE_WAITS;
        memmove(chosen + at + 1, chosen + at, (size_t)(count - at - 1) * sizeof *chosen);
        chosen[at] = waits[i];
    }
    return count;
}

static void explore_finish(wile__paths *paths, int waypoint, int state, const char *outcome)
{
    wile__move move = {paths->chart->states[state].info.completion, WILE_NO_WAIT,
                       .outcome = outcome};
    explore_move(paths, waypoint, move, false);
}

/* A callback may finish a task with no outcome, with one that is waited for, or with the one that
 * a parallel state passes on. */
static void explore_tasks(wile__paths *paths, int waypoint)
{
    const wile_chart *chart = paths->chart;
    const wile__sandbox *sandbox = &paths->lint.sandbox;
    const unsigned char *brain =
        paths->waypoints[waypoint].agent + (sandbox->brain - sandbox->agent);
    for (int state = 0; state >= 0; state = wile__next_active(chart, brain, state, true)) {
        const wile_state_info *info = &chart->states[state].info;
        if (!info->is_task || wile__is_complete(chart, brain, state))
            continue;
        explore_finish(paths, waypoint, state, NULL);
        for (int i = 0; i < info->outcomes.count; i++)
            explore_finish(paths, waypoint, state,
                           chart->events[info->outcomes.first + i].info.outcome);
        if (chart->states[info->parent].info.kind == WILE_KIND_PARALLEL)
            explore_finish(paths, waypoint, state, WILE_FAILED);
    }
}

/* Nothing is set, since no game would bring an agent that has ended back to life. */
static void explore_last_tick(wile__paths *paths, int waypoint)
{
    const wile__move tick = {WILE_EVENT_TICK, WILE_NO_WAIT, .dt = WILE_HUNT_FRAME};
    int decisions = 0;
    wile__symbols_reset(paths, true);
    if (wile__paths_play(paths, &tick) >= 0)
        wile__paths_keep(paths, waypoint, &tick, false);
    wile__symbols_decisions(paths, &decisions);
    if (decisions)
        wile__paths_note_sampling(paths);
    paths->move = NULL;
}

void wile__explore(wile__paths *paths, int waypoint, bool eager)
{
    wile__explorer *explorer = paths->explorer;
    wile__wait waits[EXPLORE_WAITS];
    wile_time soonest = INT64_MAX;
    wile__paths_restore(paths, waypoint);
    if (wile__ended(paths->chart, paths->lint.sandbox.brain)) {
        explore_last_tick(paths, waypoint);
        return;
    }
    explore_list_events(paths, eager);
    int wait_count = explore_list_waits(paths, eager, waits, &soonest);
    /* A tick that only polls must not let a timer run out. */
    wile_time frame = paths->hunt ? WILE_HUNT_FRAME : WILE_MS(1);
    wile_time brief = soonest > frame ? frame : 0;
    for (int i = 0; i < explorer->event_count; i++)
        explore_move(paths, waypoint, (wile__move){explorer->events[i], WILE_NO_WAIT, .dt = brief},
                     eager);
    for (int i = 0; i < wait_count; i++) {
        wile__move move = {WILE_EVENT_TICK, waits[i].cell, .dt = waits[i].left};
        /* A hunt stops a frame short, so that the inputs can change just as the timer runs out. */
        if (paths->hunt && move.cell >= 0 && move.dt > frame)
            move.dt -= frame;
        explore_move(paths, waypoint, move, eager);
    }
    /* A guard may hold only while the game is paused. */
    if (!eager && !paths->hunt && explorer->reads_dt && brief)
        explore_move(paths, waypoint, (wile__move){WILE_EVENT_TICK, WILE_NO_WAIT, .dt = 0}, false);
    if (!eager)
        explore_tasks(paths, waypoint);
}

void wile__explore_start(wile__paths *paths, int seed)
{
    wile__move start = wile__first_move(paths);
    start.dt = seed;
    explore_move(paths, -1, start, false);
}

bool wile__explore_init(wile__paths *paths)
{
    const wile_chart *chart = paths->chart;
    wile__arena *arena = &paths->lint.arena;
    wile__explorer *explorer = paths->explorer = WILE_NEW(arena, wile__explorer, 1);
    if (!explorer)
        return false;
    long long least = (long long)WILE_PATHS_STEP * EXPLORE_COSTLY_STEPS;
    explorer->costly = paths->work / EXPLORE_COSTLY_SHARE;
    explorer->costly = explorer->costly < least ? least : explorer->costly;
    explorer->too_long = INT64_MAX;
    explorer->events = WILE_NEW(arena, int, chart->info.event_count - WILE_EVENT_UNNAMED);
    explorer->listed = WILE_NEW(arena, int, chart->info.event_count - WILE_EVENT_UNNAMED);
    explorer->reads_payload = WILE_NEW(arena, bool, chart->exprs.count);
    explorer->tried = WILE_NEW(arena, int, 4 * (size_t)chart->exprs.count);
    for (int i = 0; explorer->reads_payload && i < chart->exprs.count; i++) {
        const wile__expr *node = &chart->exprs.nodes[i];
        explorer->reads_dt |= node->op == WILE_OP_DT;
        explorer->reads_payload[i] = node->op == WILE_OP_PAYLOAD ||
                                     (node->left >= 0 && explorer->reads_payload[node->left]) ||
                                     (node->right >= 0 && explorer->reads_payload[node->right]);
    }
    return !arena->failed;
}
