/* Reading the words of given, when and then. Each function that returns false, or -1, has written
 * the test's failure. */
#ifndef WILE_ARGUMENTS_H
#define WILE_ARGUMENTS_H

#include "base/report.h"
#include "testing/harness.h"

#define WILE_BLANKS " \t\r\n"

/* `name`, or `name=value`. */
typedef struct wile__word {
    char name[256];
    bool has_value;
    double value;
} wile__word;

/* Skips blanks, and says whether a word follows. */
bool wile__words_remain(const char **cursor);
bool wile__word_read(wile_test *test, const char **cursor, wile__word *word);
/* As wile__word_read, but all that remains is one word if it names a state. */
bool wile__word_read_state(wile_test *test, const char **cursor, wile__word *word);

/* The index of a state that can be active. */
int wile__word_state(wile_test *test, const char *name);

/* Fails with "no KIND named X", and the suggestion or else the remedy. */
bool wile__word_unknown(wile_test *test, const char *kind, const wile__suggestion *suggestion,
                        const char *remedy);

#endif
