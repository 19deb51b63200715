/* The geometry of one group: its ranks one after the other, in one band or winding through several.
 */
#ifndef WILE_VIZ_BANDS_H
#define WILE_VIZ_BANDS_H

#include "groups.h"

/* Whether the group has this ranking, and may flow on this axis. */
bool wile__bands_may_take(const plan *p, const group *own, arrangement how);

/* Lists the group's shapes, from those of its pieces. False if memory ran out. */
bool wile__bands_list_shapes(const plan *p, group *own);

/* Chooses for each seat the shape that makes the group `wanted`, and returns their ranking. */
ranking *wile__bands_choose(const plan *p, group *own, const shape *wanted);

/* Then, once the contents of its open boxes have places, gives its pieces theirs. */
void wile__bands_place(const plan *p, group *own, const shape *wanted, const int corner[2]);

#endif
