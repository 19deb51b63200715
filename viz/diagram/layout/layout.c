/* Each open box is laid out alone, so each level of a chart can run its own way.
 *
 * 1. The contents of each box are sorted into groups, ranks and an order (groups.c, ranks.c).
 * 2. From the innermost out, each group and each box lists the shapes that it can take, given those
 *    of its contents (bands.c, rows.c).
 * 3. The whole picture takes the shape that is largest on a screen, which decides all the others
 *    (settle.c).
 * 4. The paths find their ways between the boxes, and carry their labels (../lines).
 *
 * Steps 2 and 3 run twice. The first time, each text has a typical size that no guard or number
 * affects, and the arrangements that win are settled. The second time has the true sizes, and may
 * only choose how to wrap text. That is why editing a guard moves no state to another side. */
#include "layout.h"

#include "lines/router.h"
#include "rows.h"
#include "settle.h"
#include "sizes.h"

enum {
    MOST_GRID_POINTS = 30000000,
    MOST_WIDENINGS = 2 /* of boxes in which paths had to share a track */
};

layout_result wile__layout(figure *fig, const scene *view, const wile_viz_options *options)
{
    plan p;
    if (!wile__figure_open(fig, view, options) || !wile__groups_find(&p, fig))
        return LAYOUT_FAILED;
    wile__sizes_estimate(fig);
    if (!wile__settle(&p) || !wile__sizes_measure(fig))
        return LAYOUT_FAILED;
    for (int widenings = 0;; widenings++) {
        if (!wile__rows_list_shapes(&p) || !wile__rows_place(&p, wile__settle_best_shape(&p)))
            return LAYOUT_FAILED;
        const int *size = fig->pieces[0].place.size;
        if ((double)size[X] * size[Y] > MOST_GRID_POINTS)
            return LAYOUT_TOO_LARGE;
        route_result routed = wile__route(fig, widenings < MOST_WIDENINGS);
        if (routed != ROUTE_CROWDED)
            return routed == ROUTE_DONE ? LAYOUT_DONE : LAYOUT_FAILED;
    }
}
