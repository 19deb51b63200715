/* Where a path leads, and opening or replacing what is there. Paths are UTF-8. Each kind of system
 * has a source for these. */
#ifndef WILE_REPLACE_H
#define WILE_REPLACE_H

#include <stdio.h>
#include <wile/base.h>

/* wile__path_is_same knows these names on every system. */
#define WILE_STDIN_PATH "/dev/stdin"
#define WILE_STDOUT_PATH "/dev/stdout"

/* Opens a file for its bytes. Returns NULL on failure, with the cause in errno. */
FILE *wile__open_to_read(const char *path);

/* Does the work of wile__file_write. Returns 0 or an errno value. */
int wile__replace(const char *path, const void *bytes, size_t size);

/* Whether the path names a device, a pipe, or an open descriptor such as /dev/stdout. */
bool wile__path_is_stream(const char *path);

/* Whether two paths lead to one file, which need not exist yet. Never true of a device or pipe. */
bool wile__path_is_same(const char *first, const char *second);

#endif
