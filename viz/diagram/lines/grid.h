/* The points on which paths run, what stands on each, and what each move there costs.
 *
 * A point is one index, row after row. A box's border runs through points, and so does a label's
 * frame, which is the ring of free points around its text. Nothing solid touches anything else that
 * is, so there is always a way round. */
#ifndef WILE_VIZ_GRID_H
#define WILE_VIZ_GRID_H

#include "layout/figure.h"

/* A direction's axis is `direction % 2`, and its opposite is `direction ^ 2`. */
enum { RIGHT, DOWN, LEFT, UP, DIRECTION_COUNT };

enum {
    COST_STEP = 10,
    COST_TURN = 45,
    COST_BESIDE_LABEL = 30,
    COST_BORDER = 25,
    COST_CROSSING = 400,
    COST_SHARED = 1500 /* a step on another path's track, which is the last resort */
};

typedef enum ground { GROUND_OPEN, GROUND_BORDER, GROUND_SOLID } ground;

typedef struct spot {
    int owner;       /* the innermost piece that it is in or on; never a label */
    uint16_t ink[2]; /* the paths that run through it on each axis; a turn counts on both */
    uint16_t shy;    /* the labels, dots and arrowheads that it is next to */
    uint8_t held;    /* the labels next to it whose paths are still to come */
    uint8_t ground;
} spot;

typedef struct grid {
    const figure *fig;
    spot *spots;
    int width, point_count;
    int steps[DIRECTION_COUNT]; /* from a point to its neighbours */
} grid;

/* The way that one path takes. */
typedef struct track {
    int *points; /* from the source's outline to the target's, and straight through the label */
    int count;
    int label; /* the point in the middle of the label, or 0 */
} track;

/* Marks the boxes and titles of a placed figure. False if memory ran out. */
bool wile__grid_open(grid *g, const figure *fig, wile__arena *arena);

int wile__grid_middle(const grid *g, const area *place);
/* The fewest steps from a point to the outline of a piece, from outside or inside. */
int wile__grid_distance(const grid *g, int point, int index);

/* Each takes 1 to add and -1 to remove. A held label keeps its seat free until its path comes. */
void wile__grid_hold_label(const grid *g, const figure_path *line, int change);
void wile__grid_lay(const grid *g, const figure_path *line, const track *way, int change);

typedef enum label_zone { ZONE_OUTSIDE, ZONE_FRAME, ZONE_TEXT } label_zone;

/* Where a point is, if the path's label had its middle at `label`. Outside if that is 0. */
label_zone wile__grid_zone(const grid *g, const figure_path *line, int label, int point);

/* The costs of arriving at a point, of turning on it, and of ending there on a piece. */
int wile__grid_step_cost(const grid *g, int point, int direction);
int wile__grid_turn_cost(const grid *g, int point, int before, int after);
int wile__grid_end_cost(const grid *g, int point, int direction, int index);
/* The cost of the path's label with its middle here, or -1 if it does not fit. */
int wile__grid_label_cost(const grid *g, const figure_path *line, int middle);

/* The cost of a whole track that is not laid. */
int wile__grid_price(const grid *g, const figure_path *line, const track *way);

#endif
