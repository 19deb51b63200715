/* Finding each In(state) in the text of an expression. */
#ifndef WILE_IN_CALLS_H
#define WILE_IN_CALLS_H

#include "expr/token.h"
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

static inline size_t wile__length_of_sign_or_string(const char *at)
{
    wile__token token = wile__token_scan(at);
    return token.start == at && token.kind == WILE_TOKEN_STRING ? token.length : 1;
}

/* Moves on to the next call, or returns false. Longer names such as isIn, and strings, are passed.
 */
static inline bool wile__next_in_call(wile__in_call *call)
{
    for (const char *at = call->end; *at;) {
        size_t length = strcspn(at, "+-*/%<>=!&|?(),'\"" WILE_BLANKS);
        call->start = at;
        /* The colon of a ? b : c, as against the two in a name such as ai::In. */
        const char *colon = memchr(at, ':', length);
        if (colon && colon[1] != ':')
            length = (size_t)(colon - at);
        if (length == 2 && strncmp(at, "In", 2) == 0 && wile__read_in_argument(at + 2, call))
            return true;
        at += length ? length : wile__length_of_sign_or_string(at);
    }
    return false;
}

#endif
