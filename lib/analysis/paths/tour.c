#include "analysis/paths/tour.h"

#include "analysis/lint/survey.h"
#include "analysis/paths/explore.h"
#include "analysis/paths/inputs.h"
#include "analysis/paths/novelty.h"
#include "analysis/paths/seeds.h"
#include "analysis/paths/symbols.h"
#include "analysis/paths/waits.h"
#include "analysis/paths/waypoints.h"

static void paths_notify(void *user, const wile_notice *notice)
{
    wile__paths *paths = user;
    paths->work -= WILE_PATHS_STEP / 64;
    if (notice->kind == WILE_NOTICE_OFFER) {
        paths->offers++;
        for (int slot = 0; slot < paths->chart->layout.slots; slot++)
            paths->work -= 8LL * paths->candidates[wile__slot(paths->lint.sandbox.brain, slot)];
    }
    if (notice->kind == WILE_NOTICE_ENTER)
        paths->entered[notice->index] = true;
    if (notice->kind == WILE_NOTICE_TRANSITION) {
        paths->moved = true;
        paths->transitions_taken++;
        if (!paths->fired[notice->index] && !paths->is_newly_fired[notice->index]) {
            paths->is_newly_fired[notice->index] = true;
            paths->newly_fired[paths->newly_fired_count++] = notice->index;
        }
    }
    if (paths->listener)
        paths->listener(paths, notice);
    else
        wile__symbols_notify(paths, notice);
}

void wile__tour(wile__paths *paths)
{
    while (wile__paths_goes_on(paths)) {
        int tier = 0;
        while (tier < WILE_TIER_NONE && paths->heads[tier] < 0)
            tier++;
        if (tier > WILE_TIER_EAGER && paths->has_draws) {
            wile__try_seeds(paths);
            continue;
        }
        if (tier == WILE_TIER_NONE)
            return;
        int waypoint = paths->heads[tier];
        paths->heads[tier] = paths->waypoints[waypoint].next;
        if (tier == WILE_TIER_EAGER)
            wile__waypoints_enqueue(paths, waypoint, WILE_TIER_FACT);
        wile__explore(paths, waypoint, tier == WILE_TIER_EAGER);
    }
    paths->bounded |= paths->work <= 0;
}

bool wile__tour_init(wile__paths *paths)
{
    const wile_chart *chart = paths->chart;
    wile__arena *arena = &paths->lint.arena;
    int transitions = chart->info.transition_count;
    paths->fired = WILE_NEW(arena, bool, transitions);
    paths->is_newly_fired = WILE_NEW(arena, bool, transitions);
    paths->newly_fired = WILE_NEW(arena, int, transitions);
    paths->drawn_at = WILE_NEW(arena, int, transitions);
    paths->entered = WILE_NEW(arena, bool, chart->info.state_count);
    paths->pending_in = WILE_NEW(arena, int, chart->info.state_count);
    paths->candidates = WILE_NEW(arena, int, chart->info.state_count);
    paths->payload = wile__arena_take(arena, chart->max_payload, 1);
    if (!wile__lint_survey(&paths->lint, false) ||
        !wile__sandbox_init(&paths->lint.sandbox, arena, chart, paths_notify, paths) ||
        !wile__inputs_init(paths) || !wile__waits_init(paths) || !wile__symbols_init(paths) ||
        !wile__novelty_init(paths) || !wile__explore_init(paths))
        return false;
    for (int i = 0; i < transitions; i++) {
        paths->drawn_at[i] = WILE_DRAW_UNSEEN;
        paths->pending += wile__paths_is_pending(paths, i);
        paths->pending_in[chart->transitions[i].info.source] += wile__paths_is_pending(paths, i);
    }
    for (int i = 0; i < chart->info.state_count; i++)
        paths->candidates[i] = chart->states[i].tried.count +
                               (i ? paths->candidates[chart->states[i].info.parent] : 0);
    for (int tier = 0; tier < WILE_TIER_NONE; tier++)
        paths->heads[tier] = -1;
    return true;
}
