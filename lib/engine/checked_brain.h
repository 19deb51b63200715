/* Finding the brain of an agent that a public call was given, or saying what is wrong. */
#ifndef WILE_CHECKED_BRAIN_H
#define WILE_CHECKED_BRAIN_H

#include "engine/step.h"

/* The agent's brain, or NULL after an error. With `started`, it must have been started on this
 * chart. */
unsigned char *wile__checked_brain(const char *function, wile_env *env, const wile_chart *chart,
                                   const void *agent, bool started);

#endif
