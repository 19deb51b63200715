/* The text of a picture, as Graphviz's HTML-like labels. Each is a table, so none can be mistaken
 * for a plain string with the same bytes, as Graphviz 2 would. */
#ifndef WILE_VIZ_MARKUP_H
#define WILE_VIZ_MARKUP_H

#include "scene/theme.h"

void wile__markup_box(wile__text *text, const theme *colors, const scene *view, int box);
void wile__markup_arrow(wile__text *text, const theme *colors, const scene_arrow *arrow);
/* Explains the lines, and the marks and shapes that the scene uses. */
void wile__markup_legend(wile__text *text, const theme *colors, const scene *view);

/* A history that the chart did not name needs only its letter. */
bool wile__markup_is_bare(const scene_box *box);

#endif
