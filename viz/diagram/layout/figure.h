/* A scene with geometry: pieces that take up room, and paths that join them.
 *
 * Everything stands on a grid of square cells, with 0,0 at the top left. A pair of numbers is
 * indexed by axis, so that one piece of code serves both directions. */
#ifndef WILE_VIZ_FIGURE_H
#define WILE_VIZ_FIGURE_H

#include "scene/scene.h"

enum { X, Y };

enum {
    CELL = 7,      /* in points; also the least distance between two lines */
    WRAP_COUNT = 3 /* each text can be wrapped to this many widths, the widest first */
};

typedef struct area {
    int at[2], size[2];
} area;

typedef enum piece_kind {
    PIECE_BOX,
    PIECE_START, /* the dot that an initial arrow comes from */
    PIECE_LABEL, /* the labels of all the arrows on one path, one under the other */
    PIECE_LEGEND
} piece_kind;

/* The scene's boxes are the first pieces, with the same indices. Piece 0 is the whole picture. */
typedef struct piece {
    piece_kind kind;
    int parent;                 /* the box that it lies in */
    int ends;                   /* how many paths end on it */
    int passing;                /* how many cross its border */
    int room;                   /* further cells between its contents, where paths were crowded */
    double text[WRAP_COUNT][2]; /* the size of its text, in points */
    int wrap;                   /* which of those is used */
    area place;
} piece;

/* The line that all the arrows from one box to one other share. */
typedef struct figure_path {
    int source, target; /* pieces */
    int holder;         /* the innermost box around both ends */
    int from, to;       /* the pieces in the holder that hold each end; 0 for the holder itself */
    int label;          /* a piece, or 0 */
    int first_arrow, last_arrow;
    int (*corners)[2]; /* where it starts, turns and ends */
    int corner_count;
    int label_after; /* the label lies between this corner and the next */
} figure_path;

typedef struct figure {
    const scene *view;
    const wile_viz_options *options;
    wile__arena *arena;
    piece *pieces;
    figure_path *paths;
    int piece_count, path_count;
    int *next_arrow;                    /* by arrow: the next on its path, or -1 */
    double (*arrow_height)[WRAP_COUNT]; /* by arrow: the height of its label, in points */
} figure;

/* Makes the pieces and paths, with no sizes or places yet. False if memory ran out. */
bool wile__figure_open(figure *fig, const scene *view, const wile_viz_options *options);

/* Whether a piece is a box that shows other boxes inside it. */
bool wile__figure_is_open(const figure *fig, int index);

static inline int smaller(int a, int b)
{
    return a < b ? a : b;
}

static inline int larger(int a, int b)
{
    return a > b ? a : b;
}

#endif
