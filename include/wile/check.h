/* Lint: finding what a valid chart does that nobody meant. */
#ifndef WILE_CHECK_H
#define WILE_CHECK_H

#include <wile/base.h>

WILE_BEGIN_C_

/* Zero means the default for each member, and NULL for all. */
typedef struct wile_check_options {
    wile_diagnostic_fn *on_diagnostic; /* hears every finding, however many */
    void *user;                        /* for on_diagnostic */
    wile_allocator allocator;
    void *reserved_[4];
} wile_check_options;

/* Returns the number of findings, or a negative wile_status. `report` may be NULL; it gets a
 * `file:line: warning: text [rule]` line for each. It calls none of the game's functions, and is
 * safe on any thread. WILE_ALLOW silences a rule. */
WILE_API int wile_check(const wile_chart *chart, const wile_check_options *options,
                        wile_report *report);

WILE_END_C_

#endif
