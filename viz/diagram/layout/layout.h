/* From a scene to a figure in which every piece and every path has its place. */
#ifndef WILE_VIZ_LAYOUT_H
#define WILE_VIZ_LAYOUT_H

#include "figure.h"

typedef enum layout_result {
    LAYOUT_DONE,
    LAYOUT_FAILED, /* Graphviz failed, or memory ran out */
    LAYOUT_TOO_LARGE
} layout_result;

/* Call it only while holding Graphviz; see graphviz/session.h. */
layout_result wile__layout(figure *fig, const scene *view, const wile_viz_options *options);

#endif
