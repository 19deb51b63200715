/* Where the seats of a band stand across the flow, so that paths run as straight as they can. */
#ifndef WILE_VIZ_ALIGN_H
#define WILE_VIZ_ALIGN_H

#include "groups.h"

typedef struct band {
    int first, end; /* ranks */
    int length, breadth;
} band;

/* The cells that the seats of a rank need side by side. */
int wile__align_breadth(const plan *p, const group *own, const ranking *ranks, int index,
                        int across);

/* Sets `across` and `breadth` for each seat of the band. It may reorder labels, but never states.
 */
void wile__align(const plan *p, const group *own, ranking *ranks, band run, int across);

#endif
