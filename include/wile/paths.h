/* Generating scripts for `wile run` that between them fire every transition. */
#ifndef WILE_PATHS_H
#define WILE_PATHS_H

#include <wile/base.h>

WILE_BEGIN_C_

/* Zero means the default for each member, and NULL for all. Strings last until their callback
 * returns. */
typedef struct wile_paths_options {
    wile_write_fn *on_script; /* takes one whole script in each call */
    /* Hears each transition that no script fires, by its index in view.h, and the reason. */
    void (*on_missed)(void *user, int transition, const char *text);
    void *user;    /* for both */
    int max_steps; /* the sends and ticks that the search may try: 500,000 */
    wile_allocator allocator;
    void *reserved_[4];
} wile_paths_options;

typedef struct wile_paths_summary {
    int scripts;
    int missed;   /* transitions */
    int steps;    /* that the search tried */
    bool bounded; /* a bound stopped it while there was more to try */
    void *reserved_[4];
} wile_paths_summary;

/* Searches on the engine, with the game's actions muted and its guards stubbed. The same chart
 * gives the same scripts. Missed transitions are no error; a chart that cannot start is, and so is
 * a failed on_script (WILE_ERROR_IO). `summary` and `report` may be NULL. */
WILE_API wile_status wile_paths(const wile_chart *chart, const wile_paths_options *options,
                                wile_paths_summary *summary, wile_report *report);

WILE_END_C_

#endif
