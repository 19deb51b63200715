/* Taking transitions: exits inside-out, their actions, then entries outside-in. */
#ifndef WILE_MICROSTEP_H
#define WILE_MICROSTEP_H

#include "engine/step.h"

/* Notes a transition near the limit. Past it, halts the step with an error and returns false. */
bool wile__near_limit(wile__step *step, int transition);

/* Counts a microstep, and says whether it may be taken. */
WILE_INLINE bool wile__count_microstep(wile__step *step, int transition)
{
    step->progress.moved = true;
    return ++step->progress.microsteps <= step->call.chart->max_microsteps - WILE_RECENT ||
           wile__near_limit(step, transition);
}

/* Does a chore, or has the tap record it. */
void wile__perform(wile__step *step, wile__chore chore, int index);

/* Takes the first `count` of the step's picks. */
void wile__take(wile__step *step, int count);

/* To enter from nothing: clear the aims, aim at any states, and enter the root. */
void wile__clear_aims(wile__step *step, int domain);
void wile__aim(wile__step *step, int state);
/* Whether a state can be entered together with those aimed at. */
bool wile__can_aim(const wile__step *step, int state);
void wile__enter_root(wile__step *step);

void wile__exit_below(wile__step *step, int state);

#endif
