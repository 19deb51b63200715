/* The geometry of one open box: its title, and its groups in rows. */
#ifndef WILE_VIZ_ROWS_H
#define WILE_VIZ_ROWS_H

#include "groups.h"

/* Lists the shapes of every piece, from the innermost out. False if memory ran out. */
bool wile__rows_list_shapes(const plan *p);

/* The same, for only one open box and those around it. */
bool wile__rows_list_shapes_around(const plan *p, int box);

/* Gives the picture one of its shapes, and so every piece its place. Records the arrangements that
 * this took, for the plan to settle on. False if memory ran out. */
bool wile__rows_place(const plan *p, const shape *whole);

#endif
