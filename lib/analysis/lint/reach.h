/* States that cannot be entered, and leaves that cannot be left. */
#ifndef WILE_REACH_H
#define WILE_REACH_H

#include "analysis/lint/lint.h"

/* Fills in `reachable`. Needs all of the facts. */
void wile__lint_reach(wile__lint *lint, bool allowed_starts);

void wile__lint_dead_ends(wile__lint *lint);

#endif
