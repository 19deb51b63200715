/* The ids that the writer gives states and sends. Each is valid in XML, and unique among states,
 * sends and variables. A state's is also no other state's name. */
#ifndef WILE_IDS_H
#define WILE_IDS_H

#include "base/map.h"

#include <wile/view.h>

typedef struct wile__ids {
    const char **of_state;
    wile__map words;        /* each name, alias and id, to its owner */
    wile__map lost_aliases; /* those that could not be kept as ids */
    wile__map cancelled;    /* the names in cancels */
} wile__ids;

/* Fills in a zeroed `ids`. Returns false if memory ran out. */
bool wile__ids_assign(wile__ids *ids, wile__arena *arena, const wile_chart *chart);

/* A new id for a send that is cancelled by `name`. NULL if memory ran out. */
const char *wile__ids_for_send(wile__ids *ids, wile__arena *arena, const char *name);

/* `name` if the standard takes it as a chart's name, or else a valid id that is like it. */
const char *wile__ids_for_chart(wile__arena *arena, const char *name);

#endif
