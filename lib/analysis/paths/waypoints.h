/* Keeping agents to explore later, in a queue for each tier. */
#ifndef WILE_WAYPOINTS_H
#define WILE_WAYPOINTS_H

#include "analysis/paths/search.h"

void wile__waypoints_enqueue(wile__paths *paths, int waypoint, wile__tier tier);

/* Keeps the agent after a move, if it is of any use or `always`. Returns the waypoint, or -1. */
int wile__paths_keep(wile__paths *paths, int parent, const wile__move *move, bool always);

#endif
