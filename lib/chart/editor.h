/* Changing a draft by the names of its states, for the builder and for variants. */
#ifndef WILE_EDITOR_H
#define WILE_EDITOR_H

#include "chart/draft.h"
#include "chart/names.h"

/* Set the first three members, and call wile__editor_index. */
typedef struct wile__editor {
    wile__draft *draft;
    wile__arena *arena; /* for the index */
    wile__reporter *reporter;
    wile__names names;
} wile__editor;

/* Indexes the states from this node and its later siblings, which are in state `parent`. To start,
 * pass 0 for both. */
void wile__editor_index(wile__editor *editor, int node, int parent);

/* Reports an error at a row, which may be NULL. Returns WILE_ERROR_INVALID. */
wile_status wile__editor_refuse(wile__editor *editor, const wile_row *row, const char *format, ...)
    WILE_PRINTF(3, 4);

/* The state that an edit names, or -1 after refusing the edit. NULL names the root. */
int wile__editor_find(wile__editor *editor, int scope, const char *name, const wile_row *row,
                      const char *edit);

/* The target row by which a block, declared in `scope`, goes to `state` or, with `or_inside`, to a
 * descendant. NULL if it has none. */
const wile_row *wile__editor_target(const wile__editor *editor, int block, int scope, int state,
                                    bool or_inside);

/* Takes away all that a state holds. */
void wile__editor_empty(wile__editor *editor, int state);
/* Fails while anything outside the state targets it. */
wile_status wile__editor_remove(wile__editor *editor, int state);

#endif
