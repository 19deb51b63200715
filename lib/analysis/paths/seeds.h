/* Reaching what hangs on a random draw. */
#ifndef WILE_SEEDS_H
#define WILE_SEEDS_H

#include "analysis/paths/search.h"

/* Tries other seeds on the way to each draw that matters. No one draw may use up the bound. */
void wile__try_seeds(wile__paths *paths);

#endif
