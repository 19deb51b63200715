/* The id that the writer gives each state: valid in XML, unique, and no other state's name. */
#ifndef WILE_IDS_H
#define WILE_IDS_H

#include "base/map.h"

#include <wile/view.h>

typedef struct wile__ids {
    const char **of_state;
    wile__map words;        /* each name, alias and id, to its state */
    wile__map lost_aliases; /* those that could not be kept as ids */
} wile__ids;

/* Fills in a zeroed `ids`. Returns false if memory ran out. */
bool wile__ids_assign(wile__ids *ids, wile__arena *arena, const wile_chart *chart);

#endif
