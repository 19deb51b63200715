#include "formats/text/grammar.h"

/* ---- Lexemes ---- */

const wile__lexeme *wile__ahead(const wile__reading *r, int n)
{
    static const wile__lexeme end = {.kind = WILE_LEXEME_END};
    if (r->has_given_up)
        return &end;
    const wile__lexeme *next = wile__here(r);
    for (int i = 0; i <= n; i++) {
        bool goes_on = r->parentheses || (i == 0 && r->goes_on);
        if (next[i].kind == WILE_LEXEME_END || (next[i].starts_line && !goes_on) ||
            next[i].sign[0] == ';' || next[i].sign[0] == '}')
            return &end;
    }
    return &next[n];
}

wile__lexeme *wile__consume(wile__reading *r)
{
    wile__lexeme *taken = wile__here(r);
    r->at += taken->kind != WILE_LEXEME_END;
    r->goes_on = taken->kind == WILE_LEXEME_SIGN && !strchr(")}", taken->sign[0]);
    taken->is_tight |= taken->sign[0] == ',' || taken->sign[0] == ')';
    return taken;
}

bool wile__accept(wile__reading *r, const char *spelling)
{
    if (!wile__sees(r, 0, spelling))
        return false;
    wile__consume(r);
    return true;
}

bool wile__expect(wile__reading *r, const char *spelling, const char *wanted)
{
    if (wile__accept(r, spelling))
        return true;
    wile__want(r, wanted);
    return false;
}

/* ---- Mistakes ---- */

void wile__give_up(wile__reading *r, const wile__lexeme *at, const char *format, ...)
{
    if (r->has_given_up)
        return;
    r->has_given_up = true;
    /* The scanner has reported a string with no end. */
    if (at->kind == WILE_LEXEME_SIGN && !at->sign[0])
        return;
    va_list arguments;
    va_start(arguments, format);
    wile__vslip(r->document, at, format, arguments);
    va_end(arguments);
}

const char *wile__shown(wile__reading *r, const wile__lexeme *lexeme)
{
    char buffer[48];
    wile__text cut = wile__text_fixed(buffer, sizeof buffer);
    const char *start = r->document->bytes + lexeme->start;
    for (const char *at = start; at < start + lexeme->length && !cut.failed;) {
        size_t length = wile__utf8_length(at);
        if (length && (unsigned char)*at >= ' ' && *at != 0x7F)
            wile__text_append(&cut, at, length);
        else
            wile__text_printf(&cut, "\\x%02X", (unsigned)(unsigned char)*at);
        at += length ? length : 1;
    }
    wile__text_clear(&r->scratch);
    wile__text_add(&r->scratch, buffer);
    return wile__text_string(&r->scratch);
}

static const char *remedy_for(const wile__reading *r, const wile__lexeme *found)
{
    static const char *const remedies[][2] = {
        {"\xE2\x86\x92", "; write the arrow as ->"},
        {"\xE2\x89\xA4", "; write <="},
        {"\xE2\x89\xA5", "; write >="},
        {"\xE2\x89\xA0", "; write !="},
        {"\xC3\x97", "; multiply with *"},
        {"\xE2\x80\x93", "; write a plain -"},
        {"\xE2\x88\x92", "; write a plain -"},
        {"goto", "; write -> before the target"},
        {"then", "; write -> before a target, and do before actions"},
        {"if", "; a transition's condition starts with when"},
        {"[", "; a transition's condition starts with when, and takes no brackets"},
        {")", "; remove it, or add the ( that it closes"}};
    for (size_t i = 0; i < WILE_COUNT(remedies); i++)
        if (wile__lexeme_is(r->document, found, remedies[i][0]))
            return remedies[i][1];
    return "";
}

void wile__want(wile__reading *r, const char *wanted)
{
    if (r->has_given_up)
        return;
    const wile__lexeme *next = wile__here(r);
    if (r->at == 0 || (!wile__sees_end(r, 0) && (!next->starts_line || next->starts_statement))) {
        wile__give_up(r, next, "expected %s, but found `%s`%s", wanted, wile__shown(r, next),
                      remedy_for(r, next));
        return;
    }
    wile__lexeme gap = {.start = next[-1].start + next[-1].length, .line = next[-1].line};
    wile__give_up(r, &gap, "expected %s after `%s`", wanted, wile__shown(r, &next[-1]));
}

