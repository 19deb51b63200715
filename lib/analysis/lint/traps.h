/* States from which the machine can never end. */
#ifndef WILE_TRAPS_H
#define WILE_TRAPS_H

#include "analysis/lint/lint.h"

/* Needs `dead_ends`. */
void wile__lint_traps(wile__lint *lint);

#endif
