/* The ids that the writer gives states and sends. Each is valid in XML, and unique among states,
 * sends and variables. A state's is also no other state's name.
 *
 * A part's text is written as it stands, and may name any state. So in version 2 no name or alias
 * is given up: a state whose alias cannot be its id has no id, and in a part none is invented. */
#ifndef WILE_IDS_H
#define WILE_IDS_H

#include "base/map.h"

#include "formats/scxml/written.h"

typedef struct wile__ids {
    const char **of_state;  /* NULL for one that has none, or that is not in the file */
    const char **of_row;    /* the same for each state's row */
    wile__map given;        /* every id of a state */
    wile__map words;        /* each name, alias and id, to its owner */
    wile__map lost_aliases; /* those that could not be kept as ids */
    wile__map cancelled;    /* the names in cancels */
} wile__ids;

/* Fills in a zeroed `ids`. Returns false if memory ran out. */
bool wile__ids_assign(wile__ids *ids, wile__arena *arena, const wile__written *written,
                      int version);

/* Whether XML takes this as an id. */
bool wile__is_valid_id(const char *id);

/* A new id for a send that is cancelled by `name`. NULL if memory ran out. */
const char *wile__ids_for_send(wile__ids *ids, wile__arena *arena, const char *name);

/* `name` if the standard takes it as a chart's name, or else a valid id that is like it. */
const char *wile__ids_for_chart(wile__arena *arena, const char *name);

#endif
