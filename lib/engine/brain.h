/* Questions about a brain, and its waiting events. */
#ifndef WILE_BRAIN_H
#define WILE_BRAIN_H

#include "chart/tables.h"

#include <wile/detail/brain.h>

/* The active state after this one in document order, or -1. Start from state 0. */
int wile__next_active(const wile_chart *chart, const unsigned char *brain, int state, bool descend);

static inline bool wile__freezes(const wile__state *state, const unsigned char *brain)
{
    return state->frozen >= 0 && brain[state->frozen];
}

/* The outermost state that freezes an active one, which may be that state itself; or 0. */
int wile__frozen_by(const wile_chart *chart, const unsigned char *brain, int state);

/* As wile__next_active, but passing over frozen states and all that they hold. */
int wile__next_unfrozen(const wile_chart *chart, const unsigned char *brain, int state);

/* Stopped, or in a top-level final state. */
static inline bool wile__ended(const wile_chart *chart, const unsigned char *brain)
{
    int first = wile__deepest(chart, brain, 0);
    return first >= chart->info.state_count ||
           (chart->states[first].info.kind == WILE_KIND_FINAL && !chart->states[first].info.parent);
}

/* Returns the new, zeroed entry, or NULL if the list is full. */
unsigned char *wile__waiting_insert(const wile__waiting_list *list, unsigned char *brain,
                                    int index);
void wile__waiting_remove(const wile__waiting_list *list, unsigned char *brain, int index);

/* Whether a brain between calls has a shape that this chart could have given it. */
bool wile__brain_fits(const wile_chart *chart, const unsigned char *brain);

/* The next number from the brain's generator, splitmix64. */
uint64_t wile__draw(const wile_chart *chart, unsigned char *brain);

/* For a variable in the brain, or a field in the agent. */
double wile__variable_get(const wile_chart *chart, const void *agent, const unsigned char *brain,
                          int variable);
void wile__variable_set(const wile_chart *chart, void *agent, unsigned char *brain, int variable,
                        double value);

#endif
