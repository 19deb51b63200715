/* Finding values that make expressions true or false, or proving that there are none. */
#ifndef WILE_SOLVE_H
#define WILE_SOLVE_H

#include "expr/solver.h"

/* Looks for values that are preferred, or else simple: whole, short and near zero. */
wile__outcome wile__solve(wile__solver *solver, const wile__goal *goals, int count);
/* Whether the goals provably cannot all be met. */
bool wile__refute(wile__solver *solver, const wile__goal *goals, int count);

#endif
