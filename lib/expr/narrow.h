/* Shrinking the ranges of a search's unknowns, for solve.c. */
#ifndef WILE_NARROW_H
#define WILE_NARROW_H

#include "expr/solver.h"

/* What an expression can give, with the unknowns' ranges as they stand. */
wile__range wile__solver_range(wile__solver *solver, int root, int scope);
/* Shrinks ranges to fit the facts from `first` on. False if they cannot hold, or effort ran out. */
bool wile__solver_narrow(wile__solver *solver, int first);
void wile__solver_undo(wile__solver *solver, int trail_count);
/* Narrows each unknown to one value, so that all the goals are met. */
bool wile__solver_pick(wile__solver *solver);
bool wile__solver_satisfied(wile__solver *solver);
/* Whether the search is too deep or too long. It is then unsure. */
bool wile__solver_spent(wile__solver *solver);

#endif
