/* The text of a picture, as Graphviz's HTML-like labels. Each is a table, so none can be mistaken
 * for a plain string with the same bytes, as Graphviz 2 would. */
#ifndef WILE_VIZ_MARKUP_H
#define WILE_VIZ_MARKUP_H

#include "scene/theme.h"

enum {
    NAME_COLUMNS = 64,
    /* Past these a node would be larger than Graphviz can place. */
    MOST_ROWS_IN_A_TEXT = 40,
    MOST_LINES_IN_A_BOX = 60
};

typedef struct markup_style {
    const theme *colors;
    int label_columns, line_columns;
    /* Tighter, and wrapped more freely. Without this the bytes are those of release 1.0. */
    bool is_placed;
} markup_style;

void wile__markup_box(wile__text *text, const markup_style *look, const scene *view, int box);
/* `is_divided` draws a rule above, to set the label off from another on the same path. */
void wile__markup_arrow(wile__text *text, const markup_style *look, const scene_arrow *arrow,
                        bool is_divided);
/* Explains the lines, and the marks and shapes that the scene uses. */
void wile__markup_legend(wile__text *text, const markup_style *look, const scene *view);

/* A history that the chart did not name needs only its letter. */
bool wile__markup_is_bare(const scene_box *box);

#endif
