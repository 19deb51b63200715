/* From a chart to the scene that shows all of it. */
#ifndef WILE_VIZ_COMPOSE_H
#define WILE_VIZ_COMPOSE_H

#include "scene.h"

/* Each state's box has the state's index. Marks come from `options`, which have been checked.
 * False if memory ran out. */
bool wile__compose(scene *view, scene_store *store, const wile_chart *chart,
                   const wile_viz_options *options);

#endif
