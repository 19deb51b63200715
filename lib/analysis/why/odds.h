/* How the branches of a choice stand against each other. With weights of 3, 1 and 4, and a false
 * guard on the last, the chances are 75%, 25% and none. */
#ifndef WILE_ODDS_H
#define WILE_ODDS_H

#include "analysis/why/rehearsal.h"

/* The branches that compete: those that are ready, and have a weight or score that counts. */
typedef struct wile__contest {
    int choice;
    int barred; /* the branch that may not repeat, since another competes; or -1 */
    int competitors;
    double total; /* of their weights */
    bool guessed; /* a guard function was held back, so there may be others */
} wile__contest;

wile__contest wile__contest_of(wile__rehearsal *rehearsal, int choice);

/* A verdict with no text. A wait's `remaining` is read from the step's brain. */
wile_verdict wile__verdict_make(const wile__step *step, int transition, wile_reason reason);

/* Gives the verdict on a ready branch its merit and chance. False if that merit does not count. */
bool wile__contest_rate(wile__rehearsal *rehearsal, const wile__contest *contest,
                        wile_verdict *verdict);

/* For an observer that hears a choice being exited: gives each branch a verdict with no text.
 * WILE_WHY_FIRES here means only that it is ready. Guard functions are asked only of the branches
 * that the engine has tried. */
void wile__judge_branches(wile__step *step, int choice, wile_verdict_fn *on_verdict,
                          wile__value_heard_fn *on_read, void *user);

#endif
