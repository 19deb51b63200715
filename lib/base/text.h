/* Building strings, in a fixed buffer or a growing one. */
#ifndef WILE_TEXT_H
#define WILE_TEXT_H

#include <wile/detail/hints.h>

#include <stdarg.h>
#include <wile/base.h>

/* A zeroed one grows through `allocator` and needs wile__text_free. `failed` stays set once memory
 * has run out or a fixed buffer has overflowed; the latter then ends in "...", on a whole
 * character. */
typedef struct wile__text {
    char *bytes;
    size_t length, capacity;
    const wile_allocator *allocator;
    bool fixed, failed;
} wile__text;

wile__text wile__text_fixed(char *buffer, size_t capacity);
void wile__text_append(wile__text *text, const char *bytes, size_t length);
void wile__text_add(wile__text *text, const char *string);
void wile__text_printf(wile__text *text, const char *format, ...) WILE_PRINTF(2, 3);
void wile__text_vprintf(wile__text *text, const char *format, va_list arguments) WILE_PRINTF(2, 0);
/* Never NULL. */
const char *wile__text_string(const wile__text *text);
void wile__text_clear(wile__text *text);
void wile__text_free(wile__text *text);

/* Adds a word as a script would write it: in quotes if it needs them. */
void wile__text_word(wile__text *text, const char *word);

/* A wile_write_fn whose `user` is a wile__text. */
bool wile__text_write(void *text, const void *bytes, size_t size);

/* The bytes in the UTF-8 character at `string`, or 0 if it is malformed or the terminator. */
size_t wile__utf8_length(const char *string);

#endif
