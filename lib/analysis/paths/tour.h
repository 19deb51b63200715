/* Exploring waypoints, the newest kind first. */
#ifndef WILE_TOUR_H
#define WILE_TOUR_H

#include "analysis/paths/search.h"

/* Set `chart`, `work`, any `hunt`, and lint's chart and allocator first. */
bool wile__tour_init(wile__paths *paths);
/* Goes on until nothing is wanted, nothing is left to try, or the work is spent. */
void wile__tour(wile__paths *paths);

#endif
