/* The shapes that a piece or a group can take: wide and low, narrow and tall, and those between.
 * A list keeps only those that no other beats in both width and height. */
#ifndef WILE_VIZ_SHAPES_H
#define WILE_VIZ_SHAPES_H

#include "figure.h"

/* The choices that decide on which side of each other the states of a group stand. */
typedef struct arrangement {
    int ranking;
    int axis;     /* of the flow */
    int per_band; /* ranks; after so many the flow turns, and runs back beside itself */
} arrangement;

/* A size, and enough to make it again. */
typedef struct shape {
    int size[2];
    double blemish; /* what is untidy in it, as the cells that it is worth giving to be rid of it */
    int wrap;       /* of its text: a piece's own, a box's title, or a group's labels */
    /* A group's open boxes, or a box's rows of groups, are at most this long on this axis. */
    int limit, limit_axis;
    arrangement how;   /* of a group */
    bool title_beside; /* of a box: its contents are to the right of its title, not under it */
} shape;

enum { MOST_SHAPES = 20, MOST_LIMITS = 16 };

/* From the narrowest to the lowest. */
typedef struct shape_list {
    shape *items;
    int count, capacity;
} shape_list;

/* A list in the making. Starts zeroed. */
typedef struct shape_contest {
    shape items[MOST_SHAPES + 1];
    int count;
} shape_contest;

/* A side as it is judged: a blemish makes a shape count as larger than it is. */
double wile__shape_felt(const shape *own, int axis);

void wile__shapes_offer(shape_contest *contest, shape offered);
/* False if memory ran out. */
bool wile__shapes_keep(shape_list *list, const shape_contest *contest, wile__arena *arena);

/* Of those no longer than `limit` on `axis`, the one that is shortest on the other axis. If none
 * is short enough, the one that comes nearest. */
const shape *wile__shapes_within(const shape_list *list, int axis, int limit);

/* A few lengths on one axis, in rising order, that are worth trying as limits. Starts zeroed. */
typedef struct limit_list {
    int items[MOST_LIMITS + 1];
    int count;
} limit_list;

void wile__limits_add(limit_list *limits, int length);

#endif
