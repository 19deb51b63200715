/* States completing, and the events that say so. chart/completion.c says which events there are. */
#ifndef WILE_FINISH_H
#define WILE_FINISH_H

#include "engine/step.h"

/* Whether an active state has finished, or its final child is active, or all of its regions are
 * complete. */
bool wile__is_complete(const wile_chart *chart, const unsigned char *brain, int index);

/* The outcome of a complete state, as far as the brain knows it: the name of its final child,
 * WILE_FAILED, or NULL. */
const char *wile__outcome_of(const wile_chart *chart, const unsigned char *brain, int index);

/* A final state has been entered. That completes its parent, or at the top ends the machine. */
void wile__reach_final(wile__step *step, int final);

/* Completes a state without leaving it. `outcome` may be NULL. Returns false, having done nothing,
 * if the state is not active or is already complete. */
bool wile__finish(wile__step *step, int state, const char *outcome);

#endif
