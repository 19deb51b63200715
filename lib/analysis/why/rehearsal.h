/* A step that the engine takes without touching the agent. The step's tap keeps the variables in a
 * copy, performs assignments on that copy, and skips every other action. */
#ifndef WILE_REHEARSAL_H
#define WILE_REHEARSAL_H

#include "engine/step.h"

typedef void wile__value_heard_fn(void *user, const wile__expr *leaf, double value, wile_type type);

typedef struct wile__rehearsal {
    wile__tap tap; /* first, so that the tap leads back here */
    wile__step *step;
    double *variables; /* the copy, or NULL to read the agent's own */

    wile__value_heard_fn *on_read; /* hears each value that is read; may be NULL */
    void *user;

    /* A guard function may count on what the engine does before it: that an earlier guard was
     * false, or that an action has run. While `holds_back` is set none is called, and each reads as
     * false. Skipping one of the game's actions sets it. */
    bool holds_back;
    bool guessed; /* a guard function was held back; whoever cares clears it first */
    int skipped;  /* the first of the game's actions that was skipped, or -1 */
} wile__rehearsal;

/* Makes itself the step's tap. */
void wile__rehearsal_begin(wile__rehearsal *rehearsal, wile__step *step);

/* Copies the variables into `room`, which has a place for each. Do so before any microstep. */
void wile__rehearsal_copy_variables(wile__rehearsal *rehearsal, double *room);

/* As wile__enabled, but WILE_WHY_UNDECIDED if a guard function was held back. */
wile_reason wile__rehearsal_enabled(wile__rehearsal *rehearsal, int transition);

#endif
