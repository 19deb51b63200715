/* Splits a file into lexemes. A character that a word processor or an input method has put in place
 * of a plain one is reported, and then read as what was meant, so that one slip gives one error. */
#include "formats/text/characters.h"
#include "formats/text/problems.h"

enum { MAX_LEXEMES = 8000000 };

typedef struct scanner {
    wile__document *document;
    const char *at;
    int line;
    bool starts_line;
} scanner;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_name_at(const char *at)
{
    if ((unsigned char)*at < 0x80)
        return is_digit(*at) || *at == '_' || ((*at | 0x20) >= 'a' && (*at | 0x20) <= 'z');
    return !wile__plain_twin(wile__character_at(at).code);
}

static wile__lexeme lexeme_here(const scanner *s, wile__lexeme_kind kind, int length)
{
    return (wile__lexeme){kind, (int)(s->at - s->document->bytes), length, s->line,
                          .starts_line = s->starts_line};
}

/* Only the first bad byte is reported, since saving the file as UTF-8 mends them all. */
static void check_encoding(scanner s)
{
    wile__document *document = s.document;
    const char *zero = memchr(document->bytes, 0, (size_t)document->size);
    for (const char *end = document->bytes + document->size; s.at < end;) {
        if (*s.at >= ' ' && *s.at <= '~') {
            s.at++;
            continue;
        }
        wile__character character = wile__character_at(s.at);
        if (!character.is_valid || !*s.at) {
            wile__lexeme place = lexeme_here(&s, WILE_LEXEME_SIGN, 1);
            wile__slip(document, &place,
                       "the byte 0x%02X is not UTF-8 text; save the file with the encoding UTF-8",
                       (unsigned)(unsigned char)*s.at);
            document->is_unreadable |= zero != NULL;
            return;
        }
        if (s.at[0] == '\r' && s.at[1] != '\n' && s.at + 1 < end) {
            wile__lexeme place = lexeme_here(&s, WILE_LEXEME_SIGN, 1);
            wile__slip(document, &place,
                       "this line ends in a carriage return alone; save the file with LF or CRLF");
            document->is_unreadable = true;
            return;
        }
        s.line += *s.at == '\n';
        s.at += character.length;
    }
}

/* ---- Names and numbers ---- */

/* The length of what joins two pieces of one lexeme here, as in anim.done, ai::rest and 1e-3. */
static int joint_length(const char *start, const char *at)
{
    bool is_number = is_digit(*start) || *start == '.';
    if (*at == '.')
        return is_name_at(at + 1) || (is_number && is_digit(at[-1]));
    if (is_number)
        return (*at == '-' || *at == '+') && (at[-1] == 'e' || at[-1] == 'E') && is_digit(at[1]) &&
               strspn(start, "0123456789.") == (size_t)(at - 1 - start);
    return at[0] == ':' && at[1] == ':' && is_name_at(at + 2) ? 2 : 0;
}

/* 0 if no name or number starts here. */
static int word_length(const char *start)
{
    const char *at = start + (start[0] == '.' && is_digit(start[1]));
    if (!is_name_at(at))
        return 0;
    for (int joint = 1; joint; at += joint) {
        while (is_name_at(at))
            at += (unsigned char)*at < 0x80 ? 1 : wile__character_at(at).length;
        joint = joint_length(start, at);
    }
    return (int)(at - start) + (at[0] == '.' && at[1] == '*' ? 2 : 0);
}

bool wile__is_bare_name(const char *string)
{
    for (const char *at = string; *at; at += wile__character_at(at).length)
        if (!wile__character_at(at).is_valid)
            return false;
    return *string && !is_digit(*string) && *string != '.' &&
           (size_t)word_length(string) == strlen(string);
}

/* ---- Strings ---- */

static bool is_line_end(const char *at)
{
    return !*at || *at == '\n' || *at == '\r';
}

