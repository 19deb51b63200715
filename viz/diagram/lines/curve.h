/* A routed path as it is drawn: with round corners, a gap for its label, and its ends on the true
 * outlines of its states. */
#ifndef WILE_VIZ_CURVE_H
#define WILE_VIZ_CURVE_H

#include "layout/figure.h"

/* In points, from the top left. */
typedef struct place {
    double x, y;
} place;

typedef struct curve {
    place *points; /* the first, and then three for each cubic Bezier segment */
    int count;
    bool has_head;
    place tip; /* of the arrowhead, which starts at the last point */
} curve;

place wile__middle_of(const piece *own);

/* The half before the label and the half after it. A path with no label is all in the second. False
 * if memory ran out. */
bool wile__curves_of(const figure *fig, const figure_path *line, curve halves[2]);

#endif
