/* Splitting lists such as "place, patience = 2s" and "clip, speed: number", without reading the
 * expressions in them. */
#ifndef WILE_COMMA_LIST_H
#define WILE_COMMA_LIST_H

#include "base/memory.h"
#include "expr/token.h"

typedef struct wile__list_item {
    const char *name; /* what stands before the sign, or NULL */
    const char *text; /* the rest, with no blanks around it; may be "" */
} wile__list_item;

/* Cuts the next item off *list, at a comma that is in no parentheses. `sign` is "=" or ":". Returns
 * false at the end of the list, or if memory ran out. */
bool wile__list_next(const char **list, const char *sign, wile__arena *arena,
                     wile__list_item *item);

/* A copy of the text from one token up to another, with no blanks at its end. */
const char *wile__text_between(wile__arena *arena, wile__token first, wile__token end);

/* What a text says if it is one name or one string; otherwise NULL. */
const char *wile__lone_word(wile__arena *arena, const char *text);

#endif
