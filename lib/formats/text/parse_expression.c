/* Finds where an expression ends, and catches the slips that people bring from other languages.
 *
 * What an expression means is for the validator, which gets it as text. So precedence does not
 * matter here: an expression is operands with operators between them, and it ends at the first
 * lexeme after an operand that is no operator. That is why `when score > 3 score 2` needs no
 * reserved words. */
#include "base/number.h"
#include "expr/expr.h"
#include "formats/text/grammar.h"

static void skip_expression(wile__reading *r);

/* ---- The text for a row ---- */

/* The validator reads a state's path with no escapes, in one pair of quotes. Returns the last
 * lexeme of the path. */
static const wile__lexeme *add_quoted(wile__reading *r, const wile__lexeme *lexeme)
{
    size_t opening = r->scratch.length;
    wile__text_add(&r->scratch, "\"");
    for (;; lexeme++) {
        if (lexeme->kind == WILE_LEXEME_STRING)
            wile__text_unquoted(&r->scratch, r->document, lexeme);
        else
            wile__text_append(&r->scratch, r->document->bytes + lexeme->start,
                              (size_t)lexeme->length);
        if (!lexeme[1].is_state)
            break;
    }
    bool has_quote = !r->scratch.failed && strchr(r->scratch.bytes + opening + 1, '"');
    if (has_quote)
        r->scratch.bytes[opening] = '\'';
    wile__text_add(&r->scratch, has_quote ? "'" : "\"");
    return lexeme;
}

static const char *text_since(wile__reading *r, int first)
{
    const wile__document *document = r->document;
    wile__text_clear(&r->scratch);
    for (const wile__lexeme *lexeme = &document->lexemes[first]; lexeme < wile__here(r); lexeme++) {
        const char *start = document->bytes + lexeme->start;
        if (lexeme[1].is_verbatim)
            continue;
        if (r->scratch.length && !lexeme->is_tight)
            wile__text_add(&r->scratch, " ");
        if (lexeme->is_verbatim)
            wile__text_unquoted(&r->scratch, document, lexeme);
        else if (lexeme->is_state || (lexeme->kind == WILE_LEXEME_STRING && lexeme->sign[0]))
            lexeme = add_quoted(r, lexeme);
        else if (lexeme->kind == WILE_LEXEME_SIGN)
            wile__text_add(&r->scratch, lexeme->sign);
        else
            wile__text_append(&r->scratch, start, (size_t)lexeme->length);
    }
    return wile__keep_scratch(r);
}

/* ---- Parentheses ---- */

static const wile__lexeme *open_parenthesis(wile__reading *r)
{
    const wile__lexeme *opening = wile__consume(r);
    wile__here(r)->is_tight = true;
    r->parentheses++;
    return opening;
}

static void close_parenthesis(wile__reading *r, const wile__lexeme *opening, const char *wanted)
{
    bool is_cut_off = wile__sees_end(r, 0) || wile__here(r)->starts_line || wile__sees(r, 0, "->");
    if (!wile__sees(r, 0, ")") && is_cut_off)
        wile__give_up(r, opening, "this ( is never closed; add its )");
    wile__expect(r, ")", wanted);
    r->parentheses--;
}

static void skip_item(wile__reading *r, bool of_part)
{
    if (of_part && wile__sees_name(r, 0) && wile__sees(r, 1, "=")) {
        wile__consume(r);
        wile__consume(r);
    }
    bool is_quoted_call = wile__ahead(r, 0)->kind == WILE_LEXEME_STRING && wile__sees(r, 1, "(");
    if (!of_part || !(is_quoted_call || wile__sees_built_in_action(r))) {
        skip_expression(r);
        return;
    }
    /* The validator reads it from the text, where the part uses it. */
    int phrases = r->document->phrase_count;
    wile__take_action(r);
    r->document->phrase_count = phrases;
}

static void skip_items(wile__reading *r, bool of_part)
{
    bool was_in_list = r->in_list;
    r->in_list = true;
    do
        skip_item(r, of_part);
    while (wile__accept(r, ","));
    r->in_list = was_in_list;
}

