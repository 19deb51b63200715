/* What the parser's files share. It is a recursive-descent parser with no reserved words: each
 * function asks for the keywords that may stand where it is, and takes anything else as a name.
 *
 * It knows two kinds of mistake. After a *slip*, such as = for ==, it reads on as if the right
 * thing had been written. When it must *give up*, the rest of the statement looks empty to every
 * function here, so that they all return with no further checks; the statement is then dropped
 * whole. */
#ifndef WILE_GRAMMAR_H
#define WILE_GRAMMAR_H

#include "formats/text/problems.h"

typedef struct wile__reading {
    wile__document *document;
    int at;            /* the next lexeme */
    int parentheses;   /* that are open */
    bool goes_on;      /* the last lexeme carries the statement over a line break */
    bool has_given_up; /* on this statement */
    bool in_list;      /* a comma here separates arguments */

    wile_row_kind block; /* that the statement is in, or WILE_ROW_END at the top */
    int depth, nesting;  /* of blocks, and within an expression */
    int open_braces;     /* how many more { than } the file has, of those not yet reported */
    int idle_end;        /* where the last transition with no target and no action ended */
    bool has_name, is_variant;
    wile__text scratch;
} wile__reading;

/* ---- Lexemes: grammar.c ---- */

/* The nth lexeme from here, or a WILE_LEXEME_END if the statement stops before that. */
const wile__lexeme *wile__ahead(const wile__reading *r, int n);
wile__lexeme *wile__consume(wile__reading *r);
bool wile__accept(wile__reading *r, const char *spelling);
/* Gives up if it is not there. `wanted` is for the message. */
bool wile__expect(wile__reading *r, const char *spelling, const char *wanted);

static inline wile__lexeme *wile__here(const wile__reading *r)
{
    return &r->document->lexemes[r->at];
}

static inline bool wile__sees(const wile__reading *r, int n, const char *spelling)
{
    return wile__lexeme_is(r->document, wile__ahead(r, n), spelling);
}

static inline bool wile__sees_end(const wile__reading *r, int n)
{
    return wile__ahead(r, n)->kind == WILE_LEXEME_END;
}

static inline bool wile__sees_name(const wile__reading *r, int n)
{
    return !wile__sees_end(r, n) && wile__ahead(r, n)->kind != WILE_LEXEME_SIGN;
}

/* ---- Mistakes: grammar.c ---- */

void wile__give_up(wile__reading *r, const wile__lexeme *at, const char *format, ...)
    WILE_PRINTF(3, 4);
/* Gives up with "expected WANTED, but found ...". */
void wile__want(wile__reading *r, const char *wanted);
/* Reports the next lexeme as a slip, and makes it the sign that was meant. */
void wile__mend_sign(wile__reading *r, const char *sign, const char *message);
/* A lexeme for a message, cut short if it is long. It lasts until `scratch` is next used. */
const char *wile__shown(wile__reading *r, const wile__lexeme *lexeme);
/* Gives up on the whole file if one more block would be too deep. */
bool wile__may_nest(wile__reading *r, int limit);

/* ---- Names and rows: grammar.c. The strings are never NULL. ---- */

const char *wile__keep_scratch(wile__reading *r);
const char *wile__take_name(wile__reading *r, const char *wanted);
/* A name, or a path such as Combat/Chase. */
const char *wile__take_path(wile__reading *r, const char *wanted);
int64_t wile__take_integer(wile__reading *r, const char *wanted);

/* Adds a row that was spelt by the lexemes from `first` up to here. Returns its index. */
int wile__add_phrase(wile__reading *r, int first, wile_row row);
/* Adds the END of a block. */
void wile__end_phrase(wile__reading *r);

/* ---- parse_expression.c. Each returns the text for a row, laid out on one line. ---- */

const char *wile__take_expression(wile__reading *r);
/* A list in parentheses, if one comes next. Returns NULL if none does, or if it is empty. The items
 * of a part's list may have names, and may be actions. */
const char *wile__take_list(wile__reading *r, bool of_part);
/* The same with no parentheses. */
const char *wile__take_items(wile__reading *r, bool of_part);

/* ---- parse_actions.c ---- */

void wile__take_actions(wile__reading *r);
/* Whether an action other than a call comes next. */
bool wile__sees_built_in_action(const wile__reading *r);
void wile__take_action(wile__reading *r);

/* ---- parse_transition.c ---- */

bool wile__is_clause(const wile__document *document, const wile__lexeme *lexeme);
void wile__suggest_clauses(wile__suggestion *suggestion);
void wile__take_transition(wile__reading *r);
void wile__take_events(wile__reading *r, wile_row_kind kind);
/* The rules after `allow`. */
void wile__take_rules(wile__reading *r);

/* ---- parse_declarations.c. Each starts after its keyword. ---- */

void wile__take_version(wile__reading *r);
void wile__take_chart(wile__reading *r);
void wile__take_import(wile__reading *r);
void wile__take_time(wile__reading *r);
void wile__take_constant(wile__reading *r);
void wile__take_enum(wile__reading *r);
void wile__take_field(wile__reading *r);
void wile__take_variable(wile__reading *r, wile_row_kind kind);
void wile__take_show(wile__reading *r);
void wile__take_range(wile__reading *r);
void wile__take_limit(wile__reading *r);

/* ---- parse_statements.c ---- */

/* Reads `{`, then one item after another with this function, then `}`. */
void wile__take_braces(wile__reading *r, void (*take_item)(wile__reading *));

/* The words after `limit`, by wile_limit. */
#define WILE_LIMIT_WORDS "queued", "deferred", "delayed", "microsteps"

#endif
