/* The message of a failed check: its headline, the recent steps and the verdicts. */
#include "testing/kit_state.h"

#include <string.h>
#include <wile/why.h>

const char *wile_test_message(const wile_test *test)
{
    return ((const wile__harness *)(const void *)test->private_)->message;
}

wile__text wile__failure_begin(wile_test *test)
{
    wile__harness *harness = wile__harness_of(test);
    return wile__text_fixed(harness->message, sizeof harness->message);
}

bool wile__test_started(const wile_test *test)
{
    return test->chart && test->agent &&
           (wile_active_leaves(&test->env, test->chart, test->agent, NULL, 0) > 0 ||
            wile_is_done(&test->env, test->chart, test->agent));
}

static void add_verdicts(wile__text *text, wile_test *test)
{
    wile__harness *harness = wile__harness_of(test);
    if (harness->has_verdicts) {
        wile__text_printf(text, "\nverdicts on the last input, %s:", harness->call.input);
    } else {
        wile_question question = {.event = WILE_EVENT_TICK, .dt = test->frame};
        if (!wile__test_started(test) ||
            wile_why_text(&test->env, test->chart, test->agent, &question, harness->verdicts,
                          sizeof harness->verdicts) < 0)
            return;
        wile__text_add(text, "\nverdicts on the next tick:");
    }
    if (!harness->verdicts[0])
        wile__text_add(text, " no transition to try");
    for (const char *line = harness->verdicts; *line;) {
        size_t length = strcspn(line, "\n");
        wile__text_add(text, "\n  ");
        wile__text_append(text, line, length);
        line += length + (line[length] == '\n');
    }
}

bool wile__failure_end(wile_test *test, wile__text *text)
{
    wile__text_recent(text, wile__harness_of(test));
    add_verdicts(text, test);
    return false;
}

bool wile__failure(wile_test *test, const char *format, ...)
{
    wile__text text = wile__failure_begin(test);
    va_list arguments;
    va_start(arguments, format);
    wile__text_vprintf(&text, format, arguments);
    va_end(arguments);
    while (text.length && text.bytes[text.length - 1] == '\n')
        text.bytes[--text.length] = '\0';
    return wile__failure_end(test, &text);
}

void wile__text_leaves(wile__text *text, const wile_test *test)
{
    enum { SHOWN = 32 };
    int leaves[SHOWN];
    int count = wile_active_leaves(&test->env, test->chart, test->agent, leaves, SHOWN);
    for (int i = 0; i < count && i < SHOWN; i++)
        wile__text_printf(text, "%s%s", i ? " " : "",
                          wile_view_state(test->chart, leaves[i])->label);
    if (count > SHOWN)
        wile__text_printf(text, " and %d more", count - SHOWN);
    if (count <= 0)
        wile__text_add(text, "no state: the agent was stopped");
}
