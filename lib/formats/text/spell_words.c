/* Names, durations and expressions, spelt so that the reader gives them back. */
#include "base/number.h"
#include "expr/token.h"
#include "formats/text/grammar.h"
#include "formats/text/spelling.h"

void wile__spell(wile__speller *w, const char *text)
{
    wile__text_add(&w->out, text);
}

void wile__spell_quoted(wile__speller *w, const char *text)
{
    wile__spell(w, "\"");
    for (const char *at = text; *at;) {
        size_t length = wile__utf8_length(at);
        if (*at == '"' || *at == '\\')
            wile__text_printf(&w->out, "\\%c", *at);
        else if (*at == '\n' || *at == '\t')
            wile__spell(w, *at == '\n' ? "\\n" : "\\t");
        else if (!length || (unsigned char)*at < ' ' || *at == 0x7F)
            wile__text_printf(&w->out, "\\x%02X", (unsigned)(unsigned char)*at);
        else
            wile__text_append(&w->out, at, length);
        at += length ? length : 1;
    }
    wile__spell(w, "\"");
}

static bool is_among(const char *name, const char *keywords)
{
    for (const char *at = keywords; (at = strstr(at + 1, name)) != NULL;)
        if (at[-1] == ' ' && at[strlen(name)] == ' ')
            return true;
    return false;
}

void wile__spell_dotted(wile__speller *w, const char *name, const char *keywords)
{
    name = name ? name : "";
    if (wile__is_bare_name(name) && !(keywords && is_among(name, keywords)))
        wile__spell(w, name);
    else
        wile__spell_quoted(w, name);
}

void wile__spell_name(wile__speller *w, const char *name, const char *keywords)
{
    if (name && strchr(name, '.'))
        wile__spell_quoted(w, name);
    else
        wile__spell_dotted(w, name, keywords);
}

/* Whether every piece between the signs is a name that needs no quotes. */
static bool has_bare_pieces(wile__speller *w, const char *text, char sign)
{
    const char signs[] = {sign, '\0'};
    for (const char *at = text;; at++) {
        const char *piece = wile__arena_string(&w->arena, at, strcspn(at, signs));
        if (!piece || !wile__is_bare_name(piece) || strchr(piece, '.'))
            return false;
        at += strlen(piece);
        if (!*at)
            return true;
    }
}

void wile__spell_path(wile__speller *w, const char *path)
{
    if (path && strchr(path, '/') && has_bare_pieces(w, path + (*path == '/'), '/') &&
        strncmp(path, "do/", 3) != 0)
        wile__spell(w, path);
    else
        wile__spell_name(w, path, " history deep resume do ");
}

int wile__spell_rules(wile__speller *w, const char *rules, int written)
{
    static const char blanks[] = " \t\r\n";
    for (const char *at = rules ? rules : ""; *(at += strspn(at, blanks));) {
        const char *rule = wile__arena_string(&w->arena, at, strcspn(at, blanks));
        if (!rule)
            break;
        wile__spell(w, written++ ? ", " : "allow ");
        if (has_bare_pieces(w, rule, '-'))
            wile__spell(w, rule);
        else
            wile__spell_quoted(w, rule);
        at += strlen(rule);
    }
    return written;
}

/* ---- Expressions ---- */

/* Whether the validator would read two texts alike. */
static bool has_same_tokens(const char *first, const char *second)
{
    wile__token a = wile__token_scan(first);
    wile__token b = wile__token_scan(second);
    for (bool after_in = false; a.kind != WILE_TOKEN_END || b.kind != WILE_TOKEN_END;) {
        if (a.length != b.length || memcmp(a.start, b.start, a.length) != 0)
            return false;
        bool opens_in = after_in && wile__token_is(a, "(");
        after_in = wile__token_is(a, "in") || wile__token_is(a, "In");
        a = wile__token_after(a);
        b = wile__token_after(b);
        /* It takes a state's name as it stands, so In(a-b) must gain no spaces. */
        if (opens_in && strcspn(a.start, ") \t\r\n") != strcspn(b.start, ") \t\r\n"))
            return false;
    }
    return true;
}

/* What the reader makes of a text, or NULL if it refuses it. */
static const char *read_back(wile__arena *arena, const char *text, wile__text_role role)
{
    wile__problems problems = {.arena = arena};
    wile__document document = {.path = "",
                               .bytes = text,
                               .size = (int)strlen(text),
                               .arena = arena,
                               .problems = &problems};
    wile__document_scan(&document);
    if (arena->failed || problems.count)
        return NULL;
    wile__reading r = {&document, .parentheses = 1, .scratch = {.allocator = &arena->allocator}};
    bool is_list = role == WILE_AS_ARGUMENTS || role == WILE_AS_PART_LIST;
    const char *read =
        is_list ? wile__take_items(&r, role == WILE_AS_PART_LIST) : wile__take_expression(&r);
    wile__text_free(&r.scratch);
    return problems.count || wile__here(&r)->kind != WILE_LEXEME_END ? NULL : read;
}

/* C and SCXML allow a few things in an expression that this format does not, such as a $ in a name.
 * The reader itself is asked, and what it would not give back is written verbatim. */
void wile__spell_text(wile__speller *w, const char *text, wile__text_role role)
{
    text = text ? text : "";
    wile__arena arena = {.allocator = w->arena.allocator};
    const char *read = read_back(&arena, text, role);
    if (read && (role == WILE_AS_LOGGED ? strcmp(read, text) == 0 : has_same_tokens(read, text))) {
        wile__spell(w, read);
    } else {
        wile__spell(w, "verbatim ");
        wile__spell_quoted(w, text);
    }
    w->arena.failed |= arena.failed;
    wile__arena_free(&arena);
}

void wile__spell_duration(wile__speller *w, const char *text, int64_t time)
{
    if (text)
        wile__spell_text(w, text, WILE_AS_EXPRESSION);
    else
        wile__text_duration(&w->out, time);
}
