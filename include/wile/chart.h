/* Making charts. A chart never changes, and any number of agents and threads may share it. */
#ifndef WILE_CHART_H
#define WILE_CHART_H

#include <wile/row.h>

WILE_BEGIN_C_

/* Zero means the default for each member, and NULL for all. */
typedef struct wile_options {
    wile_allocator allocator;          /* used only while a chart is made, and to destroy it */
    wile_diagnostic_fn *on_diagnostic; /* hears every error and warning, however many */
    void *user;                        /* for on_diagnostic */

    /* For tools that work without the game. */
    bool allow_unbound; /* a missing action does nothing, a missing guard is false, and a field
                           that a file declares lives in the brain */
    bool
        allow_unsupported; /* what cannot run is a warning; such a chart draws but will not start */
    int min_capacity;      /* raises the limits on queued, deferred and delayed events to this */

    void *reserved_[2];
    uintptr_t names_its_guards_; /* a reader's own: the format says which guards hide built-ins */
    const struct wile_file_source_ *files_; /* wile_chart_load's own */
} wile_options;

/* Validates an outline and makes a chart with its own copy of everything. Returns NULL on failure.
 * `report` may be NULL; it gets every mistake, and the warnings of a chart that was made. */
WILE_API wile_chart *wile_chart_create(const wile_row *outline, const wile_options *options,
                                       wile_report *report);

/* No call on the chart may be in progress. NULL is fine. */
WILE_API void wile_chart_destroy(wile_chart *chart);

WILE_END_C_

#endif
