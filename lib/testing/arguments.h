/* Reading the strings of given, when and then, with the grammar that scripts use. Each function
 * that returns false, or -1, has written the test's failure. */
#ifndef WILE_ARGUMENTS_H
#define WILE_ARGUMENTS_H

#include "script/grammar/meanings.h"
#include "testing/kit_state.h"

/* The words of a string, which may be NULL. */
wile__lexer wile__test_words(const wile_test *test, const char *string);

bool wile__word_read(wile_test *test, wile__lexer *words, wile__setting *word);
/* As wile__word_read, but all that remains is one word if it names a state. */
bool wile__word_read_state(wile_test *test, wile__lexer *words, wile__setting *word);

/* The index of a state that can be active. */
int wile__word_state(wile_test *test, const char *name);

/* Fails with "no KIND named X", and the suggestion or else the remedy. */
bool wile__word_unknown(wile_test *test, const char *kind, const wile__suggestion *suggestion,
                        const char *remedy);

#endif
