#include "testing/arguments.h"

#include "chart/kinds.h"
#include "host/value.h"

#include <string.h>

bool wile__words_remain(const char **cursor)
{
    *cursor += strspn(*cursor, WILE_BLANKS);
    return **cursor != '\0';
}

bool wile__word_read(wile_test *test, const char **cursor, wile__word *word)
{
    const char *start = *cursor;
    *word = (wile__word){.has_value = false};
    size_t quoted = *start == '"' || *start == '\'';
    const char *end = quoted ? strchr(start + 1, *start) : start + strcspn(start, "=" WILE_BLANKS);
    if (!end)
        return wile__failure(test, "the quote in %s is not closed", start);
    size_t length = (size_t)(end - start) - quoted;
    if (!length)
        return wile__failure(test, "a name is missing at %s; write name=value with no spaces",
                             start);
    if (length >= sizeof word->name)
        return wile__failure(test, "the name %.32s... is longer than 255 bytes", start);
    memcpy(word->name, start + quoted, length);

    end += quoted;
    word->has_value = *end == '=';
    if (word->has_value) {
        length = strcspn(++end, WILE_BLANKS);
        char value[64];
        wile__text text = wile__text_fixed(value, sizeof value);
        wile__text_append(&text, end, length);
        const char *cause = wile__value_parse(value, &word->value);
        if (cause)
            return wile__failure(test, "%s=%s: %s", word->name, value, cause);
        end += length;
    }
    *cursor = end;
    return true;
}

bool wile__word_read_state(wile_test *test, const char **cursor, wile__word *word)
{
    size_t length = strlen(*cursor);
    if (length >= sizeof word->name || wile_find_state(test->chart, *cursor, NULL) < 0)
        return wile__word_read(test, cursor, word);
    *word = (wile__word){.has_value = false};
    memcpy(word->name, *cursor, length);
    *cursor += length;
    return true;
}

int wile__word_state(wile_test *test, const char *name)
{
    wile_report report;
    int state = wile_find_state(test->chart, name ? name : "", &report);
    if (state < 0) {
        wile__failure(test, "%s", report.text);
    } else if (wile__is_history_kind(wile_view_state(test->chart, state)->kind)) {
        wile__failure(test, "%s is a history, which is never active", name);
        return -1;
    }
    return state;
}

bool wile__word_unknown(wile_test *test, const char *kind, const wile__suggestion *suggestion,
                        const char *remedy)
{
    wile__text text = wile__failure_begin(test);
    wile__text_printf(&text, "no %s named %s", kind, suggestion->wrong);
    wile__text_suggestion(&text, suggestion, remedy);
    return wile__failure_end(test, &text);
}
