/* Whole files, for everything outside the core. */
#ifndef WILE_FILE_H
#define WILE_FILE_H

#include "base/text.h"

/* Appends a file of at most `limit` bytes. Errors read `path: error: cause`. */
wile_status wile__file_read(const char *path, size_t limit, wile__text *contents,
                            wile_report *report);

/* Replaces a file all at once, or leaves it as it was. A link is followed, and a device or a pipe
 * is written in place. */
wile_status wile__file_write(const char *path, const void *bytes, size_t size, wile_report *report);

#endif
