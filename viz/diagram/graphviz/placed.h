/* A finished figure as a graph in which everything has its position, for Graphviz only to draw. */
#ifndef WILE_VIZ_PLACED_H
#define WILE_VIZ_PLACED_H

#include "layout/figure.h"

#include <cgraph.h>

/* Call it only while holding Graphviz; see session.h. NULL if memory ran out. */
Agraph_t *wile__placed_build(const figure *fig);

#endif