/* Whether a state's name or path comes next, and then `)`. */
static bool sees_state(const wile__reading *r)
{
    enum { LONGEST_PATH = 256 };
    int n = wile__sees(r, 0, "/");
    while (n < LONGEST_PATH && wile__sees_name(r, n) && wile__sees(r, n + 1, "/"))
        n += 2;
    return wile__sees_name(r, n) && wile__sees(r, n + 1, ")");
}

static void skip_state(wile__reading *r)
{
    wile__lexeme *first = wile__here(r);
    bool has_quotes = false;
    while (!wile__sees(r, 0, ")")) {
        has_quotes |= r->document->bytes[wile__here(r)->start] == '"';
        wile__consume(r)->is_tight = true;
    }
    for (; first < wile__here(r); first++)
        first->is_state = has_quotes;
}

static void skip_call(wile__reading *r, bool is_in)
{
    wile__here(r)->is_tight = true;
    const wile__lexeme *opening = open_parenthesis(r);
    if (is_in && sees_state(r)) {
        skip_state(r);
    } else if (!wile__sees(r, 0, ")")) {
        skip_items(r, false);
    }
    close_parenthesis(r, opening, "an operator, a comma or )");
}

/* ---- Operands ---- */

static bool is_long_unit(const wile__reading *r)
{
    static const char *const units[] = {"sec",     "secs",  "second", "seconds",      "S",
                                        "MS",      "msec",  "min",    "milliseconds", "minute",
                                        "minutes", "frames"};
    for (size_t i = 0; i < WILE_COUNT(units); i++)
        if (wile__sees(r, 0, units[i]))
            return true;
    return false;
}

static void skip_number(wile__reading *r)
{
    const wile__lexeme *number = wile__consume(r);
    const char *start = r->document->bytes + number->start;
    double value = 0;
    int digits = (int)wile__number_scan(start, &value);
    int rest = number->length - digits;
    bool has_unit =
        (rest == 1 && start[digits] == 's') || (rest == 2 && strncmp(start + digits, "ms", 2) == 0);
    if (rest && !has_unit) {
        wile__give_up(r, number,
                      "`%s` is no number; write digits, and for a duration ms or s, as in 3, 0.5, "
                      "400ms or 1.5s",
                      wile__shown(r, number));
    } else if (!has_unit && (wile__sees(r, 0, "s") || wile__sees(r, 0, "ms"))) {
        wile__consume(r)->is_tight = true;
    } else if (!has_unit && is_long_unit(r)) {
        wile__give_up(r, wile__here(r), "`%s` is no unit; write ms or s, as in 400ms or 1.5s",
                      wile__shown(r, wile__here(r)));
    } else if (!has_unit && !r->in_list && wile__sees(r, 0, ",") &&
               wile__ahead(r, 1)->kind == WILE_LEXEME_NUMBER &&
               wile__touches_previous(wile__here(r)) && wile__touches_previous(wile__here(r) + 1)) {
        wile__give_up(r, wile__here(r),
                      "a number takes no comma; write a decimal point and no separators, as in "
                      "1.5s or 1500ms");
    }
}

static void skip_group(wile__reading *r)
{
    bool was_in_list = r->in_list;
    const wile__lexeme *opening = open_parenthesis(r);
    r->in_list = false;
    skip_expression(r);
    r->in_list = was_in_list;
    close_parenthesis(r, opening, "an operator or )");
}

static void skip_operand(wile__reading *r)
{
    if (wile__sees(r, 0, "not") && wile__ahead(r, 1)->kind == WILE_LEXEME_NAME &&
        !wile__is_clause(r->document, wile__ahead(r, 1)) && !wile__sees(r, 1, "do") &&
        !wile__sees(r, 1, "reach") && !wile__sees(r, 1, "to") && !wile__sees(r, 1, "as"))
        wile__mend_sign(r, "!", "`not` is no operator; write ! instead");
    while (wile__accept(r, "!") || wile__accept(r, "-") || wile__accept(r, "+"))
        wile__here(r)->is_tight =
            wile__here(r)->sign[0] != wile__here(r)[-1].sign[0] || wile__here(r)->sign[0] == '!';
    wile__lexeme_kind kind = wile__ahead(r, 0)->kind;
    if (wile__sees(r, 0, "verbatim") && wile__ahead(r, 1)->kind == WILE_LEXEME_STRING) {
        wile__consume(r);
        wile__consume(r)->is_verbatim = true;
    } else if (kind == WILE_LEXEME_NAME) {
        bool is_in = wile__sees(r, 0, "in") || wile__sees(r, 0, "In");
        wile__consume(r);
        if (wile__sees(r, 0, "("))
            skip_call(r, is_in);
    } else if (kind == WILE_LEXEME_NUMBER) {
        skip_number(r);
    } else if (kind == WILE_LEXEME_STRING) {
        wile__consume(r);
    } else if (wile__sees(r, 0, "(")) {
        skip_group(r);
    } else {
        wile__want(r, "a value");
    }
}

