#include "testing/arguments.h"

#include "chart/kinds.h"

wile__lexer wile__test_words(const wile_test *test, const char *string)
{
    return (wile__lexer){.at = string ? string : "", .chart = test->chart};
}

bool wile__word_read(wile_test *test, wile__lexer *words, wile__setting *word)
{
    char problem[512];
    wile__text text = wile__text_fixed(problem, sizeof problem);
    return wile__read_setting(words, word, &text) || wile__failure(test, "%s", problem);
}

bool wile__word_read_state(wile_test *test, wile__lexer *words, wile__setting *word)
{
    const char *rest = words->at;
    if (wile__lexer_whole_state(words) < 0)
        return wile__word_read(test, words, word);
    *word = (wile__setting){.has_value = false};
    wile__text name = wile__text_fixed(word->name, sizeof word->name);
    wile__text_add(&name, rest);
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