static bool closes_string(char quote, const char *at)
{
    if (quote == '"' || quote == '\'')
        return *at == quote;
    return *at == '"' || wile__plain_twin(wile__character_at(at).code) == '"';
}

/* The closing quote, or else the end of the line. A `quote` of 0 stands for any typographic one. */
static const char *find_closing(char quote, const char *at)
{
    while (!is_line_end(at) && !closes_string(quote, at)) {
        at += *at == '\\' && !is_line_end(at + 1);
        at += wile__character_at(at).length;
    }
    return at;
}

static wile__lexeme scan_string(scanner *s)
{
    wile__lexeme opening = lexeme_here(s, WILE_LEXEME_SIGN, wile__character_at(s->at).length);
    const char *contents = s->at + opening.length;
    bool is_plain = opening.length == 1;
    const char *end = is_plain ? find_closing(*s->at, contents) : contents;
    if (!is_plain || is_line_end(end))
        end = find_closing(0, contents);
    if (is_line_end(end)) {
        wile__slip(s->document, &opening, "this quote is never closed; end the text with %c",
                   *s->at == '\'' ? '\'' : '"');
        /* The parser drops the statement at this empty sign, with no second message. */
        return lexeme_here(s, WILE_LEXEME_SIGN, (int)(end - s->at));
    }
    wile__lexeme closing = {.start = (int)(end - s->document->bytes),
                            .length = wile__character_at(end).length,
                            .line = s->line};
    wile__lexeme string = lexeme_here(s, WILE_LEXEME_STRING, (int)(end - s->at) + closing.length);
    const wile__lexeme *wrong = is_plain ? &closing : &opening;
    if (is_plain && *end == *s->at)
        return string;
    wile__slip(s->document, wrong, "%.*s is %s; write a straight double quote, \", at both ends",
               wrong->length, s->document->bytes + wrong->start,
               wrong->length > 1 ? "a typographic quote" : "not the quote that this began with");
    string.sign[0] = '"';
    return string;
}

static int hex_value(char c)
{
    static const char digits[] = "0123456789ABCDEF0123456789abcdef";
    const char *found = c ? strchr(digits, c) : NULL;
    return found ? (int)(found - digits) % 16 : -1;
}

void wile__text_unquoted(wile__text *text, const wile__document *document,
                         const wile__lexeme *string)
{
    const char *at = document->bytes + string->start;
    const char *end = at + string->length - 1;
    while (((unsigned char)*end & 0xC0) == 0x80)
        end--;
    for (at += wile__character_at(at).length; at < end; at++) {
        bool is_escape = *at == '\\';
        at += is_escape;
        char c = *at;
        if (is_escape && c == 'n') {
            c = '\n';
        } else if (is_escape && c == 't') {
            c = '\t';
        } else if (is_escape && c == 'x' && hex_value(at[1]) >= 0 && hex_value(at[2]) >= 0 &&
                   hex_value(at[1]) + hex_value(at[2]) > 0) {
            c = (char)(hex_value(at[1]) * 16 + hex_value(at[2]));
            at += 2;
        }
        wile__text_append(text, &c, 1);
    }
}

/* ---- Signs and blanks ---- */

static wile__lexeme scan_sign(scanner *s)
{
    /* A longer sign comes before any that it starts with. The last few are slips. */
    static const char signs[][4] = {"===", "!==", "->", "==", "!=", "<=", ">=", "&&",
                                    "||",  "=>",  "=<", "<>", "~=", ":=", "+=", "-="};
    wile__character character = wile__character_at(s->at);
    wile__lexeme sign = lexeme_here(s, WILE_LEXEME_SIGN, character.length);
    sign.sign[0] = *s->at;
    if (character.length > 1) {
        sign.sign[0] = wile__plain_twin(character.code);
        wile__slip(s->document, &sign, "%.*s is a full-width sign; write a plain %s", sign.length,
                   s->at, sign.sign);
    }
    for (size_t i = 0; i < WILE_COUNT(signs) && sign.length == 1; i++) {
        if (*s->at == signs[i][0] && strncmp(s->at, signs[i], strlen(signs[i])) == 0) {
            memcpy(sign.sign, signs[i], sizeof sign.sign);
            sign.length = (int)strlen(signs[i]);
        }
    }
    return sign;
}

