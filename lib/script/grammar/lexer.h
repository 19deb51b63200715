/* Cutting a script's line, or a string given to the test kit, into words.
 *
 * Both take the same spellings. Blanks part the words. Single or double quotes hold a name with
 * blanks, and double quotes have escapes. A sign may come before a quote, and =value after one:
 *
 *     'Take cover' "Up high" +"Take cover" 'hit points'=5 # a comment
 *
 * An action's arguments are part of its word, blanks and all: !bark("over here", 2).
 *
 * Nothing here allocates, unless the caller's text does. */
#ifndef WILE_LEXER_H
#define WILE_LEXER_H

#include "base/text.h"

#include <wile/view.h>

/* The words that are yet to be read. Copy it to look ahead. */
typedef struct wile__lexer {
    const char *at;
    const wile_chart *chart;
    bool in_script; /* and not in the kit; see lexer.c for the little that this decides */
} wile__lexer;

/* Skips blanks and any comment, and says whether a word follows. */
bool wile__lexer_has_word(wile__lexer *words);

/* Adds the next word to `word`, without its quotes. If it is NAME=VALUE, the length of the name is
 * stored in *equals, and otherwise -1; `equals` may be NULL. Returns NULL, or what is wrong. */
const char *wile__lexer_next(wile__lexer *words, wile__text *word, int *equals);

/* If all that remains is the name of a state, such as Take cover with no quotes, takes it and
 * returns the state. Otherwise returns -1. */
int wile__lexer_whole_state(wile__lexer *words);

/* Where an expression ends: at the first of these signs that is in no string and in no parentheses
 * of its own, or else with the text. */
const char *wile__expression_end(const char *expression, const char *signs);

#endif
