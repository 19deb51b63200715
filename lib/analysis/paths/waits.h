/* What time will bring, if nothing else happens. */
#ifndef WILE_WAITS_H
#define WILE_WAITS_H

#include "analysis/paths/search.h"

bool wile__waits_init(wile__paths *paths);
/* The most waits that an agent can have. */
int wile__most_waits(const wile__paths *paths);
/* Those of the sandbox's agent. They last until the next call. */
const wile__wait *wile__list_waits(wile__paths *paths, int *count);

/* The comparisons that read `elapsed` or `dt`, as nodes. */
wile_list wile__clock_tests(const wile__paths *paths);
/* Whether one holds now: 1 or 0, or -1 if it reads the clock of a state that is not active. */
int wile__clock_test_holds(wile__paths *paths, int node);
/* A state's `elapsed` in seconds, whether the brain keeps it or the judge does. */
double wile__paths_elapsed(const wile__paths *paths, int state);

#endif
