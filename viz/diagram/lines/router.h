/* Giving every path of a placed figure its corners, and every label its final place. */
#ifndef WILE_VIZ_ROUTER_H
#define WILE_VIZ_ROUTER_H

#include "layout/figure.h"

typedef enum route_result {
    ROUTE_DONE,
    ROUTE_CROWDED, /* not done: some boxes now ask for more room, and the figure needs placing again
                    */
    ROUTE_FAILED   /* memory ran out */
} route_result;

/* With `may_widen`, it gives up early if paths have to share a track. */
route_result wile__route(figure *fig, bool may_widen);

#endif
