/* Choosing the transitions of a microstep. */
#ifndef WILE_SELECT_H
#define WILE_SELECT_H

#include "engine/values.h"

/* The transitions of a leaf and its ancestors that listen to an event, in the order tried: highest
 * priority, then deepest source, then as declared. Deferrals are among them if the event was sent.
 */
typedef struct wile__candidates {
    const wile_chart *chart;
    int event, levels;
    bool sent;
    struct wile__level {
        const int *next, *end;
    } level[WILE_MAX_DEPTH + 2];
} wile__candidates;

void wile__candidates_begin(wile__candidates *candidates, const wile_chart *chart, int leaf,
                            int event, bool sent);
/* The next transition, or -1. */
int wile__candidates_next(wile__candidates *candidates);

/* WILE_WHY_FIRES if a transition's timers and guard allow it, or else what does not. */
wile_reason wile__enabled(wile__step *step, int transition);

/* Two picks conflict if they leave the same state. A targetless one leaves none, but shields its
 * source from being left by a lower priority. */
bool wile__in_conflict(const wile_chart *chart, wile__pick a, wile__pick b);

/* The branch that a choice with no repeat took last, or -1. */
int wile__last_branch(const wile_chart *chart, const unsigned char *brain, int choice);

/* In a choice with no weights or scores, the branches compete in their order. The last is only a
 * way out, and does not compete, if it has no guard and some other has one. Returns the first that
 * is enabled and not `barred`, or -1. */
int wile__first_competitor(wile__step *step, wile_list branches, int barred);

/* The transition or deferral that one active leaf picks for an event, or -1. */
int wile__pick_for_leaf(wile__step *step, int leaf, int event, bool sent);

/* Adds to the step's picks, unless it is there. Returns the new count. */
int wile__add_pick(wile__step *step, int count, int transition);
/* Drops the losers of conflicts among the picks. Returns how many are left. */
int wile__resolve_conflicts(wile__step *step, int count);

enum { WILE_SELECT_DEFERRED = -1 };

/* Fills the step's picks for an event, as wile__listens takes it. Returns their count; or
 * WILE_SELECT_DEFERRED, with the deferral as the first pick. */
int wile__select(wile__step *step, int event, bool sent);

#endif
