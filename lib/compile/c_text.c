/* Writing C. A chart's names may hold anything, and must stay text. */
#include "base/number.h"
#include "compile/generator.h"

#include <string.h>

wile__text wile__new_text(const wile__generator *g)
{
    return (wile__text){.allocator = &g->arena.allocator};
}

const char *wile__keep_text(wile__generator *g, wile__text *text)
{
    const char *copy = wile__arena_string(&g->arena, wile__text_string(text), text->length);
    g->arena.failed |= text->failed;
    wile__text_free(text);
    return copy ? copy : "";
}

void wile__emit(const wile__generator *g, wile__text *out, const char *format, ...)
{
    wile__text named = wile__new_text(g);
    for (const char *at = format; *at;) {
        size_t plain = strcspn(at, "@");
        wile__text_append(&named, at, plain);
        at += plain;
        if (*at == '@') {
            wile__text_add(&named, g->name);
            at++;
        }
    }
    va_list arguments;
    va_start(arguments, format);
    if (!named.failed)
        wile__text_vprintf(out, wile__text_string(&named), arguments);
    va_end(arguments);
    out->failed |= named.failed;
    wile__text_free(&named);
}

static bool is_printable_ascii(char c)
{
    return c >= ' ' && c <= '~';
}

/* A space parts the pairs that would end the comment, start another, or make a trigraph. */
static void add_comment_words(wile__text *out, const char *words)
{
    enum { LONGEST = 80 };
    for (int i = 0; words[i] && i < LONGEST; i++) {
        wile__text_append(out, is_printable_ascii(words[i]) ? &words[i] : "_", 1);
        if (strchr("*/?", words[i]) && words[i + 1] && strchr("*/?", words[i + 1]))
            wile__text_add(out, " ");
    }
}

void wile__emit_comment(wile__text *out, const char *first, const char *second)
{
    wile__text_add(out, " /* ");
    add_comment_words(out, first);
    if (second) {
        wile__text_add(out, ", ");
        add_comment_words(out, second);
    }
    wile__text_add(out, " */");
}

void wile__emit_literal(wile__text *out, const char *bytes, size_t length)
{
    wile__text_add(out, "\"");
    for (size_t i = 0; i < length; i++) {
        bool digit_follows = i + 1 < length && bytes[i + 1] >= '0' && bytes[i + 1] <= '9';
        if (!is_printable_ascii(bytes[i]))
            wile__text_printf(out, digit_follows ? "\\%03o" : "\\%o", (unsigned char)bytes[i]);
        else
            wile__text_printf(out, strchr("\"\\?", bytes[i]) ? "\\%c" : "%c", bytes[i]);
    }
    wile__text_add(out, "\"");
}

static bool is_identifier_byte(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

bool wile__is_identifier(const char *name)
{
    const char *end = name;
    while (is_identifier_byte(*end))
        end++;
    return end > name && !*end && !(*name >= '0' && *name <= '9');
}

/* Any other byte becomes _xNN, and so does an underscore before an x, so that no two names meet. */
void wile__emit_identifier(wile__text *out, const char *name)
{
    for (; *name; name++) {
        bool looks_escaped =
            name[0] == '_' && name[1] == 'x' && name[2] && strchr("0123456789ABCDEF", name[2]);
        if (is_identifier_byte(*name) && !looks_escaped)
            wile__text_append(out, name, 1);
        else
            wile__text_printf(out, "_x%02X", (unsigned char)*name);
    }
}

void wile__emit_double(wile__text *out, double value)
{
    if (isnan(value) || isinf(value)) {
        wile__text_add(out, isnan(value) ? "(double)NAN" : value < 0 ? "-HUGE_VAL" : "HUGE_VAL");
        return;
    }
    char digits[48];
    wile__text number = wile__text_fixed(digits, sizeof digits);
    wile__text_number(&number, fabs(value));
    wile__text_printf(out, "%s%s%s", signbit(value) ? "-" : "", digits,
                      strpbrk(digits, ".e") ? "" : ".0");
}

/* Some C libraries have no printf for 64 bits. */
void wile__emit_whole(wile__text *out, int64_t value)
{
    char digits[24];
    char *first = digits + sizeof digits;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--first = '-';
    if (value == INT64_MIN)
        wile__text_add(out, "INT64_MIN");
    else
        wile__text_append(out, first, (size_t)(digits + sizeof digits - first));
}

/* A variable is still unused if only a comment has its name. */
void wile__emit_function(const wile__generator *g, wile__text *out, const char *head,
                         const char *body)
{
    wile__emit(g, out, "%s\n{\n", head);
    if (strstr(body, "brain_"))
        wile__text_add(out, "    WILE_MAYBE_UNUSED unsigned char *brain_ = step_->brain;\n");
    if (g->agent_type && strstr(body, "agent_->"))
        wile__emit(g, out, "    WILE_MAYBE_UNUSED const %s *agent_ = step_->call.agent;\n",
                   g->agent_type);
    wile__emit(g, out, "    (void)step_;\n%s}\n\n", body);
}
