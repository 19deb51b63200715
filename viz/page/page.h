/* A recording as one HTML page that needs nothing else. */
#ifndef WILE_PAGE_H
#define WILE_PAGE_H

#include "base/text.h"

/* Appends the page. `file` names the recording in messages, and in the page without its folder.
 * `on_diagnostic` hears the warnings of each diagram. `report` gets the error, or the warning that
 * the recording was cut short. */
wile_status wile__page_make(wile__text *page, const char *file, const void *bytes, size_t size,
                            wile_diagnostic_fn *on_diagnostic, wile_report *report);

/* Appends the page with no recording, for the server of `wile live`. `source` is a plain word. */
void wile__page_make_live(wile__text *page, const char *source);

/* How much of a recording a live page has. */
typedef struct wile__page_extent {
    size_t charts, texts, entries;
} wile__page_extent;

/* Appends the page's data alone, leaving out what has been `sent`, and then updates that. */
wile_status wile__page_data(wile__text *json, const char *file, const void *bytes, size_t size,
                            wile__page_extent *sent, wile_report *report);

#endif
