#include "grid.h"

#include "layout/sizes.h"

#include <stdlib.h>

enum {
    COST_BESIDE_PATH = 3,
    COST_BESIDE_BOX = 5,
    COST_TURN_AFTER_BORDER = 12,
    COST_TURN_BEFORE_BORDER = 80, /* it leaves no shaft for an arrowhead */
    COST_LABEL_BESIDE_LABEL = 4,
    COST_LABEL_AT_HEAD = 40,
    COST_END_BESIDE_END = 14,
    COST_NEAR_CORNER = 10,
    COST_NEAR_TIP = 400 /* two lines to the slopes of a diamond could cross there */
};

static void mark_piece(const grid *g, int index)
{
    const area *place = &g->fig->pieces[index].place;
    bool is_open = wile__figure_is_open(g->fig, index);
    int title[2] = {0, 0};
    if (is_open)
        wile__sizes_in_cells(g->fig, index, g->fig->pieces[index].wrap, title);
    for (int y = 0; y <= place->size[Y]; y++) {
        for (int x = 0; x <= place->size[X]; x++) {
            int edges = (x == 0 || x == place->size[X]) + (y == 0 || y == place->size[Y]);
            spot *at = &g->spots[(place->at[Y] + y) * g->width + place->at[X] + x];
            at->owner = index;
            if (g->fig->pieces[index].kind == PIECE_START || (edges == 1 && index > 0))
                at->ground = GROUND_BORDER;
            else if (edges || !is_open || (x < title[X] && y < title[Y]))
                at->ground = GROUND_SOLID;
        }
    }
}

/* A path that brushed a dot would seem to start there. */
static void keep_off_dot(const grid *g, int point)
{
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            g->spots[point + y * g->width + x].shy++;
}

bool wile__grid_open(grid *g, const figure *fig, wile__arena *arena)
{
    const int *size = fig->pieces[0].place.size;
    int width = size[X] + 1;
    *g = (grid){fig, NULL, width, width * (size[Y] + 1), {1, width, -1, -width}};
    g->spots = WILE_NEW(arena, spot, g->point_count);
    for (int index = 0; g->spots && index < fig->piece_count; index++) {
        if (fig->pieces[index].kind != PIECE_LABEL)
            mark_piece(g, index);
        if (fig->pieces[index].kind == PIECE_START)
            keep_off_dot(g, wile__grid_middle(g, &fig->pieces[index].place));
    }
    return g->spots != NULL;
}

int wile__grid_middle(const grid *g, const area *place)
{
    return (place->at[Y] + place->size[Y] / 2) * g->width + place->at[X] + place->size[X] / 2;
}

int wile__grid_distance(const grid *g, int point, int index)
{
    const area *place = &g->fig->pieces[index].place;
    int x = point % g->width - place->at[X];
    int y = point / g->width - place->at[Y];
    int beyond_x = larger(-x, x - place->size[X]);
    int beyond_y = larger(-y, y - place->size[Y]);
    if (beyond_x < 0 && beyond_y < 0)
        return -larger(beyond_x, beyond_y);
    return larger(0, beyond_x) + larger(0, beyond_y);
}

static int direction_between(const grid *g, int from, int to)
{
    return to == from + 1 ? RIGHT : to == from - 1 ? LEFT : to == from + g->width ? DOWN : UP;
}

/* ---- Laying and lifting ---- */

static void mark_label(const grid *g, const figure_path *line, int middle, int change, bool is_held)
{
    const int *size = g->fig->pieces[line->label].place.size;
    for (int y = -size[Y] / 2; y <= size[Y] / 2; y++) {
        for (int x = -size[X] / 2; x <= size[X] / 2; x++) {
            spot *at = &g->spots[middle + y * g->width + x];
            if (abs(x) < size[X] / 2 && abs(y) < size[Y] / 2) {
                at->ground = change > 0 ? GROUND_SOLID : GROUND_OPEN;
            } else {
                at->shy = (uint16_t)(at->shy + change);
                at->held = (uint8_t)(at->held + (is_held ? change : 0));
            }
        }
    }
}

void wile__grid_hold_label(const grid *g, const figure_path *line, int change)
{
    if (line->label)
        mark_label(g, line, wile__grid_middle(g, &g->fig->pieces[line->label].place), change, true);
}

label_zone wile__grid_zone(const grid *g, const figure_path *line, int label, int point)
{
    const int *size = g->fig->pieces[line->label].place.size;
    if (!label || abs(point - label) > size[Y] / 2 * g->width + size[X] / 2)
        return ZONE_OUTSIDE;
    int beyond = larger(abs(point / g->width - label / g->width) - size[Y] / 2,
                        abs(point % g->width - label % g->width) - size[X] / 2);
    return beyond > 0 ? ZONE_OUTSIDE : beyond == 0 ? ZONE_FRAME : ZONE_TEXT;
}

void wile__grid_lay(const grid *g, const figure_path *line, const track *way, int change)
{
    for (int i = 0; i < way->count; i++) {
        int point = way->points[i];
        int before = way->points[i ? i - 1 : 1];
        int after = way->points[i + 1 < way->count ? i + 1 : i - 1];
        for (int axis = X; axis <= Y; axis++) {
            if (direction_between(g, point, before) % 2 == axis ||
                direction_between(g, point, after) % 2 == axis)
                g->spots[point].ink[axis] = (uint16_t)(g->spots[point].ink[axis] + change);
        }
    }
    spot *head = &g->spots[way->points[way->count - 2]];
    head->shy = (uint16_t)(head->shy + 3 * change);
    if (way->label)
        mark_label(g, line, way->label, change, false);
}

