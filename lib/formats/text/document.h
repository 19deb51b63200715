/* One .wile file in memory, in the two forms that everything here works from.
 *
 * Its *lexemes* are its words, numbers, strings and signs, each with its place in the bytes. What
 * lies between two of them is only blanks and comments. Its *phrases* are the rows that it spells,
 * each with the lexemes that gave it. `when hp < 3 -> Flee` is six lexemes and four phrases:
 *
 *     TRANSITION   when hp < 3 -> Flee
 *     WHEN              hp < 3
 *     TARGET                      Flee
 *     END
 *
 * So a row leads back to the very bytes that a message points at, or that an editor replaces. */
#ifndef WILE_DOCUMENT_H
#define WILE_DOCUMENT_H

#include "base/memory.h"
#include "base/text.h"
#include "chart/kinds.h"

#include <string.h>
#include <wile/row.h>

enum { WILE_TEXT_VERSION = 1, WILE_TEXT_MAX_SIZE = 64 << 20 };

typedef enum wile__lexeme_kind {
    WILE_LEXEME_END,
    WILE_LEXEME_NAME,
    WILE_LEXEME_NUMBER, /* starts with a digit: 3, 200ms, and also a name such as 2nd */
    WILE_LEXEME_STRING, /* with its quotes */
    WILE_LEXEME_SIGN
} wile__lexeme_kind;

typedef struct wile__lexeme {
    wile__lexeme_kind kind;
    int start, length, line;
    char sign[4]; /* a sign's spelling, or what was meant where a slip has been reported */
    bool starts_line;

    /* The parser sets these. */
    bool starts_statement;
    bool is_tight;    /* is laid out with no space before it */
    bool is_state;    /* in a path with quotes in it, inside in() */
    bool is_verbatim; /* a string that holds an expression */
    bool is_dropped;  /* in a statement that could not be read, and may have declared a name */
} wile__lexeme;

/* In the row of an `import` or an `extends`, `text` is the path as it is written. */
typedef struct wile__phrase {
    wile_row row;
    int first, end; /* lexemes */
} wile__phrase;

typedef struct wile__document {
    const char *path;
    const char *bytes; /* with a terminator */
    int size;
    int number; /* among the files of one load */
    wile__arena *arena;
    struct wile__problems *problems;

    wile__lexeme *lexemes; /* the last is WILE_LEXEME_END */
    int lexeme_count, lexeme_capacity;
    wile__phrase *phrases;
    int phrase_count, phrase_capacity;

    const wile__lexeme *timing; /* the word after `time`, or NULL */
    bool has_gaps;              /* some statement was dropped */
    bool lacks_a_file;          /* that it imports or extends */
    bool is_unreadable;         /* so much is wrong that its rows mean nothing */
} wile__document;

/* Each reports what is wrong, and goes on if it can. Running out of memory shows in the arena. */
void wile__document_scan(wile__document *document);
void wile__document_parse(wile__document *document); /* scans first */

/* Whether a whole string is one lexeme that can stand for a name with no quotes. */
bool wile__is_bare_name(const char *string);
/* Adds what a string lexeme says. */
void wile__text_unquoted(wile__text *text, const wile__document *document,
                         const wile__lexeme *string);

static inline bool wile__lexeme_is(const wile__document *document, const wile__lexeme *lexeme,
                                   const char *spelling)
{
    if (lexeme->kind == WILE_LEXEME_SIGN)
        return lexeme->sign[0] == *spelling && strcmp(lexeme->sign, spelling) == 0;
    return lexeme->kind == WILE_LEXEME_NAME && document->bytes[lexeme->start] == *spelling &&
           strlen(spelling) == (size_t)lexeme->length &&
           memcmp(document->bytes + lexeme->start, spelling, (size_t)lexeme->length) == 0;
}

/* Whether nothing stands between a lexeme and the one before it. */
static inline bool wile__touches_previous(const wile__lexeme *lexeme)
{
    return !lexeme->starts_line && lexeme[-1].start + lexeme[-1].length == lexeme->start;
}

#endif
