/* The differences in what holds for a whole chart: its timing, constants, variables and limits. */
#ifndef WILE_VIZ_DECLARATIONS_H
#define WILE_VIZ_DECLARATIONS_H

#include "differ.h"

void wile__diff_declarations(differ *d);

#endif
