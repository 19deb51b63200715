/* How boxes and lines look, whether or not they have positions. */
#ifndef WILE_VIZ_STYLES_H
#define WILE_VIZ_STYLES_H

#include "attributes.h"
#include "scene/theme.h"

/* The id that viz.h promises, such as s3. What is no state of the chart gets another letter. */
short_name wile__box_id(const scene *view, int box, const char *suffix);

void wile__style_graph(Agraph_t *graph, const theme *colors);
void wile__style_open_box(Agraph_t *cluster, const theme *colors, const scene *view, int box);
void wile__style_closed_box(Agnode_t *node, const theme *colors, const scene *view, int box);
void wile__style_line(Agedge_t *edge, const theme *colors, arrow_kind kind, wile_viz_style style);

#endif
