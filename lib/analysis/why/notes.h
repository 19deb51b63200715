/* What the engine's selection says about each transition of the active states. */
#ifndef WILE_NOTES_H
#define WILE_NOTES_H

#include "engine/step.h"

typedef struct wile__why_note {
    int transition, rival;
    wile_reason reason;
    bool heard;  /* it listens to the trigger */
    bool tried;  /* its timers and guard were tested */
    bool missed; /* the verdict is from a deadline earlier in the tick, at which nothing fired */
} wile__why_note;

/* Its user gives it room for `capacity` items, and as many places in `order`. */
typedef struct wile__why_notes {
    wile__why_note *items; /* by transition */
    int *order;            /* of the items, as first heard */
    int count, heard, capacity;
    bool at_deadline; /* the engine is trying due timers */
} wile__why_notes;

int wile__count_active_transitions(const wile_chart *chart, const unsigned char *brain);

/* Makes a blank note for each transition of the active states, or of the choices among them. */
void wile__why_notes_begin(wile__why_notes *notes, const wile__step *step, bool only_choices);

/* Takes down a verdict, unless an earlier one stands. */
void wile__why_notes_hear(wile__why_notes *notes, const wile_chart *chart, wile__why_note verdict);

#endif
