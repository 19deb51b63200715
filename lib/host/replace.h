/* Where a path leads, and replacing what is there. Each kind of system has a source for these. */
#ifndef WILE_REPLACE_H
#define WILE_REPLACE_H

#include <wile/base.h>

/* Does the work of wile__file_write. Returns 0 or an errno value. */
int wile__replace(const char *path, const void *bytes, size_t size);

/* Whether the path names a device, a pipe, or an open descriptor such as /dev/stdout. */
bool wile__path_is_stream(const char *path);

/* Whether two paths lead to one file, which need not exist yet. Never true of a device or pipe. */
bool wile__path_is_same(const char *first, const char *second);

#endif
