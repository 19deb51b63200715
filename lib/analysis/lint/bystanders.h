/* Regions that cannot affect a loop elsewhere, and so need not run while one is tried. */
#ifndef WILE_BYSTANDERS_H
#define WILE_BYSTANDERS_H

#include "analysis/lint/lint.h"

/* In document order. */
typedef struct wile__bystanders {
    int *regions;
    int count;
} wile__bystanders;

wile__bystanders wile__find_bystanders(wile__lint *lint);

/* Takes them out of the sandbox's agent, except any that holds `state`. */
void wile__dismiss_bystanders(wile__lint *lint, wile__bystanders bystanders, int state);

#endif
