/* The contents of each open box, sorted into groups, ranks and an order. Nothing here depends on
 * the size of anything.
 *
 * A group is a set of siblings that paths connect. Its members sit in ranks, which follow each
 * other in the direction of flow: states in the even ranks, and labels in the odd ones between.
 * Where a path passes through a rank, an empty seat keeps a lane free for it.
 *
 *   rank   0      1       2        3        4        5       6
 *          dot - lane - Chase -- [near] - Attack - [hit] - Flee
 *                         \------ lane --- lane -- [far] ---/
 */
#ifndef WILE_VIZ_GROUPS_H
#define WILE_VIZ_GROUPS_H

#include "shapes.h"

typedef struct seat {
    int piece; /* 0 for a lane */
    int rank;
    const shape *chosen; /* for the piece */
    int breadth;         /* a plain state may grow beyond its shape, to meet its paths */
    double across;       /* where it starts, across the flow */
    double wish, pull;   /* while it is aligned: where its ties want it, and how strongly */
    int pooled;
} seat;

/* A step of a path, between seats in neighbouring ranks. */
typedef struct tie {
    int seats[2]; /* the earlier rank first */
    int ends[2];  /* the piece at or in each seat on which the path ends, or 0 */
} tie;

typedef struct rank {
    int first, count;    /* its seats, in the ranking's `order` */
    int ties;            /* how many lead to the next rank */
    int crossings;       /* among those */
    int length, breadth; /* along and across the flow, for the shapes now chosen */
} rank;

typedef struct ranking {
    seat *seats;
    int *order; /* seats, rank by rank */
    tie *ties;
    rank *ranks;
    int seat_count, tie_count, rank_count;
    int flaws; /* crossings, and paths that do not follow the flow */
} ranking;

typedef struct group {
    int box;
    int *members; /* pieces, of which the first leads */
    int *paths;
    int member_count, path_count;
    ranking rankings[3]; /* see ranks.c */
    int ranking_count;
    shape_list shapes;
    arrangement settled;
    bool is_bound; /* to the ranking and axis of `binding`, before all is settled */
    arrangement binding;
    bool mirrored;   /* across the flow */
    bool starts_row; /* among the groups of its box, once that is settled */
} group;

typedef enum row_rule { ANY_ROWS, ONE_ROW, ONE_COLUMN } row_rule;

/* What the layout keeps for each piece. */
typedef struct level {
    group *groups; /* if it is an open box */
    int group_count;
    shape_list shapes;
    row_rule rule;
    struct ending *endings; /* room for rows.c to work in */
    int row_axis;           /* along which its rows of groups run, once that is settled */
} level;

typedef struct plan {
    figure *fig;
    level *levels;   /* by piece */
    bool is_settled; /* every arrangement is chosen, and only sizes may still change */
} plan;

/* Finds the groups and their rankings. False if Graphviz failed or memory ran out. */
bool wile__groups_find(plan *result, figure *fig);

#endif
