/* A script cannot choose a draw, only the seed that it starts with. So for a weighted branch that
 * has not fired, or a delay drawn from a range, the moves that led to the draw are played again
 * under seed 1, 2, 3 and so on. A run that shows something new is played once more, and kept. */
#include "analysis/paths/seeds.h"

#include "analysis/paths/novelty.h"
#include "analysis/paths/symbols.h"
#include "analysis/paths/waypoints.h"

enum { PATHS_WEIGHT_SEEDS = 50000, PATHS_DELAY_SEEDS = 400 };

/* Makes the chain's moves under another seed. Returns whether that led to anything new. */
static bool paths_replay(wile__paths *paths, int count, int seed, bool keep)
{
    bool fresh = false;
    for (int i = 0, parent = -1; i < count && !paths->lint.arena.failed; i++) {
        wile__move move = paths->waypoints[paths->chain[i]].move;
        wile_time left = move.cell < 0 ? 0 : wile__get64(paths->lint.sandbox.brain + move.cell);
        /* The first move is the start. A wait lasts as long as its timer does under this seed, or
         * in a hunt stops a frame short. */
        if (i == 0)
            move.dt = seed;
        else if (paths->hunt && left > WILE_HUNT_FRAME)
            move.dt = left - WILE_HUNT_FRAME;
        else if (left > 0)
            move.dt = left;
        wile__symbols_reset(paths, keep);
        if (wile__paths_play(paths, &move) < 0)
            return fresh;
        fresh |= paths->newly_fired_count > 0 || (paths->hunt && paths->hunt->any_broke);
        if (keep)
            parent = wile__paths_keep(paths, parent, &move, true);
    }
    return fresh || (!keep && !wile__ended(paths->chart, paths->lint.sandbox.brain) &&
                     wile__novelty_has_new_fact(paths));
}

void wile__try_seeds(wile__paths *paths)
{
    paths->has_draws = false;
    for (int i = 0; i < paths->chart->info.transition_count && wile__paths_goes_on(paths); i++) {
        bool weighs = paths->chart->transitions[i].info.weight != NULL;
        if (paths->drawn_at[i] < 0)
            continue;
        int count = wile__paths_chain(paths, paths->drawn_at[i]);
        long long reserve = paths->work / 4 * 3;
        paths->drawn_at[i] = WILE_DRAW_TRIED;
        for (int seed = 1;
             seed <= (weighs ? PATHS_WEIGHT_SEEDS : PATHS_DELAY_SEEDS) && paths->work > reserve &&
             wile__paths_goes_on(paths) && !(weighs && paths->fired[i]);
             seed++)
            if (paths_replay(paths, count, seed, false))
                paths_replay(paths, count, seed, true);
        paths->bounded |= weighs && !paths->fired[i];
    }
}
