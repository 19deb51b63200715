/* Making a smaller scene, in which some states hide their contents. */
#ifndef WILE_VIZ_FOLD_H
#define WILE_VIZ_FOLD_H

#include "scene.h"

/* Zero means no limit for each member. */
typedef struct fold_request {
    int focus;    /* a box */
    int depth;    /* levels under the focus */
    int budget;   /* about how many boxes may show */
    bool bundle;  /* join many arrows between two boxes into one, even where neither is folded */
    bool repeats; /* fold each copy of a part but the first */
} fold_request;

/* False if memory ran out. */
bool wile__fold(scene *folded, const scene *whole, fold_request request);

#endif
