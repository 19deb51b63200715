/* The outputs that need Graphviz. Each appends to `out`, and passes Graphviz's own messages to
 * `reporter`. If memory ran out, the scene's store or `out` says so, whatever the status. */
#ifndef WILE_VIZ_RENDER_H
#define WILE_VIZ_RENDER_H

#include "base/report.h"
#include "unplaced/graph.h"

/* Lays the scene out, and writes SVG, PNG, PDF or DOT with positions. */
wile_status wile__render_placed(wile__text *out, const scene *view, const wile_viz_options *options,
                                wile__reporter *reporter);
/* Writes the default DOT. */
wile_status wile__render_unplaced(wile__text *out, const graph_request *request,
                                  wile__reporter *reporter);

#endif
