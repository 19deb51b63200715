/* Asserting a trace. The recorded one is text with no quotes, as in `-Idle +Take cover !play`, and
 * with each action's arguments between marks: see kit_state.h. */
#include "testing/arguments.h"

#include "script/grammar/call_items.h"

#include <string.h>

#define BLANKS " \t\r\n"
#define NAME_ENDS BLANKS WILE_SHOWN_ARGUMENTS WILE_HIDDEN_ARGUMENTS

/* Both traces, from the first item that has not been found to agree. */
typedef struct comparison {
    wile_test *test;
    wile__lexer expected;
    const char *recorded;
    bool has_mistake; /* in expected arguments; the environment's error tells it */
} comparison;

static bool is_at_arguments(const char *recorded)
{
    return *recorded == *WILE_SHOWN_ARGUMENTS || *recorded == *WILE_HIDDEN_ARGUMENTS;
}

static const char *after_arguments(const char *recorded)
{
    return is_at_arguments(recorded) ? recorded + strcspn(recorded, WILE_END_OF_ARGUMENTS) + 1
                                     : recorded;
}

/* Moves the recorded trace past `text` and any arguments, if that comes next and is not the start
 * of a longer name. */
static bool take_recorded(const char **recorded, const char *text, size_t length)
{
    if (!length || strncmp(*recorded, text, length) != 0 || strcspn(*recorded + length, NAME_ENDS))
        return false;
    *recorded = after_arguments(*recorded + length);
    return true;
}

static bool take_call(comparison *both, const char *item, const char **recorded)
{
    size_t length = strcspn(item + 1, "(");
    const char *expected = wile__item_arguments(item, *recorded, length);
    if (!expected || strcspn(*recorded + length, NAME_ENDS))
        return false;
    const char *mark = *recorded + length;
    char arguments[512];
    wile__text text = wile__text_fixed(arguments, sizeof arguments);
    if (is_at_arguments(mark))
        wile__text_append(&text, mark + 1, strcspn(mark + 1, WILE_END_OF_ARGUMENTS));
    wile_test *test = both->test;
    int same = wile__same_arguments(&test->env, test->chart, test->agent, expected, arguments);
    both->has_mistake = same < 0;
    *recorded = after_arguments(mark);
    return same > 0;
}

/* Matches an item that is spelt otherwise than it was recorded: in quotes, as a path, or with
 * arguments. */
static bool take_respelt_item(comparison *both)
{
    wile__lexer ahead = both->expected;
    char item[1024];
    wile__text text = wile__text_fixed(item, sizeof item);
    if (wile__lexer_next(&ahead, &text, NULL) || !*item || !strchr("+-!", *item) ||
        *item != *both->recorded)
        return false;
    const char *name = wile__item_name(ahead.chart, item);
    const char *rest = both->recorded + 1;
    if (!take_recorded(&rest, name, strlen(name)) && !take_call(both, item, &rest))
        return false;
    both->expected = ahead;
    both->recorded = rest;
    return true;
}

static comparison compare(wile_test *test, const char *trace)
{
    comparison both = {test, wile__test_words(test, trace),
                       wile__text_string(&wile__harness_of(test)->trace), false};
    for (bool agree = true; agree;) {
        both.expected.at += strspn(both.expected.at, BLANKS);
        both.recorded += strspn(both.recorded, BLANKS);
        size_t length = strcspn(both.expected.at, BLANKS);
        if (take_recorded(&both.recorded, both.expected.at, length))
            both.expected.at += length;
        else
            agree = wile__lexer_has_word(&both.expected) && take_respelt_item(&both);
    }
    return both;
}

bool wile__test_trace_is(wile_test *test, const char *trace)
{
    comparison both = compare(test, trace);
    return !*both.expected.at && !*both.recorded && !wile__harness_of(test)->trace.failed;
}

/* ---- Showing the difference ---- */

/* The start of the word after the one at this place, or the end. */
static const char *end_of_word(const char *at)
{
    return after_arguments(at + strcspn(at, NAME_ENDS));
}

/* Turns the marks into parentheses. With `shows_all`, it shows hidden arguments too. */
static void add_readably(wile__text *text, const char *at, const char *end, bool shows_all)
{
    while (at < end) {
        const char *next = is_at_arguments(at) ? after_arguments(at) : at + 1;
        if (!is_at_arguments(at))
            wile__text_append(text, at, 1);
        else if (shows_all || *at == *WILE_SHOWN_ARGUMENTS)
            wile__text_printf(text, "(%.*s)", (int)(next - at) - 2, at + 1);
        at = next;
    }
}

void wile__text_trace(wile__text *text, const char *trace, const char *difference, bool shows_all)
{
    enum { BEFORE = 200, AFTER = 200 };
    const char *first = trace;
    while (difference - first > BEFORE)
        first = end_of_word(first + 1);
    const char *end = difference;
    while (*end && end - difference < AFTER)
        end = end_of_word(end + 1);
    wile__text_add(text, !*trace ? "(nothing)" : first > trace ? "..." : "");
    add_readably(text, first, end, shows_all);
    wile__text_add(text, *end ? " ..." : "");
}

static void add_item_at(wile__text *text, const char *at, const char *end, bool shows_all)
{
    if (*at)
        add_readably(text, at, end, shows_all);
    else
        wile__text_add(text, "the end");
}

static const char *end_of_expected(wile__lexer words)
{
    char unused[8];
    wile__text word = wile__text_fixed(unused, sizeof unused);
    const char *start = words.at;
    return *start == '!' && !wile__lexer_next(&words, &word, NULL) ? words.at : end_of_word(start);
}

bool wile_test_trace(wile_test *test, const char *trace)
{
    if (!wile__test_ready(test, true))
        return false;
    const wile__harness *harness = wile__harness_of(test);
    trace = trace ? trace : "";
    bool has_arguments = strchr(trace, '(') != NULL;
    if (harness->trace.failed || (has_arguments && harness->argument_bytes > WILE_ARGUMENT_BYTES))
        return wile__failure(test, "the trace is too long to compare; take a shorter step");
    comparison both = compare(test, trace);
    if (both.has_mistake)
        return wile__failure(test, "%s", test->env.error.text);
    if (!*both.expected.at && !*both.recorded)
        return true;

    wile__text text = wile__failure_begin(test);
    wile__text_add(&text, "wrong trace: ");
    add_item_at(&text, both.recorded, end_of_word(both.recorded), has_arguments);
    wile__text_add(&text, " in place of ");
    add_item_at(&text, both.expected.at, end_of_expected(both.expected), true);
    wile__text_add(&text, "\nexpected: ");
    wile__text_trace(&text, trace, both.expected.at, true);
    wile__text_add(&text, "\n  actual: ");
    wile__text_trace(&text, wile__text_string(&harness->trace), both.recorded, has_arguments);
    return wile__failure_end(test, &text);
}
