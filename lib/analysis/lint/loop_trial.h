/* Confirming a suspected loop on the engine. */
#ifndef WILE_LOOP_TRIAL_H
#define WILE_LOOP_TRIAL_H

#include "analysis/lint/lint.h"

/* Looks for values under which the engine takes these transitions round and round: one in each
 * tick or with `within_step` all in one. If it sees that, it appends the values to
 * `values`, as " while a = 1, b = 2". */
bool wile__lint_confirm_loop(wile__lint *lint, const int *loop, int count, bool within_step,
                             wile__text *values);

#endif
