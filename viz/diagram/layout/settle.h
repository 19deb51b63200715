/* Choosing among the shapes of the whole picture, and settling which state stands where. */
#ifndef WILE_VIZ_SETTLE_H
#define WILE_VIZ_SETTLE_H

#include "groups.h"

/* The shape that is largest on the screen, allowing for its blemishes. */
const shape *wile__settle_best_shape(const plan *p);

/* Chooses every arrangement and order, for the sizes that the texts now have. False if memory ran
 * out. */
bool wile__settle(plan *p);

#endif
