/* Trying the moves from a waypoint. */
#ifndef WILE_EXPLORE_H
#define WILE_EXPLORE_H

#include "analysis/paths/search.h"

bool wile__explore_init(wile__paths *paths);
/* If `eager`, tries only what unfired transitions listen for. */
void wile__explore(wile__paths *paths, int waypoint, bool eager);
/* Tries the starts that the first values can lead to. */
void wile__explore_start(wile__paths *paths, int seed);

#endif
