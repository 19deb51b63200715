/* Arranging a test: starting and placing the agent, and its values. */
#include "testing/arguments.h"

#include "chart/value_names.h"

#include <string.h>

_Static_assert(sizeof(wile__harness) <= sizeof(((wile_test *)0)->private_), "the harness must fit");

void wile_test_init(wile_test *test, const wile_chart *chart, void *agent)
{
    memset(test, 0, sizeof *test);
    test->chart = chart;
    test->agent = agent;
    test->frame = WILE_DEFAULT_FRAME;

    wile__harness *harness = wile__harness_of(test);
    harness->watched = -1;
    wile__log_clear(harness);
    harness->stubs = wile__test_stubs(test);
    test->env.stubs = &harness->stubs;
    harness->observer = (wile_observer){.notify = wile__log_notice, .user = test};
    wile_observer_add(&test->env, &harness->observer);
    wile__test_judge(test);
}

static bool refuse_namesakes(wile_test *test, int namesake)
{
    wile__text text = wile__failure_begin(test);
    wile__text_namesakes(&text, test->chart, namesake);
    return wile__failure_end(test, &text);
}

static bool set_value(wile_test *test, const wile__setting *word, bool fields_only)
{
    int variable = wile__variable_named(&test->env, test->chart, test->agent, word->name);
    if (variable >= 0 && fields_only && !wile_view_variable(test->chart, variable)->is_field)
        return true;
    if (variable >= 0)
        return wile__test_set(test, variable, word->value);
    int namesake = wile__first_namesake(test->chart, word->name);
    if (namesake >= 0)
        return fields_only || refuse_namesakes(test, namesake);
    wile__suggestion suggestion = {.wrong = word->name};
    if (wile__find_guard(test->chart, &suggestion) >= 0)
        return wile_test_stub(test, word->name, word->value != 0);
    wile__suggest_variables(test->chart, &suggestion);
    return wile__word_unknown(test, "field, variable or guard", &suggestion,
                              "declare it with WILE_FIELD, or set it in the agent");
}

/* Takes a script's `set hp 5` or `set hp=5`, unless the chart has a state named set. */
static bool read_set_line(const wile_test *test, wile__lexer *words, wile__setting *setting)
{
    wile__lexer ahead = *words;
    char unused[8];
    wile__text problem = wile__text_fixed(unused, sizeof unused);
    if (!wile__take_keyword(&ahead, "set") || wile_find_state(test->chart, "set", NULL) >= 0 ||
        !wile__read_setting(&ahead, setting, &problem))
        return false;
    if (!setting->has_value) {
        char value[256];
        wile__text text = wile__text_fixed(value, sizeof value);
        if (wile__lexer_next(&ahead, &text, NULL) ||
            wile__word_value(test->chart, value, &setting->value, &problem))
            return false;
        setting->has_value = true;
    }
    *words = ahead;
    return true;
}

/* Takes the rest of a script's `choose Pick Slam`. */
static bool read_choice(wile_test *test, wile__lexer *words)
{
    wile__setting choice;
    wile__setting branch;
    return wile__word_read(test, words, &choice) &&
           (wile__lexer_has_word(words) ||
            wile__failure(test, "write a choice and its branch, as in: choose Pick Slam")) &&
           wile__word_read(test, words, &branch) &&
           wile_test_choose(test, choice.name, branch.name);
}

/* Sets the values. With `options`, which is before the agent is placed, also collects the states.
 */
static bool read_given(wile_test *test, const char *given, wile_start_options *options)
{
    size_t count = 0;
    wile__lexer words = wile__test_words(test, given);
    while (wile__lexer_has_word(&words)) {
        if (wile_find_state(test->chart, "choose", NULL) < 0 &&
            wile__take_keyword(&words, "choose")) {
            if (!read_choice(test, &words))
                return false;
            continue;
        }
        wile__setting word;
        if (!read_set_line(test, &words, &word) && !wile__word_read_state(test, &words, &word))
            return false;
        if (word.has_value && !set_value(test, &word, options != NULL))
            return false;
        if (word.has_value || !options)
            continue;
        int state = wile__word_state(test, word.name);
        if (state < 0)
            return false;
        if (count == WILE_COUNT(options->states))
            return wile__failure(test, "more than %d states are given", (int)count);
        options->states[count++] = wile_view_state(test->chart, state)->label;
    }
    return true;
}

static bool start_agent(wile_test *test, const wile_start_options *options, const char *input)
{
    wile__harness *harness = wile__harness_of(test);
    wile__log_clear(harness);
    harness->input = input;
    wile_status status = wile_start_with(&test->env, test->chart, test->agent, options);
    harness->input = NULL;
    return status >= 0 || wile__failure(test, "%s", test->env.error.text);
}

bool wile_test_start(wile_test *test)
{
    return wile__test_ready(test, false) &&
           start_agent(test, &(wile_start_options){.seed = test->seed}, NULL);
}

/* Fields are set before placing, since a computed delay reads them; and again after it with the
 * variables, since placing clears the brain. */
bool wile__test_given(wile_test *test, const char *given, bool fresh)
{
    wile_start_options options = {.seed = test->seed, .skip_actions = true};
    given = given ? given : "";
    if (!wile__test_ready(test, false) || !read_given(test, given, &options))
        return false;
    if (fresh || options.states[0] || !wile__test_started(test)) {
        char input[WILE_INPUT_SIZE];
        wile__text text = wile__text_fixed(input, sizeof input);
        wile__text_printf(&text, "given %s", *given ? given : "nothing");
        if (!start_agent(test, &options, input))
            return false;
    }
    return read_given(test, given, NULL);
}

bool wile_test_given(wile_test *test, const char *given)
{
    return wile__test_given(test, given, false);
}
