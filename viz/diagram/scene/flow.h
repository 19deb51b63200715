/* Which way each arrow runs on the page. */
#ifndef WILE_VIZ_FLOW_H
#define WILE_VIZ_FLOW_H

#include "scene.h"

/* The innermost box around both ends of an arrow, and its children that hold each end. An end that
 * is the holder itself has 0. A loop's holder is its state's parent. */
typedef struct route {
    int holder, from, to;
} route;

route wile__flow_route(const scene *view, const scene_arrow *arrow);

/* A number for each box, such that siblings sorted by it start at the initial state and few arrows
 * point back. NULL if memory ran out. */
int *wile__flow_order(const scene *view);

#endif
