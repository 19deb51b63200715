/* Attributes as words, lists, numbers and rows. */
#include "formats/scxml/reader.h"

#include "base/number.h"
#include "expr/token.h"
#include "formats/scxml/format.h"
#include "host/value.h"

#include <string.h>

/* The core has the same limit, but would only see it once every row was in memory. */
enum { MAX_ROWS = 4000000 };

void wile__read_row(wile__reader *reader, const wile__element *at, wile_row row)
{
    if (++reader->row_count == MAX_ROWS + 1)
        wile__source_error(
            &reader->source, at->line,
            "the chart is past the limit of %d states, transitions, actions and options", MAX_ROWS);
    if (reader->row_count > MAX_ROWS)
        return;
    row.file = reader->source.file;
    row.line = at->line;
    wile__text_append(&reader->rows, (const char *)&row, sizeof row);
    reader->source.arena.failed |= reader->rows.failed;
}

void wile__read_mark(wile__reader *reader, const wile__element *at, wile_row_kind kind)
{
    wile__read_row(reader, at, (wile_row){.kind = kind});
}

void wile__read_text(wile__reader *reader, const wile__element *at, const char *attribute,
                     wile_row_kind kind)
{
    const char *text = wile__read_expression(reader, at, attribute);
    if (text)
        wile__read_row(reader, at, (wile_row){.kind = kind, .text = text});
}

/* Moves to the next word of a list and returns its length, or 0 at the end. */
static size_t next_word(const char **list)
{
    *list += strspn(*list, WILE_BLANKS);
    return strcspn(*list, WILE_BLANKS);
}

void wile__read_words(wile__reader *reader, const wile__element *at, const char *attribute,
                      wile_row_kind kind)
{
    const char *list = wile__xml_get(at, attribute);
    for (size_t length = 0;
         list && reader->row_count <= MAX_ROWS && (length = next_word(&list)) > 0; list += length) {
        const char *word = wile__arena_string(&reader->source.arena, list, length);
        wile__read_row(reader, at, (wile_row){.kind = kind, .text = word});
    }
}

/* "wile.done.Failed" is the source's completion with that outcome. */
static wile_row trigger_row(const wile__reader *reader, const wile__element *at, const char *word)
{
    if (reader->source.version < 2 || !word || !wile__is_done_event(word))
        return (wile_row){.kind = WILE_ROW_ON, .text = word};
    const char *outcome = word + strlen(WILE_DONE_EVENT);
    outcome += *outcome == '.';
    bool is_any = !*outcome || strcmp(outcome, "*") == 0;
    return (wile_row){.kind = WILE_ROW_ON_DONE,
                      .text = is_any ? NULL : wile__read_original(at, outcome)};
}

void wile__read_triggers(wile__reader *reader, const wile__element *at)
{
    const char *list = wile__xml_get(at, "event");
    for (size_t length = 0;
         list && reader->row_count <= MAX_ROWS && (length = next_word(&list)) > 0; list += length) {
        const char *word = wile__arena_string(&reader->source.arena, list, length);
        wile__read_row(reader, at, trigger_row(reader, at, word));
    }
}

/* Names and paths, of which one with a space is in quotes. */
static void read_named_targets(wile__reader *reader, const wile__element *at, const char *attribute)
{
    const char *list = wile__xml_get(at, attribute);
    for (size_t length = 0;
         list && reader->row_count <= MAX_ROWS && (length = next_word(&list)) > 0; list += length) {
        wile__token token = wile__token_scan(list);
        length = token.kind == WILE_TOKEN_STRING ? token.length : length;
        char *name = wile__arena_string(&reader->source.arena, list, length);
        if (name && token.kind == WILE_TOKEN_STRING)
            wile__token_unquote(token, name);
        wile__read_row(reader, at, (wile_row){.kind = WILE_ROW_TARGET, .text = name});
    }
}

static bool is_state(const wile__reader *reader, const char *name, size_t length)
{
    return wile__map_get(&reader->names, 0, name, length) >= 0;
}

static void read_ids(wile__reader *reader, const wile__element *at, const char *attribute)
{
    const char *list = wile__read_word(reader, at, attribute);
    if (!list)
        return;
    /* Editors allow id="Take cover". The standard's reading, as a list, wins if it makes sense. */
    bool is_list = true;
    const char *word = list;
    for (size_t length = 0; is_list && (length = next_word(&word)) > 0; word += length)
        is_list &= is_state(reader, word, length);
    if (!is_list && is_state(reader, list, strlen(list)))
        wile__read_row(reader, at, (wile_row){.kind = WILE_ROW_TARGET, .text = list});
    else
        wile__read_words(reader, at, attribute, WILE_ROW_TARGET);
}

