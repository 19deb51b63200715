/* Splitting an expression into tokens. Any text can be split, so that an expression in a language
 * that we cannot run can still be compared or shown. `hp <= 0.5` is a name, a sign and a number. */
#ifndef WILE_TOKEN_H
#define WILE_TOKEN_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef enum wile__token_kind {
    WILE_TOKEN_END,
    WILE_TOKEN_NAME,   /* its parts may be joined by . or ::, as in _event.data.damage */
    WILE_TOKEN_NUMBER, /* with no sign and no unit: 200ms is a number and then a name */
    WILE_TOKEN_STRING, /* with its quotes, which are ' or "; a backslash escapes */
    WILE_TOKEN_SIGN    /* an operator, or any other single character */
} wile__token_kind;

typedef struct wile__token {
    wile__token_kind kind;
    const char *start; /* after any blanks; the next token is at start + length */
    size_t length;
    double number;
} wile__token;

/* The first token of `string`. */
wile__token wile__token_scan(const char *string);

static inline wile__token wile__token_after(wile__token token)
{
    return wile__token_scan(token.start + token.length);
}

bool wile__token_is(wile__token token, const char *spelling);

/* Whether a name is that of a built-in function, which a guard of the same name hides. */
static inline bool wile__is_built_in(const char *name, size_t length)
{
    static const char *const built_in[] = {"abs", "min", "max", "clamp", "in"};
    for (size_t i = 0; i < sizeof built_in / sizeof *built_in; i++)
        if (strlen(built_in[i]) == length && memcmp(name, built_in[i], length) == 0)
            return true;
    return false;
}

/* Stores what a string token says, in at most token.length bytes. \n is a newline and \t a tab. A
 * backslash before any other character stands for that character. */
void wile__token_unquote(wile__token token, char *contents);

/* Whether an expression's outermost operator is || or ?. Parentheses around it all do not count. */
bool wile__is_looser_than_and(const char *text);

#endif
