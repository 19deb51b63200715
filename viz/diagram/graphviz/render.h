/* Running Graphviz. It keeps state for the whole process, so this file holds the library's only
 * globals: a lock, one context, and the place where Graphviz's messages go. */
#ifndef WILE_VIZ_RENDER_H
#define WILE_VIZ_RENDER_H

#include "base/report.h"
#include "unplaced/graph.h"

/* Appends the graph as DOT, SVG, PNG or PDF. Graphviz's own messages go to `reporter`. */
wile_status wile__render(wile__text *out, const graph_request *request, wile_viz_format format,
                         wile__reporter *reporter);

#endif
