/* Taking numbers and strings from a recording's bytes. */
#ifndef WILE_CURSOR_H
#define WILE_CURSOR_H

#include <wile/base.h>

/* Reading past the end, or something malformed, sets `bad`, empties it and gives zeros. */
typedef struct wile__cursor {
    const unsigned char *at, *end;
    bool bad;
} wile__cursor;

static inline bool wile__cursor_more(const wile__cursor *cursor)
{
    return cursor->at < cursor->end;
}

/* Makes the cursor bad unless `condition` holds. Returns whether it is still good. */
bool wile__cursor_expect(wile__cursor *cursor, bool condition);

wile__cursor wile__cursor_take(wile__cursor *cursor, uint64_t size);
uint64_t wile__cursor_fixed(wile__cursor *cursor, int size);
uint64_t wile__cursor_whole(wile__cursor *cursor);
int64_t wile__cursor_signed(wile__cursor *cursor);
/* A whole number below `count`. */
int wile__cursor_index(wile__cursor *cursor, int count);
/* A value whose index is below `count`. */
double wile__cursor_value(wile__cursor *cursor, int count, int *index);
/* NULL for none. It has no terminator. */
const char *wile__cursor_string(wile__cursor *cursor, size_t *length);

#endif
