/* Deferrals that another region defeats. */
#ifndef WILE_DEFERRAL_H
#define WILE_DEFERRAL_H

#include "analysis/lint/lint.h"

void wile__lint_lost_deferrals(wile__lint *lint);

#endif
