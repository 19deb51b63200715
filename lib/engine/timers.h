/* A timer is 64 bits in the brain that hold the time left. Each tick subtracts its dt from all of
 * them, so a brain needs no clock. A timer at zero or below has run out. Most stop at zero, and are
 * called plain; that of an `every` goes on below it, to remember by how much it overshot. */
#ifndef WILE_TIMERS_H
#define WILE_TIMERS_H

#include "base/number.h"
#include "engine/step.h"

#include <wile/detail/quiet_time.h>

/* What a `held` timer holds while its guard is not known to be true. */
#define WILE_NOT_HOLDING ((int64_t)-1)
/* In exact time, a timer at zero is due: it is still to be tried at its deadline. One that could
 * not fire then is overdue, and is polled. */
#define WILE_TIMER_OVERDUE ((int64_t)-1)
/* An `after` that has fired in this stay. It is marked only where exact time or `resume` cares. */
#define WILE_TIMER_SPENT ((int64_t)-2)
/* What a timer holds during a load, until it is given a time. No tick can overflow it, should the
 * load be abandoned. */
#define WILE_TIMER_UNSET (-WILE_TIME_MAX - 1)

/* Leaves out delayed sends. */
WILE_INLINE void wile__count_down(const wile__layout *layout, unsigned char *brain, wile_time dt)
{
    unsigned char *cell = brain + layout->timers;
    for (int i = layout->plain_timers; i > 0; i--, cell += 8)
        wile__count_down_cell(cell, true, dt);
    for (int i = layout->every_timers; i > 0; i--, cell += 8)
        wile__count_down_cell(cell, false, dt);
}

/* Moves all time on, that of delayed sends too, but not that of frozen states. */
void wile__advance(wile__step *step, wile_time dt);

/* Starts a state's timers, but for the `every` of the transition that brought it here. With
 * `only_unset`, only those that hold WILE_TIMER_UNSET. */
void wile__start_timers(wile__step *step, int state, int arriving, bool only_unset);

/* The cell of a transition that is tried at its deadline. */
static inline int wile__deadline_cell(const wile__transition *transition)
{
    int after = transition->timers[WILE_TIMER_AFTER];
    return after >= 0 ? after : transition->timers[WILE_TIMER_EVERY];
}

/* Such a transition was due and cannot fire. An `after` becomes overdue; an `every` skips the beat.
 */
void wile__miss_deadline(wile__step *step, int transition);

/* What the brain must know of a transition that is being taken: its cooldown and its `every`
 * restart, its `after` is spent, and a choice with no repeat remembers it. */
void wile__note_taken(wile__step *step, int transition);

static inline bool wile__is_noted_when_taken(const wile_chart *chart, int index)
{
    const wile__transition *transition = &chart->transitions[index];
    const wile__state *source = &chart->states[transition->info.source];
    return transition->info.cooldown >= 0 || transition->info.every >= 0 ||
           transition->info.at_deadline || (transition->timed && source->is_kept) ||
           source->info.no_repeat;
}

/* Starts or resets the timer of a `held` transition, by whether its guard holds on this tick. */
void wile__note_held(wile__step *step, int transition, bool holds);

/* Samples the guard of each `held` transition of the active states that are not frozen. */
void wile__sample_held(wile__step *step);

#endif
