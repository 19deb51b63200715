/* Finding each In(state) in the text of an expression. */
#ifndef WILE_IN_CALLS_H
#define WILE_IN_CALLS_H

#include "formats/scxml/format.h"

#include <stdbool.h>
#include <string.h>

/* To begin, set `end` to the expression. */
typedef struct wile__in_call {
    const char *start, *end; /* from the I to just past the closing parenthesis */
    const char *name;        /* without its quotes */
    size_t length;
    bool is_quoted;
} wile__in_call;

static inline bool wile__read_in_argument(const char *at, wile__in_call *call)
{
    at += strspn(at, WILE_BLANKS);
    if (*at != '(')
        return false;
    at += 1 + strspn(at + 1, WILE_BLANKS);
    const char quote[] = {*at, '\0'};
    call->is_quoted = *at == '\'' || *at == '"';
    call->name = at + call->is_quoted;
    call->length = strcspn(call->name, call->is_quoted ? quote : ")" WILE_BLANKS);
    at = call->name + call->length;
    if (call->is_quoted && *at)
        at++;
    at += strspn(at, WILE_BLANKS);
    if (*at != ')')
        return false;
    call->end = at + 1;
    return true;
}

/* Moves on to the next call, or returns false. Longer names such as isIn, and strings, are passed.
 */
static inline bool wile__next_in_call(wile__in_call *call)
{
    for (const char *at = call->end; *at;) {
        size_t length = strcspn(at, "+-*/%<>=!&|(),'\"" WILE_BLANKS);
        call->start = at;
        if (length == 2 && strncmp(at, "In", 2) == 0 && wile__read_in_argument(at + 2, call))
            return true;
        const char *closing = *at == '\'' || *at == '"' ? strchr(at + 1, *at) : NULL;
        at = closing ? closing + 1 : at + (length ? length : 1);
    }
    return false;
}

#endif