/* ---- Operators ---- */

/* In `hp => 3` and `hp => LOW -> Flee` it is a comparison. In `hp < 3 => Flee` it is an arrow. */
static bool is_backward_comparison(const wile__reading *r)
{
    enum { FARTHEST = 32 };
    if (r->parentheses || wile__ahead(r, 1)->kind == WILE_LEXEME_NUMBER)
        return true;
    for (int n = 1; n < FARTHEST && !wile__sees_end(r, n); n++)
        if (wile__sees(r, n, "->"))
            return true;
    return false;
}

static void mend_operator(wile__reading *r)
{
    static const char *const slips[][3] = {
        {"=", "==", "`=` gives a value and does not compare; write == instead"},
        {"and", "&&", "`and` is no operator; write && instead"},
        {"AND", "&&", "`AND` is no operator; write && instead"},
        {"or", "||", "`or` is no operator; write || instead"},
        {"OR", "||", "`OR` is no operator; write || instead"},
        {"&", "&&", "`&` is no operator; write && instead"},
        {"|", "||", "`|` is no operator; write || instead"},
        {"is", "==", "`is` is no operator; write == instead"},
        {"=<", "<=", "`=<` is no operator; write <= instead"},
        {"<>", "!=", "`<>` is no operator; write != instead"},
        {"~=", "!=", "`~=` is no operator; write != instead"}};
    const wile__lexeme *next = wile__ahead(r, 0);
    if (wile__sees(r, 0, "=>") && is_backward_comparison(r))
        wile__mend_sign(r, ">=", "`=>` is no operator; write >= instead");
    for (size_t i = 0; i < WILE_COUNT(slips); i++)
        if (wile__lexeme_is(r->document, next, slips[i][0]))
            wile__mend_sign(r, slips[i][1], slips[i][2]);
}

static bool accept_operator(wile__reading *r)
{
    static const char *const operators[] = {
        "||", "&&", "==", "!=", "===", "!==", "<", "<=", ">", ">=", "+", "-", "*", "/", "%"};
    if (wile__sees_end(r, 0))
        return false;
    mend_operator(r);
    for (size_t i = 0; i < WILE_COUNT(operators); i++)
        if (wile__accept(r, operators[i]))
            return true;
    return false;
}

static bool go_deeper(wile__reading *r)
{
    if (++r->nesting > WILE_EXPR_MAX_NESTING + 1)
        wile__give_up(r, wile__here(r), "this nests deeper than the limit of %d levels",
                      WILE_EXPR_MAX_NESTING);
    return !r->has_given_up;
}

static void skip_expression(wile__reading *r)
{
    for (bool more = go_deeper(r); more;) {
        skip_operand(r);
        if (wile__accept(r, "?")) {
            skip_expression(r);
            more = wile__expect(r, ":", ": and the value for when the condition is false");
        } else {
            more = accept_operator(r);
        }
    }
    r->nesting--;
}

const char *wile__take_expression(wile__reading *r)
{
    int first = r->at;
    skip_expression(r);
    return text_since(r, first);
}

const char *wile__take_items(wile__reading *r, bool of_part)
{
    int first = r->at;
    skip_items(r, of_part);
    return text_since(r, first);
}

const char *wile__take_list(wile__reading *r, bool of_part)
{
    if (!wile__sees(r, 0, "("))
        return NULL;
    wile__here(r)->is_tight = true;
    const wile__lexeme *opening = open_parenthesis(r);
    const char *text = wile__sees(r, 0, ")") ? NULL : wile__take_items(r, of_part);
    close_parenthesis(r, opening, "an operator, a comma or )");
    return text;
}
