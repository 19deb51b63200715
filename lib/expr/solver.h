/* The state of one search for values. solve.c handles its logic, and narrow.c its numbers. */
#ifndef WILE_SOLVER_H
#define WILE_SOLVER_H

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
    bool uncontrolled; /* nobody can choose it: it may be anything in its range, each time it is
                          read */
    bool has_preferred;
    double preferred;

    double value; /* in a solution */
} wile__unknown;

/* The way that the case in hand takes at one ?:. */
typedef struct wile__assumed_test {
    int conditional, scope;
    bool truth;
    const struct wile__assumed_test *outer;
} wile__assumed_test;

typedef enum wile__outcome {
    WILE_SOLVE_NONE,   /* proved, whatever the uncontrolled leaves give */
    WILE_SOLVE_UNSURE, /* out of effort, or it hangs on an uncontrolled leaf */
    WILE_SOLVE_FOUND   /* the values meet every goal, whatever the uncontrolled leaves give */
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
    const wile__assumed_test *tests;
    struct wile__undo {
        int unknown;
        wile__range range;
    } trail[WILE_SOLVE_TRAIL]; /* earlier ranges, to go back to when a case fails */
    int goal_count, fact_count, trail_count, depth, split_limit;
    bool whole; /* trying whole numbers only */
    bool unsure, proof_only;
} wile__solver;

#endif
