/* Running blocks of actions. */
#ifndef WILE_PERFORM_H
#define WILE_PERFORM_H

#include "engine/step.h"

void wile__run_actions(wile__step *step, wile_span actions);

/* Whether a block only calls the game's functions, so that a table can call them directly. */
bool wile__only_calls(const wile_chart *chart, wile_span actions);

/* The engine's own work takes the shape of an action, with two indices packed in its argument. */
static inline double wile__pack_pair(int first, int second)
{
    return (double)((int64_t)first * (1 << 24) + second + 1);
}

static inline int wile__pair_first(const wile_call *call)
{
    return (int)((int64_t)call->argument >> 24);
}

static inline int wile__pair_second(const wile_call *call)
{
    return (int)((int64_t)call->argument & ((1 << 24) - 1)) - 1;
}

/* Runs the block whose first action and count are packed in the argument. */
void wile__run_block(const wile_call *call);

#endif
