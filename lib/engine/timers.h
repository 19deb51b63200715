/* A timer is 64 bits in the brain that hold the time left. Each tick subtracts its dt from all of
 * them, so a brain needs no clock. A timer at zero or below has run out. Most stop at zero, and are
 * called plain; that of an `every` goes on below it, to remember by how much it overshot. */
#ifndef WILE_TIMERS_H
#define WILE_TIMERS_H

#include "base/number.h"
#include "engine/step.h"

/* What a `held` timer holds while its guard is not known to be true. */
#define WILE_NOT_HOLDING ((int64_t)-1)
/* What a timer holds during a load, until it is given a time. No tick can overflow it, should the
 * load be abandoned. */
#define WILE_TIMER_UNSET (-WILE_TIME_MAX - 1)

/* `dt` is at most WILE_TIME_MAX. A plain timer stops at zero, and one below zero stays as it is. */
WILE_INLINE int64_t wile__count_down_cell(unsigned char *cell, bool plain, wile_time dt)
{
    int64_t left = wile__get64(cell);
    int64_t plain_least = left < 0 ? left : 0;
    int64_t least = plain ? plain_least : -WILE_TIME_MAX;
    left = left - dt > least ? left - dt : least;
    wile__put64(cell, left);
    return left;
}

/* Leaves out delayed sends. */
WILE_INLINE void wile__count_down(const wile__layout *layout, unsigned char *brain, wile_time dt)
{
    unsigned char *cell = brain + layout->timers;
    for (int i = layout->plain_timers; i > 0; i--, cell += 8)
        wile__count_down_cell(cell, true, dt);
    for (int i = layout->every_timers; i > 0; i--, cell += 8)
        wile__count_down_cell(cell, false, dt);
}

/* Moves all time on, that of delayed sends too. */
void wile__advance(wile__step *step, wile_time dt);

/* Starts a state's timers, but for the `every` of the transition that brought it here. */
void wile__arm(wile__step *step, int state, int arriving);
/* Starts only those that are WILE_TIMER_UNSET. */
void wile__arm_unset(wile__step *step, int state);
/* Restarts the cooldown and the `every` of a transition that fires. */
void wile__rearm(wile__step *step, int transition);

/* Samples the guard of each `held` transition of the active states. */
void wile__sample_held(wile__step *step);

#endif
