/* The default DOT: a scene and its skeleton as one graph of nested clusters, with no positions, for
 * dot to lay out. Users commit it and compare it on other machines, so its bytes must not change.
 * Call it only while holding Graphviz; see graphviz/session.h. */
#ifndef WILE_VIZ_GRAPH_H
#define WILE_VIZ_GRAPH_H

#include "skeleton.h"

#include <cgraph.h>

typedef struct graph_request {
    const scene *view;
    const skeleton *frame;
    const wile_viz_options *options;
    bool hurry; /* trade some neatness for time */
} graph_request;

/* Close it with agclose. NULL if memory ran out. */
Agraph_t *wile__graph_build(const graph_request *request);

#endif
