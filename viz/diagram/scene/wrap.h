/* Breaking a text into lines. Each function gives the bytes of the first line, when `string` is
 * wrapped to about `columns`. A line ends between clauses if it can, and within a word only if that
 * is far too long. */
#ifndef WILE_VIZ_WRAP_H
#define WILE_VIZ_WRAP_H

#include <stddef.h>

/* Never passes the limit. Users commit DOT that was wrapped by this, so it must not change. */
size_t wile__wrap_strictly(const char *string, int columns);
/* Passes the limit a little, where that keeps a clause whole or saves a stub of a line. */
size_t wile__wrap_evenly(const char *string, int columns);

/* The columns to wrap a whole text to, where `columns` are wanted. A short text stays whole. */
int wile__wrap_width(const char *string, int columns);

/* The columns that so many bytes take. A character of Chinese takes two. */
int wile__wrap_columns(const char *string, size_t length);

#endif
