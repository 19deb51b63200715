/* The one graph builder: a scene and its skeleton as a cgraph graph. Call it only while holding
 * Graphviz; see render.h. */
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

/* Close it with agclose. `io` must outlive it. NULL if memory ran out. */
Agraph_t *wile__graph_build(const graph_request *request, Agiodisc_t *io);

#endif
