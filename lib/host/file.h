/* Whole files, for everything outside the core. Errors read `path: error: cause`. */
#ifndef WILE_FILE_H
#define WILE_FILE_H

#include "base/text.h"

#include <stdio.h>

/* Whether `c` ends a folder's name in a path. */
bool wile__is_separator(char c);
/* What follows the last folder of a path. */
const char *wile__last_part(const char *path);

/* Each appends at most `limit` bytes to `contents`. `name` stands for the stream in messages. */
wile_status wile__file_read(const char *path, size_t limit, wile__text *contents,
                            wile_report *report);
wile_status wile__stream_read(FILE *stream, const char *name, size_t limit, wile__text *contents,
                              wile_report *report);

/* How wile_chart_load lends its caller's hooks to the SCXML reader, through wile_options. `fetch`
 * appends a file that the chart depends on, or enough of it to show that it is too large. */
typedef struct wile_file_source_ {
    wile_status (*fetch)(const void *context, const char *path, wile__text *contents,
                         wile_report *report);
    const void *context;
} wile_file_source_;

/* Replaces a file, or leaves it as it was. Except on Windows, it keeps its links, owner and mode. A
 * stream is simply written to. */
wile_status wile__file_write(const char *path, const void *bytes, size_t size, wile_report *report);

#endif
