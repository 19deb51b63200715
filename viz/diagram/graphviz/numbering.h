/* Graphviz 2 orders subgraphs by the addresses of their names, so its output would vary with the
 * heap. This numbers them in the order they are made, as later versions do. */
#ifndef WILE_VIZ_NUMBERING_H
#define WILE_VIZ_NUMBERING_H

#include "base/memory.h"

#include <cgraph.h>

/* For one graph, which `arena` must outlive. NULL if memory ran out. */
Agiddisc_t *wile__numbering_make(wile__arena *arena);

#endif
