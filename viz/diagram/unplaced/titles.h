/* Dot leaves a title wherever its initial marker falls. After layout, it can go to its corner. */
#ifndef WILE_VIZ_TITLES_H
#define WILE_VIZ_TITLES_H

#include <cgraph.h>

/* Moves each title of a laid-out graph as near the top left of its state as there is room. */
void wile__titles_settle(Agraph_t *graph);

#endif