void wile__mend_sign(wile__reading *r, const char *sign, const char *message)
{
    wile__lexeme *next = wile__here(r);
    wile__slip(r->document, next, "%s", message);
    next->kind = WILE_LEXEME_SIGN;
    memcpy(next->sign, sign, strlen(sign) + 1);
}

bool wile__may_nest(wile__reading *r, int limit)
{
    if (r->depth <= limit)
        return true;
    wile__give_up(r, wile__here(r), "the chart is past the limit of %d levels of nesting", limit);
    r->document->is_unreadable = true;
    return false;
}

/* ---- Names and rows ---- */

const char *wile__keep_scratch(wile__reading *r)
{
    wile__arena *arena = r->document->arena;
    arena->failed |= r->scratch.failed;
    const char *kept = wile__arena_string(arena, wile__text_string(&r->scratch), r->scratch.length);
    return kept ? kept : "";
}

static void append_name(wile__reading *r, const char *wanted)
{
    if (!wile__sees_name(r, 0)) {
        wile__want(r, wanted);
        return;
    }
    const wile__lexeme *name = wile__consume(r);
    const char *start = r->document->bytes + name->start;
    if (*start == '\'' && !name->sign[0])
        wile__slip(r->document, name, "a name goes in double quotes; write \" at both ends");
    if (name->kind == WILE_LEXEME_STRING)
        wile__text_unquoted(&r->scratch, r->document, name);
    else
        wile__text_append(&r->scratch, start, (size_t)name->length);
}

const char *wile__take_name(wile__reading *r, const char *wanted)
{
    wile__text_clear(&r->scratch);
    append_name(r, wanted);
    return wile__keep_scratch(r);
}

const char *wile__take_path(wile__reading *r, const char *wanted)
{
    wile__text_clear(&r->scratch);
    bool has_begun = !wile__sees(r, 0, "/");
    if (has_begun)
        append_name(r, wanted);
    for (; wile__sees(r, 0, "/"); has_begun = true) {
        wile__consume(r)->is_tight |= has_begun;
        wile__here(r)->is_tight = true;
        wile__text_add(&r->scratch, "/");
        append_name(r, "a state's name");
    }
    return wile__keep_scratch(r);
}

int64_t wile__take_integer(wile__reading *r, const char *wanted)
{
    enum { MOST_DIGITS = 18 };
    bool is_negative = wile__sees(r, 0, "-");
    if (wile__accept(r, "-") || wile__accept(r, "+"))
        wile__here(r)->is_tight = true;
    const wile__lexeme *number = wile__ahead(r, 0);
    const char *digits = r->document->bytes + number->start;
    if (number->kind != WILE_LEXEME_NUMBER || number->length > MOST_DIGITS ||
        strspn(digits, "0123456789") != (size_t)number->length) {
        wile__want(r, wanted);
        return 0;
    }
    wile__consume(r);
    int64_t value = 0;
    for (int i = 0; i < number->length; i++)
        value = value * 10 + (digits[i] - '0');
    return is_negative ? -value : value;
}

int wile__add_phrase(wile__reading *r, int first, wile_row row)
{
    wile__document *document = r->document;
    row.file = document->path;
    row.line = document->lexemes[first].line;
    wile__phrase *phrases =
        wile__arena_grow(document->arena, document->phrases, document->phrase_count,
                         &document->phrase_capacity, sizeof *phrases);
    if (!phrases) {
        r->has_given_up = true;
        return -1;
    }
    document->phrases = phrases;
    phrases[document->phrase_count] = (wile__phrase){row, first, r->at};
    return document->phrase_count++;
}

void wile__end_phrase(wile__reading *r)
{
    wile__add_phrase(r, r->at ? r->at - 1 : 0, (wile_row){.kind = WILE_ROW_END});
}
