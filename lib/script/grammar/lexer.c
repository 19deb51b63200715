/* A name may itself hold a quote, a backslash or a #, and is then best put in double quotes. Where
 * it is not, the chart decides: text that is one of its names stands for that name. So 'tis is a
 * word in a script if the chart has such a state, and "a\tb" has no tab in the kit if the chart's
 * name has none. One difference remains. In a script, as in `expect Idle#ok`, a # starts a comment
 * anywhere; in the kit it does so only at the start of a word. */
#include "script/grammar/lexer.h"

#include "expr/token.h"

#include <string.h>

#define BLANKS " \t\r\n"

enum { LONGEST_NAME = 1023 };

/* The length of the blank that starts here. A no-break space comes with text from a web page. */
static size_t blank_length(const char *at)
{
    if (*at && strchr(BLANKS, *at))
        return 1;
    return strncmp(at, "\xC2\xA0", 2) == 0 ? 2 : 0;
}

static bool ends_word(const wile__lexer *words, const char *at)
{
    return !*at || blank_length(at) || (*at == '#' && words->in_script);
}

static bool copy_name(char name[LONGEST_NAME + 1], const char *text, size_t length)
{
    if (length > LONGEST_NAME)
        return false;
    memcpy(name, text, length);
    name[length] = '\0';
    return true;
}

static bool is_name(const wile_chart *chart, const char *text, size_t length)
{
    char name[LONGEST_NAME + 1];
    return copy_name(name, text, length) &&
           (wile_find_state(chart, name, NULL) >= 0 ||
            wile_find_event(chart, wile_event_id(chart, name)) >= 0);
}

/* The length of a name of the chart that stands here with no quotes, or 0. Only a word that would
 * otherwise be misread is looked up. */
static size_t odd_name_length(const wile__lexer *words, const char *at)
{
    size_t length = strcspn(at, words->in_script ? BLANKS "#" : BLANKS "=");
    bool is_odd = words->in_script ? *at == '\'' : *at == '#' || memchr(at, '\xA0', length);
    return is_odd && is_name(words->chart, at, length) ? length : 0;
}

bool wile__lexer_has_word(wile__lexer *words)
{
    while (blank_length(words->at))
        words->at += blank_length(words->at);
    if (*words->at == '#' && !odd_name_length(words, words->at))
        words->at += strlen(words->at);
    return *words->at != '\0';
}

/* Copies from after an opening double quote. Returns the closing one, or NULL. */
static const char *unescape(const char *at, wile__text *word)
{
    static const char letters[] = "\"\\nrt";
    static const char meanings[] = "\"\\\n\r\t";
    for (; *at && *at != '"'; at++) {
        const char *letter = at[0] == '\\' && at[1] ? strchr(letters, at[1]) : NULL;
        if (letter)
            at++;
        wile__text_append(word, letter ? &meanings[letter - letters] : at, 1);
    }
    return *at ? at : NULL;
}

static const char *read_quoted(wile__lexer *words, wile__text *word)
{
    char quote = *words->at;
    const char *first = words->at + 1;
    const char *closing = strchr(first, quote);
    size_t length = closing ? (size_t)(closing - first) : 0;
    bool is_literal = quote == '\'' || (!words->in_script && memchr(first, '\\', length) &&
                                        is_name(words->chart, first, length));
    if (is_literal)
        wile__text_append(word, first, length);
    else
        closing = unescape(first, word);
    if (!closing)
        return "a quote is not closed";
    words->at = closing + 1;
    if (words->in_script && *words->at != '=' && *words->at != '(' && !ends_word(words, words->at))
        return "a closing quote needs a space after it; write \\\" for a quote in a name";
    return NULL;
}

/* A quote opens a word, or follows a trace item's sign. Elsewhere it is part of a name. */
static bool opens_quote(const wile__lexer *words, const char *at)
{
    if (*at != '\'')
        return *at == '"';
    return !words->in_script || (strchr(at + 1, '\'') && !odd_name_length(words, at));
}

const char *wile__expression_end(const char *expression, const char *signs)
{
    int depth = 0;
    wile__token token = wile__token_scan(expression);
    for (; token.kind != WILE_TOKEN_END; token = wile__token_after(token)) {
        if (token.kind == WILE_TOKEN_SIGN && depth <= 0 && strchr(signs, *token.start))
            break;
        depth += wile__token_is(token, "(") - wile__token_is(token, ")");
    }
    return token.start;
}

/* Takes a whole list in parentheses, if one stands here. */
static bool read_arguments(wile__lexer *words, wile__text *word)
{
    const char *closing = *words->at == '(' ? wile__expression_end(words->at + 1, ")") : "";
    if (!*closing)
        return false;
    wile__text_append(word, words->at, (size_t)(closing + 1 - words->at));
    words->at = closing + 1;
    return true;
}

const char *wile__lexer_next(wile__lexer *words, wile__text *word, int *equals)
{
    size_t start = word->length;
    int name_length = -1;
    bool is_action = wile__lexer_has_word(words) && *words->at == '!';
    if (*words->at && strchr("+-!", *words->at) && opens_quote(words, words->at + 1))
        wile__text_append(word, words->at++, 1);

    bool is_quoted = opens_quote(words, words->at);
    const char *cause = is_quoted ? read_quoted(words, word) : NULL;
    if (!is_quoted) {
        size_t length = odd_name_length(words, words->at);
        wile__text_append(word, words->at, length);
        words->at += length;
    }
    if (!cause && (!is_quoted || *words->at == '=' || (is_action && *words->at == '('))) {
        while (!ends_word(words, words->at)) {
            if (is_action && read_arguments(words, word))
                continue;
            if (*words->at == '=' && name_length < 0)
                name_length = (int)(word->length - start);
            wile__text_append(word, words->at++, 1);
        }
    }
    if (equals)
        *equals = name_length;
    return cause;
}

int wile__lexer_whole_state(wile__lexer *words)
{
    size_t length = strlen(words->at);
    if (words->in_script)
        length = strcspn(words->at, "#");
    size_t trimmed = length;
    while (words->in_script && trimmed && strchr(BLANKS, words->at[trimmed - 1]))
        trimmed--;
    char name[LONGEST_NAME + 1];
    int state =
        copy_name(name, words->at, trimmed) ? wile_find_state(words->chart, name, NULL) : -1;
    if (state >= 0)
        words->at += length;
    return state;
}
