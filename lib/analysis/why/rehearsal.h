/* A step that the engine takes without touching the agent. It works on a copy of the brain. Its tap
 * keeps what is assigned to fields in another copy, and skips every action but assignments. */
#ifndef WILE_REHEARSAL_H
#define WILE_REHEARSAL_H

#include "engine/step.h"

typedef void wile__value_heard_fn(void *user, const wile__expr *leaf, double value, wile_type type);

/* A field is read from the game until the rehearsal assigns to it. */
typedef struct wile__field_copy {
    double value;
    bool is_assigned;
} wile__field_copy;

typedef struct wile__rehearsal {
    wile__tap tap; /* first, so that the tap leads back here */
    wile__step *step;
    wile__field_copy *fields; /* by variable; NULL until a microstep is to be taken */
    bool is_past_deadline;    /* the clock has gone on beyond the deadline at which a timer fires */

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

/* Gives it `room` for a copy of each variable. Do so before any microstep. */
void wile__rehearsal_copy_fields(wile__rehearsal *rehearsal, wile__field_copy *room);

/* Whether a transition is tried at its deadline, and that has come. */
bool wile__has_run_out(const wile__step *step, int transition);

/* As wile__enabled, but WILE_WHY_UNDECIDED if a guard function was held back. A timer whose
 * deadline has come counts as over. */
wile_reason wile__rehearsal_enabled(wile__rehearsal *rehearsal, int transition);

#endif
