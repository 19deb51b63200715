/* The lines that check: expect and expect-trace. */
#include "script/line_trace.h"
#include "script/lines.h"

#include "script/grammar/call_items.h"

#include <stdlib.h>
#include <string.h>

/* A mismatch shows this many words before the first difference, and this many after. */
enum { BEFORE = 12, AFTER = 48 };

static void add_expected(wile__text *text, const script *s, int first, int end, bool are_items)
{
    for (int i = first; i < end; i++) {
        const char *word = s->words[i];
        size_t sign = are_items ? 1 : 0;
        wile__text_add(text, " ");
        wile__text_append(text, word, sign);
        if (are_items && *word == '!' && strchr(word, '('))
            wile__text_add(text, word + sign);
        else
            wile__text_word(text, word + sign);
    }
}

static script_result mismatch(script *s, wile__text *message)
{
    script_result result = message->failed
                               ? script_fail(s, SCRIPT_BAD_INPUT, "out of memory")
                               : script_fail(s, SCRIPT_UNEXPECTED, "%s", message->bytes);
    wile__text_free(message);
    return result;
}

static int by_value(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* Leaves come in document order, which is the order of their indices. */
static bool are_the_leaves(script *s, int *states, int count)
{
    qsort(states, (size_t)count, sizeof *states, by_value);
    return count == script_leaves(s) &&
           memcmp(states, s->leaves, (size_t)count * sizeof *states) == 0;
}

/* One state's name needs no quotes, as in `expect Take cover`. */
static bool is_the_only_leaf(script *s)
{
    wile__lexer words = s->rest;
    int state = wile__lexer_has_word(&words) ? wile__lexer_whole_state(&words) : -1;
    return are_the_leaves(s, &state, 1);
}

/* Says so if the name is of no state, or of one that is never a leaf. */
static void add_hint(wile__text *message, const script *s, const char *name)
{
    wile_report report;
    const wile_state_info *state =
        wile_view_state(s->chart, wile_find_state(s->chart, name, &report));
    if (!state)
        wile__text_printf(message, "\n  %s", report.text);
    else if (state->kind == WILE_KIND_COMPOUND || state->kind == WILE_KIND_PARALLEL)
        wile__text_printf(message, "\n  %s holds other states; expect takes leaves", name);
}

script_result script_expect(script *s)
{
    int count = s->word_count - 1;
    int *states = calloc((size_t)count + 1, sizeof *states);
    if (!states)
        return script_fail(s, SCRIPT_BAD_INPUT, "out of memory");
    for (int i = 0; i < count; i++)
        states[i] = wile_find_state(s->chart, s->words[i + 1], NULL);
    bool holds = are_the_leaves(s, states, count) || is_the_only_leaf(s);
    free(states);
    if (holds)
        return SCRIPT_OK;
    wile__text message = {0};
    wile__text_add(&message, "other states are active\n  expected:");
    add_expected(&message, s, 1, s->word_count, false);
    wile__text_add(&message, count ? "\n  actual:  " : " (nothing)\n  actual:  ");
    script_text_leaves(&message, s);
    for (int i = 1; i < s->word_count && i <= BEFORE; i++)
        add_hint(&message, s, s->words[i]);
    return mismatch(s, &message);
}

/* 1 or 0, or -1 if the word's arguments have a mistake. */
static int match_item(script *s, const char *word, script_item item)
{
    const char *name = NULL;
    if (script_item_name(s, item, &name) != *word)
        return 0;
    if (strcmp(name, word + 1) == 0 || strcmp(name, wile__item_name(s->chart, word)) == 0)
        return 1;
    const char *arguments = wile__item_arguments(word, name, strlen(name));
    return arguments ? wile__same_arguments(&s->env, s->chart, s->brain, arguments,
                                            script_item_arguments(s, item))
                     : 0;
}

static bool has_sign(const char *word)
{
    return word[0] && strchr("+-!", word[0]);
}

/* Makes one word of `+Take cover`, where that names a state. The words lie end to end in memory,
 * so two are joined by turning the zero between them into a space. */
static void join_unquoted_names(script *s)
{
    int kept = 1;
    for (int first = 1, end = 0; first < s->word_count; first = end) {
        end = first + 1;
        while (end < s->word_count && !has_sign(s->words[end]))
            s->words[end++][-1] = ' ';
        char *item = s->words[first];
        s->words[kept++] = item;
        if (has_sign(item) && wile_find_state(s->chart, item + 1, NULL) >= 0)
            continue;
        for (int i = first + 1; i < end; i++) {
            s->words[i][-1] = '\0';
            s->words[kept++] = s->words[i];
        }
    }
    s->word_count = kept;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

script_result script_expect_trace(script *s)
{
    join_unquoted_names(s);
    for (int i = 1; i < s->word_count; i++) {
        if (!has_sign(s->words[i]) || !s->words[i][1])
            return script_fail(s, SCRIPT_BAD_INPUT,
                               "%s is not an item of a trace: write +State, -State or !action",
                               s->words[i]);
    }
    size_t expected = (size_t)s->word_count - 1;
    size_t actual = s->trace.count;
    size_t same = 0;
    int match = 0;
    while (same < least(expected, actual) &&
           (match = match_item(s, s->words[same + 1], s->trace.items[same])) > 0)
        same++;
    if (match < 0)
        return script_fail_with(s, &s->env.error);
    if (same == expected && same == actual)
        return SCRIPT_OK;
    size_t first = same - least(same, BEFORE);
    size_t end = same + AFTER;
    const char *lead = first ? " ..." : "";
    wile__text message = {0};
    wile__text_printf(&message, "the trace differs at item %zu\n  expected:%s", same + 1, lead);
    add_expected(&message, s, (int)first + 1, (int)least(expected, end) + 1, true);
    wile__text_add(&message, expected > end ? " ..." : expected ? "" : " (nothing)");
    wile__text_printf(&message, "\n  actual:  %s", lead);
    script_text_items(&message, s, first, least(actual, end), strchr(s->rest.at, '(') != NULL);
    wile__text_add(&message, actual > end ? " ..." : actual ? "" : " (nothing)");
    return mismatch(s, &message);
}
