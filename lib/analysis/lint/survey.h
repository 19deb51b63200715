/* The facts that the rules, and the search for paths, start from. */
#ifndef WILE_SURVEY_H
#define WILE_SURVEY_H

#include "analysis/lint/lint.h"

/* Fills in `facts` and `reachable`. With `allowed_starts`, a state that may be unreachable counts
 * as one that the game starts agents in. False if memory ran out. */
bool wile__lint_survey(wile__lint *lint, bool allowed_starts);

#endif
