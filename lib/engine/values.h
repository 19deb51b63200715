/* What expressions give for an agent: its fields and variables, its clocks, its guard functions,
 * and the arguments of its callbacks. */
#ifndef WILE_VALUES_H
#define WILE_VALUES_H

#include "engine/step.h"

/* For a field or variable wherever it lives. A getter or setter is given `call`. */
double wile__read_variable(wile_call *call, const unsigned char *brain, int variable);
void wile__write_variable(wile_call *call, unsigned char *brain, int variable, double value);

/* A wile__read_fn whose `user` is a step. */
double wile__read_leaf(void *user, const wile__expr *leaf, wile_type *type);

/* The value of an expression, for the step's agent and event. */
double wile__evaluate(wile__step *step, int root);

static inline bool wile__holds(wile__step *step, int root)
{
    return root < 0 || wile__truthy(wile__evaluate(step, root));
}

/* Room for the arguments of one call, where they are computed. */
typedef struct wile__computed_callee {
    wile_callee callee;
    wile_argument arguments[WILE_MAX_ARGUMENTS];
} wile__computed_callee;

/* Works out the arguments of a use, and points the step's call at them. */
void wile__compute_arguments(wile__step *step, const wile__use *use, wile__computed_callee *room);

#endif
