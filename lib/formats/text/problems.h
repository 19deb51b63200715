/* The errors and warnings of one load. They are gathered from the scanner, the parser and the
 * validator, and then told in the order of the files, each with its line and a caret. */
#ifndef WILE_PROBLEMS_H
#define WILE_PROBLEMS_H

#include "base/report.h"
#include "formats/text/document.h"

/* A file is given up after this many slips. */
enum { WILE_MAX_SLIPS = 100 };

typedef struct wile__problem {
    wile_diagnostic diagnostic;
    const wile__document *document; /* or NULL, if it is in none of the files */
    int start, length;              /* in bytes */
    int order;
} wile__problem;

/* Zero it and set `arena`. */
typedef struct wile__problems {
    wile__arena *arena;
    wile__problem *items;
    int count, capacity;
    int errors;
} wile__problems;

/* Copies the diagnostic's strings. */
void wile__problems_add(wile__problems *problems, wile__problem problem);
void wile__problems_tell(wile__problems *problems, wile__reporter *reporter);

/* Returns true, after an error, if a file is too large to read. */
bool wile__refuse_size(const char *path, size_t size, wile__reporter *reporter);

/* An error at a lexeme, of which only the place is read. */
void wile__slip(wile__document *document, const wile__lexeme *at, const char *format, ...)
    WILE_PRINTF(3, 4);
void wile__vslip(wile__document *document, const wile__lexeme *at, const char *format,
                 va_list arguments) WILE_PRINTF(3, 0);
/* A warning. */
void wile__doubt(wile__document *document, const wile__lexeme *at, const char *text);

#endif
