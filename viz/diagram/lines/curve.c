#include "curve.h"

#include "graphviz/markup.h"

#include <math.h>

/* In points. */
static const double corner_radius = 8;
static const double head_length = 7;
static const double dot_radius = 4;

place wile__middle_of(const piece *own)
{
    return (place){(own->place.at[X] + own->place.size[X] / 2.0) * CELL,
                   (own->place.at[Y] + own->place.size[Y] / 2.0) * CELL};
}

static double distance(place a, place b)
{
    return fabs(a.x - b.x) + fabs(a.y - b.y);
}

/* The place that is `length` from `from`, on the straight way to `to`. */
static place towards(place from, place to, double length)
{
    double share = distance(from, to) > 0 ? length / distance(from, to) : 0;
    return (place){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static place corner_of(const figure_path *line, int index)
{
    return (place){line->corners[index][X] * CELL, line->corners[index][Y] * CELL};
}

/* A path ends on the rectangle around a piece. This goes on from there to a diamond or a circle. */
static place on_outline(const figure *fig, int index, place end, place neighbour)
{
    const piece *own = &fig->pieces[index];
    if (own->kind == PIECE_START)
        return towards(end, neighbour, dot_radius);
    const scene_box *box = &fig->view->boxes[index];
    bool is_level = end.y == neighbour.y;
    place middle = wile__middle_of(own);
    double half_depth = own->place.size[is_level ? X : Y] * CELL / 2.0;
    double half_side = own->place.size[is_level ? Y : X] * CELL / 2.0;
    double off = fabs(is_level ? end.y - middle.y : end.x - middle.x) / half_side;
    if (box->kind == BOX_CHOICE && !box->first)
        return towards(end, neighbour, -half_depth * off);
    if (wile__markup_is_bare(box))
        return towards(end, neighbour, -half_depth * (1 - sqrt(1 - off * off)));
    return end;
}

static void add_segment(curve *made, place first_control, place second_control, place end)
{
    made->points[made->count++] = first_control;
    made->points[made->count++] = second_control;
    made->points[made->count++] = end;
}

static void add_straight(curve *made, place end)
{
    place start = made->points[made->count - 1];
    double third = distance(start, end) / 3;
    add_segment(made, towards(start, end, third), towards(end, start, third), end);
}

/* From `start`, round the path's corners from `first` up to but not including `last`, to `end`. */
static bool make_curve(const figure *fig, const figure_path *line, int first, int last, place start,
                       place end, curve *made)
{
    *made = (curve){.points = WILE_NEW(fig->arena, place, 6 * (last - first) + 4)};
    if (!made->points)
        return false;
    made->points[made->count++] = start;
    for (int i = first; i < last; i++) {
        place corner = corner_of(line, i);
        place before = i == first ? start : corner_of(line, i - 1);
        place after = i + 1 == last ? end : corner_of(line, i + 1);
        double radius =
            fmin(corner_radius, fmin(distance(corner, before), distance(corner, after)) / 2);
        add_straight(made, towards(corner, before, radius));
        /* Controls at this distance make a quarter of a circle. */
        add_segment(made, towards(corner, before, 0.45 * radius),
                    towards(corner, after, 0.45 * radius), towards(corner, after, radius));
    }
    add_straight(made, end);
    return true;
}

bool wile__curves_of(const figure *fig, const figure_path *line, curve halves[2])
{
    int last = line->corner_count - 1;
    place start = on_outline(fig, line->source, corner_of(line, 0), corner_of(line, 1));
    place border = on_outline(fig, line->target, corner_of(line, last), corner_of(line, last - 1));
    /* The head's outline reaches a little past its tip. */
    place tip = towards(border, corner_of(line, last - 1), 1);
    /* The shaft is kept a little longer than nothing, so that the head has a direction. */
    place end = towards(border, corner_of(line, last - 1), head_length - 0.1);
    int first = 1;
    if (line->label) {
        const piece *label = &fig->pieces[line->label];
        place before = corner_of(line, line->label_after);
        place after = corner_of(line, line->label_after + 1);
        const double *size = label->text[label->wrap];
        double half_gap = before.y == after.y ? size[X] / 2 + 2.5 : size[Y] / 2 + 0.5;
        first = line->label_after + 1;
        if (!make_curve(fig, line, 1, first, start,
                        towards(wile__middle_of(label), before, half_gap), &halves[0]))
            return false;
        start = towards(wile__middle_of(label), after, half_gap);
    }
    if (!make_curve(fig, line, first, last, start, end, &halves[1]))
        return false;
    halves[1].has_head = true;
    halves[1].tip = tip;
    return true;
}
