/* A chart before validation: its rows as a tree, with strings copied and no pointer to another
 * outline. The rows of a WILE_USE or WILE_EXTENDS take its place, and a part that is mounted is
 * defined once, under the root. */
#ifndef WILE_DRAFT_H
#define WILE_DRAFT_H

#include "base/map.h"
#include "base/report.h"
#include "chart/kinds.h"

enum { WILE_MAX_STATES = 65000, WILE_MAX_DEPTH = 128, WILE_MAX_ROWS = 4000000 };

/* Node 0 is the root, so 0 also means "none" in a link. */
typedef struct wile__node {
    wile_row row;
    int parent, first, last, next;
    int mount;       /* the copy of a part whose names it sees, from 1; or 0 */
    int written_in;  /* for an action passed to a part, the copy that it was passed to; or 0 */
    bool overrides;  /* a variant's new value, if its base has this name */
    bool is_mounted; /* a part of which the chart has a copy */
} wile__node;

/* Each of these fails when memory runs out, which shows in the arena. */
bool wile__draft_init(wile__draft *draft, wile__arena *arena);
/* Returns the new node, or 0. */
int wile__draft_add(wile__draft *draft, wile__arena *arena, int parent, const wile_row *row);
/* The same for a row whose strings already last as long as the arena. */
int wile__draft_link(wile__draft *draft, wile__arena *arena, int parent, const wile_row *row);
/* Also fails, with a diagnostic, on an outline that cannot be a tree within the limits. */
bool wile__draft_mount(wile__draft *draft, wile__arena *arena, int parent, const wile_row *outline,
                       wile__reporter *reporter);
bool wile__draft_copy(wile__draft *draft, wile__arena *arena, const wile__draft *from);

void wile__draft_unlink(wile__draft *draft, int node);
/* Makes the children of one node the last children of another. */
void wile__draft_move_children(wile__draft *draft, int from, int to);

/* The node after this one in document order, or 0 at the end. */
int wile__draft_next(const wile__draft *draft, int node);
/* The same among the descendants of `top`. Start from `top`. */
int wile__draft_next_within(const wile__draft *draft, int node, int top);

#endif
