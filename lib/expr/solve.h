/* Finding values that make expressions true or false, or proving that there are none. */
#ifndef WILE_SOLVE_H
#define WILE_SOLVE_H

#include "expr/range.h"

enum { WILE_SOLVE_UNKNOWNS = 96, WILE_SOLVE_FACTS = 192, WILE_SOLVE_TRAIL = 2048 };

/* In() may mean something else in each goal: leaves share an unknown only within one `scope`. */
typedef struct wile__goal {
    int root;
    bool truth;
    int scope;
} wile__goal;

typedef struct wile__unknown {
    const wile__expr *leaf;
    int scope;
    /* The caller describes it in these. `range` starts as all that a double can hold. */
    wile_type type;
    wile__range range;
    bool unruly; /* nobody can choose it: it may be anything in its range, each time it is read */
    bool has_preferred;
    double preferred;

    double value; /* in a solution */
} wile__unknown;

typedef enum wile__outcome {
    WILE_SOLVE_NONE,   /* proved, whatever the unruly leaves give */
    WILE_SOLVE_UNSURE, /* out of effort, or it hangs on an unruly leaf */
    WILE_SOLVE_FOUND   /* the values meet every goal, whatever the unruly leaves give */
} wile__outcome;

/* Zero it and set the first four members. It is too large for the stack. */
typedef struct wile__solver {
    const wile__expr *nodes;
    void (*describe)(void *user, wile__unknown *unknown);
    void *user;
    long effort; /* the nodes that one search may evaluate */

    long spent; /* by the last search */
    wile__unknown unknowns[WILE_SOLVE_UNKNOWNS];
    int unknown_count;

    const wile__goal *goals;
    wile__goal facts[WILE_SOLVE_FACTS]; /* the comparisons that the branch in hand relies on */
    struct wile__undo {
        int unknown;
        wile__range range;
    } trail[WILE_SOLVE_TRAIL];
    int goal_count, fact_count, trail_count, depth, split_limit;
    bool whole; /* trying whole numbers only */
    bool unsure, proof_only;
} wile__solver;

/* Looks for values that are preferred, or else simple: whole, short and near zero. */
wile__outcome wile__solve(wile__solver *solver, const wile__goal *goals, int count);
/* Whether the goals provably cannot all be met. */
bool wile__refute(wile__solver *solver, const wile__goal *goals, int count);

/* Between solve.c, which splits the logic into cases, and narrow.c, which handles the numbers. */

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
