/* For the Windows sources. Our paths are UTF-8, and Windows takes all names only as UTF-16. */
#ifndef WILE_WIDE_PATH_H
#define WILE_WIDE_PATH_H

#include <stddef.h>

typedef struct wile__wide_path {
    wchar_t units[4096];
} wile__wide_path;

/* Returns 0 or an errno value. */
int wile__widen(const char *path, wile__wide_path *wide);

/* The errno value that is nearest to GetLastError(). */
int wile__last_cause(void);

#endif