void wile__read_targets(wile__reader *reader, const wile__element *at, const char *attribute,
                        const char *by_name)
{
    read_ids(reader, at, attribute);
    read_named_targets(reader, at, by_name);
}

void wile__read_unsupported(wile__reader *reader, const wile__element *at, const char *format, ...)
{
    char feature[256];
    wile__text text = wile__text_fixed(feature, sizeof feature);
    va_list arguments;
    va_start(arguments, format);
    wile__text_vprintf(&text, format, arguments);
    va_end(arguments);
    const char *kept = wile__arena_string(&reader->source.arena, feature, strlen(feature));
    wile__read_row(reader, at, (wile_row){.kind = WILE_ROW_UNSUPPORTED, .text = kept});
}

static const char *telling_words(const wile__element *at)
{
    static const char *const attributes[] = {"id", "src", "srcexpr", "array"};
    for (size_t i = 0; i < WILE_COUNT(attributes); i++)
        if (wile__xml_get(at, attributes[i]))
            return wile__xml_get(at, attributes[i]);
    return at->text ? at->text : wile__xml_get(at, "type");
}

void wile__read_unsupported_element(wile__reader *reader, const wile__element *at)
{
    wile__read_row(
        reader, at,
        (wile_row){
            .kind = WILE_ROW_UNSUPPORTED, .text = at->name, .detail = telling_words(at), .a = 1});
}

const char *wile__read_word(wile__reader *reader, const wile__element *at, const char *attribute)
{
    const char *value = wile__xml_get(at, attribute);
    return value ? wile__xml_trim(&reader->source.arena, value) : NULL;
}

const char *wile__read_needed(wile__reader *reader, const wile__element *at, const char *attribute)
{
    const char *value = wile__read_word(reader, at, attribute);
    if (!value)
        wile__source_flaw(&reader->source, at->line, "<%s> needs the attribute %s", at->name,
                          attribute);
    return value;
}

void wile__read_refuse(wile__reader *reader, const wile__element *at, const char *attribute,
                       const char *cause)
{
    char value[128];
    wile__text text = wile__text_fixed(value, sizeof value);
    wile__text_add(&text, wile__xml_raw(at, attribute));
    wile__source_flaw(&reader->source, at->line, "%s=\"%s\": %s", attribute, value, cause);
}

bool wile__read_duration(wile__reader *reader, const wile__element *at, const char *attribute,
                         wile_time *duration, const char **expression)
{
    const char *value = wile__xml_get(at, attribute);
    const char *cause = value ? wile__duration_parse(value, duration) : NULL;
    if (cause && reader->source.version > 1) {
        *expression = wile__read_expression(reader, at, attribute);
        return true;
    }
    if (cause && wile__token_scan(value).kind == WILE_TOKEN_NAME)
        cause = "a duration is a number and a unit, such as 2s; for an expression, declare "
                "xmlns:wile=\"" WILE_NAMESPACE_2 "\"";
    if (cause)
        wile__read_refuse(reader, at, attribute, cause);
    return value && !cause;
}

bool wile__read_integer(wile__reader *reader, const wile__element *at, const char *attribute,
                        int64_t *integer)
{
    const char *word = wile__read_word(reader, at, attribute);
    double value = 0;
    if (!word)
        return false;
    if (word[strspn(word, "+-0123456789")] || wile__value_parse(word, &value) ||
        value < INT32_MIN || value > INT32_MAX) {
        wile__read_refuse(reader, at, attribute,
                          "it is not a whole number of 32 bits, written with digits alone");
        return false;
    }
    *integer = (int64_t)value;
    return true;
}

bool wile__read_switch(wile__reader *reader, const wile__element *at, const char *attribute,
                       const char *off, const char *on)
{
    const char *word = wile__read_word(reader, at, attribute);
    if (!word || strcmp(word, off) == 0)
        return false;
    if (strcmp(word, on) == 0)
        return true;
    char cause[64];
    wile__text text = wile__text_fixed(cause, sizeof cause);
    wile__text_printf(&text, "it is either %s or %s", off, on);
    wile__read_refuse(reader, at, attribute, cause);
    return false;
}
