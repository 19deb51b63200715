/* Trying a suspicion on the engine, with values from the solver. */
#ifndef WILE_TRIAL_H
#define WILE_TRIAL_H

#include "analysis/lint/lint.h"

enum { WILE_TRIAL_MICROSTEPS = 1024 };

/* Makes lint's sandbox, in which guard functions are false. Fails if memory runs out. */
bool wile__trial_prepare(wile__lint *lint, void (*notify)(void *user, const wile_notice *notice),
                         void *user);

/* Looks for finite values that meet the goals, and leaves them in lint's solver. */
bool wile__trial_solve(wile__lint *lint, const wile__goal *goals, int count);

/* Starts the agent in a state, with the solver's values and where it wants other regions. */
bool wile__trial_place(wile__lint *lint, int state);

wile_status wile__trial_tick(wile__lint *lint, wile_time dt);

/* Appends the solver's values, as " while a = 1, b = 2". */
void wile__trial_describe(const wile__lint *lint, wile__text *values);

#endif
