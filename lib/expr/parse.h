/* Reading an expression into nodes. The parser knows the grammar, and asks its caller about names.
 */
#ifndef WILE_PARSE_H
#define WILE_PARSE_H

#include "expr/expr.h"

/* Zero it, and set the members up to `problem`. Sources must outlive the nodes. */
typedef struct wile__parser {
    wile__exprs *exprs;
    wile__arena *arena;

    /* Completes a leaf with this name, or says in `problem` why it cannot. The leaf arrives as a
     * VARIABLE, PAYLOAD, IN or PREDICATE, or as a NUMBER for a string with these contents. A name
     * that stands for an expression may be replaced by a copy of that expression's root. */
    bool (*resolve)(void *user, wile__expr *leaf, const char *name, wile__text *problem);
    /* Whether the chart has a guard function of this name, which then hides a built-in one such as
     * min. With `is_plain`, the call has one plain number at most. May be NULL. */
    bool (*has_guard)(void *user, const char *name, bool is_plain);
    void *user;

    wile__text *problem;
    int nesting;            /* a parser started from `resolve` goes on from this */
    const char *stopped_at; /* after a failure: where in the source */
} wile__parser;

/* Returns the root, or -1 with the cause in `problem`. */
int wile__parse_expression(wile__parser *parser, const char *source);

/* Reads expressions separated by commas into a new use. Returns NULL on failure. */
wile__use *wile__parse_arguments(wile__parser *parser, const char *source);

/* Whether a whole string is one name. */
bool wile__is_name(const char *string);

#endif
