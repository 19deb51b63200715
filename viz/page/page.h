/* A recording as one HTML page that needs nothing else. */
#ifndef WILE_PAGE_H
#define WILE_PAGE_H

#include "base/text.h"

/* Appends the page. `file` names the recording in messages, and in the page without its folder.
 * `on_diagnostic` hears the warnings of each diagram. `report` gets the error, or the warning that
 * the recording was cut short. */
wile_status wile__page_make(wile__text *page, const char *file, const void *bytes, size_t size,
                            wile_diagnostic_fn *on_diagnostic, wile_report *report);

#endif
