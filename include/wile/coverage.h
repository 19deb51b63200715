/* Counting the states entered and the transitions fired, in tests or in a play-through. A coverage
 * file is text, keyed by names, so a C chart and its chart file share one. Files joined end to end
 * are a coverage file too: to merge runs, append each to the same file. */
#ifndef WILE_COVERAGE_H
#define WILE_COVERAGE_H

#include <wile/env.h>

WILE_BEGIN_C_

typedef struct wile_coverage wile_coverage;

/* Zeroed counters for a chart, which must outlive them. They belong to one thread at a time, and
 * nothing allocates after this call. `allocator` may be NULL. Returns NULL if memory runs out or
 * `chart` is NULL. */
WILE_API wile_coverage *wile_coverage_create(const wile_chart *chart,
                                             const wile_allocator *allocator);
/* Remove its observer first from an environment that is still in use. NULL is fine. */
WILE_API void wile_coverage_destroy(wile_coverage *coverage);

/* The observer that counts, for wile_observer_add. It ignores agents of other charts. */
WILE_API wile_observer *wile_coverage_observer(wile_coverage *coverage);

/* How often a state was entered, or a transition fired, by its index in view.h; 0 if there is no
 * such index. The root and histories are never entered. */
WILE_API uint64_t wile_coverage_entered(const wile_coverage *coverage, int state);
WILE_API uint64_t wile_coverage_fired(const wile_coverage *coverage, int transition);

/* Writes the counts as a coverage file. Returns WILE_ERROR_IO if `write` fails. */
WILE_API wile_status wile_coverage_write(const wile_coverage *coverage, wile_write_fn *write,
                                         void *user);

/* Adds a coverage file's runs of the chart with this name. Counts for what has since been edited or
 * removed are left out: the call then returns WILE_ADAPTED and lists them in `report`, which may be
 * NULL. It returns WILE_DROPPED if every run is of another chart. A file that is damaged or newer
 * is an error and adds nothing. `file` only names it in messages. */
WILE_API wile_status wile_coverage_merge(wile_coverage *coverage, const char *file,
                                         const void *bytes, size_t size, wile_report *report);

WILE_END_C_

#endif
