#include "analysis/paths/waypoints.h"

#include "analysis/paths/novelty.h"

#include <assert.h>

/* The bytes that agents may take before only those with a new fact are kept. Those get as much
 * again. */
enum { WAYPOINT_MEMORY = 96 << 20 };

void wile__waypoints_enqueue(wile__paths *paths, int waypoint, wile__tier tier)
{
    assert(tier != WILE_TIER_NONE);
    paths->waypoints[waypoint].next = -1;
    if (paths->heads[tier] < 0)
        paths->heads[tier] = waypoint;
    else
        paths->waypoints[paths->tails[tier]].next = waypoint;
    paths->tails[tier] = waypoint;
}

static void *paths_copy(wile__paths *paths, const void *bytes, size_t size)
{
    void *copy = size ? wile__arena_take(&paths->lint.arena, size, 1) : NULL;
    paths->stored += size;
    return copy ? memcpy(copy, bytes, size) : NULL;
}

/* The queue that the sandbox's agent belongs in, if any. */
static wile__tier waypoint_tier(wile__paths *paths, int parent, const wile__move *move)
{
    /* A hunt gives a machine that an event has ended one more tick, so that it is judged. */
    bool awaits_judge = paths->hunt && move->event != WILE_EVENT_TICK;
    if (!awaits_judge && wile__ended(paths->chart, paths->lint.sandbox.brain))
        return WILE_TIER_NONE;
    wile__tier tier =
        wile__novelty_judge(paths, paths->moved || move->cell != WILE_NO_WAIT || parent < 0);
    bool has_new_fact = tier == WILE_TIER_EAGER || tier == WILE_TIER_FACT;
    size_t room = has_new_fact ? 2 * (size_t)WAYPOINT_MEMORY : WAYPOINT_MEMORY;
    if (tier == WILE_TIER_NONE || paths->stored <= room)
        return tier;
    paths->bounded = true;
    return WILE_TIER_NONE;
}

/* Notes what its move was the first to fire, draw or break. */
static void waypoint_take_credit(wile__paths *paths, int waypoint)
{
    for (int i = 0; i < paths->newly_fired_count; i++) {
        bool was_pending = wile__paths_is_pending(paths, paths->newly_fired[i]);
        paths->pending -= was_pending;
        paths->pending_in[paths->chart->transitions[paths->newly_fired[i]].info.source] -=
            was_pending;
        paths->fired[paths->newly_fired[i]] = true;
    }
    for (int i = 0; i < paths->drawn_count; i++)
        paths->drawn_at[paths->drawn[i]] = waypoint;
    paths->has_draws |= paths->drawn_count > 0;
    for (int i = 0; paths->hunt && i < paths->chart->info.property_count; i++) {
        if (paths->hunt->broke[i]) {
            paths->hunt->found_at[i] = waypoint;
            paths->hunt->unbroken--;
        }
    }
}

int wile__paths_keep(wile__paths *paths, int parent, const wile__move *move, bool always)
{
    const wile__sandbox *sandbox = &paths->lint.sandbox;
    wile__tier tier = waypoint_tier(paths, parent, move);
    always |= paths->hunt && paths->hunt->any_broke;
    if (tier == WILE_TIER_NONE && !always && !paths->newly_fired_count && !paths->drawn_count)
        return -1;
    wile__waypoint fresh = {parent, -1, *move, NULL, paths->newly_fired_count > 0};
    if (paths->hunt && move->event == WILE_EVENT_TICK)
        fresh.move.dt = paths->ticked;
    fresh.move.settings =
        paths_copy(paths, move->settings, (size_t)move->setting_count * sizeof *move->settings);
    fresh.agent = tier == WILE_TIER_NONE ? NULL : paths_copy(paths, sandbox->agent, sandbox->size);
    wile__waypoint *all =
        wile__arena_grow(&paths->lint.arena, paths->waypoints, paths->waypoint_count,
                         &paths->waypoint_capacity, sizeof *all);
    paths->waypoints = all ? all : paths->waypoints;
    if (paths->lint.arena.failed)
        return -1;
    int waypoint = paths->waypoint_count++;
    paths->waypoints[waypoint] = fresh;
    paths->stored += 2 * sizeof fresh;
    paths->situations += tier != WILE_TIER_NONE;
    if (tier != WILE_TIER_NONE)
        wile__waypoints_enqueue(paths, waypoint, tier);
    waypoint_take_credit(paths, waypoint);
    return waypoint;
}
