/* A chart before validation: rows as a tree, with parts mounted and strings copied. */
#ifndef WILE_DRAFT_H
#define WILE_DRAFT_H

#include "base/memory.h"
#include "base/report.h"
#include "chart/kinds.h"

enum { WILE_MAX_STATES = 65000, WILE_MAX_DEPTH = 128, WILE_MAX_ROWS = 4000000 };

/* Node 0 is the root, so 0 also means "none" in a link. */
typedef struct wile__node {
    wile_row row;
    int parent, first, last, next;
} wile__node;

typedef struct wile__draft {
    wile__node *nodes;
    int count, capacity;
    const char *file; /* the last one copied, which the next row most likely shares */
} wile__draft;

/* Each of these fails when memory runs out, which shows in the arena. */
bool wile__draft_init(wile__draft *draft, wile__arena *arena);
/* Returns the new node, or 0. */
int wile__draft_add(wile__draft *draft, wile__arena *arena, int parent, const wile_row *row);
/* Also fails, with a diagnostic, on an outline that cannot be a tree within the limits. */
bool wile__draft_mount(wile__draft *draft, wile__arena *arena, int parent, const wile_row *outline,
                       wile__reporter *reporter);
bool wile__draft_copy(wile__draft *draft, wile__arena *arena, const wile__draft *from);

void wile__draft_unlink(wile__draft *draft, int node);

/* The node after this one in document order, or 0 at the end. */
int wile__draft_next(const wile__draft *draft, int node);

#endif
