/* A chart as it was written, and where that meets the chart as it runs. */
#ifndef WILE_WRITTEN_H
#define WILE_WRITTEN_H

#include "chart/names.h"

#include <wile/view.h>

/* Stands for a state of the view, for rows in a part or in an edit of a part's copy. Such rows may
 * end up in many states, so what their names mean is not known. */
enum { WILE_UNPLACED = -1 };

typedef struct wile__written {
    const wile_chart *chart;
    wile_row *rows; /* row 0 opens a block that holds the whole outline */
    int count;
    int *next;         /* by row: the one after it and all that it holds */
    int *state_of_row; /* for a state's row: the state in the view, or WILE_UNPLACED */
    int *row_of_state; /* 0 for a state with no row of its own, such as one in a part's copy */
    wile__names names; /* of the view's states */
} wile__written;

/* NOLINTBEGIN(bugprone-macro-parentheses): `child` is declared */
#define WILE_EACH_ROW(written, child, block)                                                       \
    for (int child = (block) + 1; (written)->rows[child].kind != WILE_ROW_END;                     \
         (child) = (written)->next[child])
/* NOLINTEND(bugprone-macro-parentheses) */

/* Fills in a zeroed `written`. Returns false if memory ran out. */
bool wile__written_load(wile__written *written, wile__arena *arena, const wile_chart *chart);

/* The first row of this kind directly in a block, or 0. */
int wile__written_find(const wile__written *written, int block, wile_row_kind kind);

/* Whether this is a history that a transition asked for, and that has no row. */
bool wile__is_implicit_history(const wile__written *written, int state);

/* ---- format_version.c ---- */

/* The oldest version of the format that can hold the chart. */
int wile__version_needed(const wile__written *written);
/* Whether a call's arguments are one plain number, which is then stored. */
bool wile__is_plain_argument(const char *arguments, double *number);

#endif
