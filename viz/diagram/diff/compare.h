/* Which states and transitions of two charts are the same ones, and how they differ. */
#ifndef WILE_VIZ_COMPARE_H
#define WILE_VIZ_COMPARE_H

#include "facets.h"

/* One of the two charts. Partners are indices in the other, or -1. */
typedef struct compared_side {
    const wile_chart *chart;
    int state_count, transition_count;
    int *state_partner, *transition_partner;
    state_facets *states;
    facet_set *transitions;
} compared_side;

typedef struct comparison {
    compared_side before, after;
    /* By index in `after`: a sibling that it used to follow and now precedes, where that changes
     * what happens; or -1. */
    int *state_overtakes, *transition_overtakes;
} comparison;

/* False if memory ran out. */
bool wile__compare(comparison *result, scene_store *store, const wile_chart *before,
                   const wile_chart *after);

/* For an index in `after` that has a partner. The masks have a bit for each facet that differs. */
bool wile__compare_state_moved(const comparison *result, int state);
bool wile__compare_transition_moved(const comparison *result, int transition);
unsigned wile__compare_state_changes(const comparison *result, int state);
unsigned wile__compare_transition_changes(const comparison *result, int transition);

#endif
