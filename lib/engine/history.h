/* What a history stands for, and from that, how much a transition exits. */
#ifndef WILE_HISTORY_H
#define WILE_HISTORY_H

#include "engine/step.h"

typedef void wile__visit_fn(wile__step *step, int state, void *user);

/* Visits the states that a history leads to now; a default may be a deeper history. Returns the
 * actions that go with them. */
wile_span wile__resume(wile__step *step, int history, wile__visit_fn *visit, void *user);

/* The state whose active descendants a transition exits, or -1 if it is targetless. */
int wile__domain(wile__step *step, int transition);

#endif