/* ---- Costs ---- */

int wile__grid_step_cost(const grid *g, int point, int direction)
{
    const spot *at = &g->spots[point];
    int axis = direction % 2;
    int cost = COST_STEP + at->shy * COST_BESIDE_LABEL;
    cost += at->ink[axis] ? COST_SHARED : at->ink[1 - axis] ? COST_CROSSING : 0;
    if (at->ground == GROUND_BORDER)
        return cost + COST_BORDER;
    const spot *sides[] = {at + g->steps[1 - axis], at - g->steps[1 - axis]};
    for (int i = 0; i < 2; i++)
        cost += sides[i]->ground != GROUND_OPEN ? COST_BESIDE_BOX
                : sides[i]->ink[axis]           ? COST_BESIDE_PATH
                                                : 0;
    return cost;
}

int wile__grid_turn_cost(const grid *g, int point, int before, int after)
{
    const spot *at = &g->spots[point];
    if (before == after)
        return 0;
    return COST_TURN + (at->ink[after % 2] ? COST_SHARED : 0) +
           (at[-g->steps[before]].ground == GROUND_BORDER ? COST_TURN_AFTER_BORDER : 0) +
           (at[g->steps[after]].ground == GROUND_BORDER ? COST_TURN_BEFORE_BORDER : 0);
}

/* Lines prefer the middle of a side, and above all the tips of a diamond or a circle. */
int wile__grid_end_cost(const grid *g, int point, int direction, int index)
{
    const piece *own = &g->fig->pieces[index];
    if (own->kind == PIECE_START)
        return 0;
    int side = 1 - direction % 2;
    int length = own->place.size[side];
    int along = (side == X ? point % g->width : point / g->width) - own->place.at[side];
    int twice_off = abs(2 * along - length);
    const scene_box *box = &g->fig->view->boxes[index];
    bool is_crowded = g->spots[point - g->steps[side]].ink[1 - side] ||
                      g->spots[point + g->steps[side]].ink[1 - side];
    /* Two paths that met on a border, one from each side, would read as one. */
    int cost = g->spots[point].ink[1 - side] ? COST_SHARED : is_crowded ? COST_END_BESIDE_END : 0;
    if (box->kind == BOX_CHOICE || wile__markup_is_bare(box))
        return cost + 8 * twice_off + 20 * twice_off * own->place.size[1 - side] / length +
               (2 * twice_off > length ? COST_NEAR_TIP : 0);
    return cost + 12 * twice_off / length + (length - twice_off <= 2 ? COST_NEAR_CORNER : 0);
}

/* A label belongs halfway along a short path, and near the source of a long one. */
static int cost_of_label_distance(const grid *g, const figure_path *line, int middle)
{
    const int *size = g->fig->pieces[line->label].place.size;
    int from = wile__grid_distance(g, middle, line->source);
    int to = wile__grid_distance(g, middle, line->target);
    return smaller(110, abs(2 * from - smaller(from + to, larger(size[X], size[Y]) + 16)));
}

int wile__grid_label_cost(const grid *g, const figure_path *line, int middle)
{
    const int *size = g->fig->pieces[line->label].place.size;
    int half_x = size[X] / 2;
    int half_y = size[Y] / 2;
    int column = middle % g->width;
    if (column < half_x || column + half_x >= g->width || middle < half_y * g->width ||
        middle + half_y * g->width >= g->point_count)
        return -1;
    int cost = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int beyond = middle + g->steps[direction] * (size[direction % 2] / 2 + 1);
        if (beyond >= 0 && beyond < g->point_count && g->spots[beyond].ground == GROUND_BORDER)
            cost += g->spots[beyond].owner == line->target ? COST_LABEL_AT_HEAD : COST_BESIDE_BOX;
    }
    for (int y = -half_y; y <= half_y; y++) {
        const spot *row = &g->spots[middle + y * g->width];
        for (int x = -half_x; x <= half_x; x++) {
            bool is_inked = row[x].ink[X] || row[x].ink[Y];
            bool is_frame = abs(x) == half_x || abs(y) == half_y;
            if (row[x].ground != GROUND_OPEN || row[x].held || (is_inked && !is_frame))
                return -1;
            cost += (is_inked ? COST_BESIDE_LABEL : 0) + (row[x].shy ? COST_LABEL_BESIDE_LABEL : 0);
        }
    }
    return cost + cost_of_label_distance(g, line, middle);
}

int wile__grid_price(const grid *g, const figure_path *line, const track *way)
{
    const int *points = way->points;
    int direction = direction_between(g, points[0], points[1]);
    int cost = wile__grid_end_cost(g, points[0], direction, line->source);
    for (int i = 1; i < way->count; i++) {
        int next = direction_between(g, points[i - 1], points[i]);
        cost += wile__grid_turn_cost(g, points[i - 1], direction, next);
        direction = next;
        label_zone zone = wile__grid_zone(g, line, way->label, points[i]);
        cost += zone == ZONE_TEXT ? COST_STEP : wile__grid_step_cost(g, points[i], direction);
        cost += zone == ZONE_FRAME ? COST_BESIDE_LABEL : 0;
    }
    if (way->label)
        cost += larger(0, wile__grid_label_cost(g, line, way->label));
    return cost + wile__grid_end_cost(g, points[way->count - 1], direction, line->target);
}