static bool starts_comment(const scanner *s, wile__character character)
{
    bool is_foreign = wile__plain_twin(character.code) == '#' ||
                      (s->at[0] == '/' && (s->at[1] == '/' || s->at[1] == '*'));
    if (is_foreign) {
        wile__lexeme place = lexeme_here(s, WILE_LEXEME_SIGN, *s->at == '/' ? 2 : character.length);
        wile__slip(s->document, &place, "%.*s starts no comment here; write # on each line of one",
                   place.length, s->at);
    }
    return is_foreign || *s->at == '#';
}

static void skip_comment(scanner *s)
{
    const char *end = s->at[0] == '/' && s->at[1] == '*' ? strstr(s->at + 2, "*/") : NULL;
    end = end ? end + 2 : s->at + strcspn(s->at, "\n");
    for (; s->at < end; s->at++) {
        s->line += *s->at == '\n';
        s->starts_line |= *s->at == '\n';
    }
}

static void skip_blanks(scanner *s)
{
    for (int last_odd_line = 0; !s->document->is_unreadable;) {
        while (*s->at == ' ')
            s->at++;
        wile__character character = wile__character_at(s->at);
        if (starts_comment(s, character)) {
            skip_comment(s);
            continue;
        }
        bool is_odd = wile__plain_twin(character.code) == ' ';
        if (!is_odd && (!*s->at || !strchr(" \t\r\n", *s->at)))
            return;
        if (is_odd && last_odd_line != s->line) {
            wile__lexeme place = lexeme_here(s, WILE_LEXEME_SIGN, character.length);
            wile__slip(s->document, &place,
                       "this is the special space U+%04X; delete it, and type an ordinary one",
                       (unsigned)character.code);
            last_odd_line = s->line;
        }
        s->line += *s->at == '\n';
        s->starts_line |= *s->at == '\n';
        s->at += character.length;
    }
}

static wile__lexeme scan_lexeme(scanner *s)
{
    skip_blanks(s);
    if (s->document->lexeme_count == MAX_LEXEMES) {
        wile__lexeme place = lexeme_here(s, WILE_LEXEME_END, 0);
        wile__slip(s->document, &place, "the file is past the limit of %d words and signs",
                   MAX_LEXEMES);
        s->document->is_unreadable = true;
    }
    if (!*s->at || s->document->is_unreadable)
        return lexeme_here(s, WILE_LEXEME_END, 0);
    int length = word_length(s->at);
    if (length)
        return lexeme_here(
            s, is_digit(*s->at) || *s->at == '.' ? WILE_LEXEME_NUMBER : WILE_LEXEME_NAME, length);
    if (*s->at == '"' || *s->at == '\'' || wile__plain_twin(wile__character_at(s->at).code) == '"')
        return scan_string(s);
    return scan_sign(s);
}

void wile__document_scan(wile__document *document)
{
    scanner s = {document, document->bytes, 1, true};
    if (strncmp(s.at, WILE_BYTE_ORDER_MARK, 3) == 0)
        s.at += 3;
    check_encoding(s);
    for (bool more = true; more;) {
        wile__lexeme lexeme = scan_lexeme(&s);
        wile__lexeme *lexemes =
            wile__arena_grow(document->arena, document->lexemes, document->lexeme_count,
                             &document->lexeme_capacity, sizeof lexeme);
        if (!lexemes)
            return;
        document->lexemes = lexemes;
        lexemes[document->lexeme_count++] = lexeme;
        s.at += lexeme.length;
        s.starts_line = false;
        more = lexeme.kind != WILE_LEXEME_END;
    }
}
