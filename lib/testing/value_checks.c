/* Asserting values: an expression, and the part of a `then` that follows its states or trace. */
#include "testing/arguments.h"

#include "chart/value_names.h"
#include "expr/token.h"

#include <string.h>

bool wile_test_that(wile_test *test, const char *expression)
{
    wile_value value;
    if (!wile__test_ready(test, true))
        return false;
    if (wile_evaluate(&test->env, test->chart, test->agent, expression ? expression : "", &value) <
        0)
        return wile__failure(test, "%s", test->env.error.text);
    return value.holds || wile__failure(test, "wrong value\nexpected: %s\n  actual: %s", expression,
                                        *value.read ? value.read : value.text);
}

/* Values start with a parenthesis, or with a name and then an operator or a call. A `/` with no
 * blank before it is part of a path, and a sign with none after it starts an item of a trace. */
static bool starts_values(const char *at)
{
    wile__token first = wile__token_scan(at);
    if (first.kind != WILE_TOKEN_NAME)
        return wile__token_is(first, "(");
    wile__token second = wile__token_after(first);
    const char *sign = second.start;
    if (second.kind != WILE_TOKEN_SIGN)
        return false;
    if (*sign == '(')
        return sign == first.start + first.length;
    return strchr("=<>&|?", *sign) || wile__token_is(second, "!=") ||
           wile__token_is(second, "!==") || (strchr("+-*/%", *sign) && sign[1] == ' ');
}

const char *wile__values_in(const wile_test *test, const char *then)
{
    wile__lexer words = wile__test_words(test, then);
    while (wile__lexer_has_word(&words)) {
        const char *start = words.at;
        char buffer[1024];
        wile__text word = wile__text_fixed(buffer, sizeof buffer);
        if (wile__lexer_whole_state(&words) >= 0)
            break;
        const char *cause = wile__lexer_next(&words, &word, NULL);
        if (starts_values(start) && wile_find_state(test->chart, buffer, NULL) < 0)
            return start;
        if (cause)
            break;
    }
    return NULL;
}

/* NAME=VALUE, and not NAME==VALUE. */
static bool is_setting(const char *at)
{
    wile__token name = wile__token_scan(at);
    const char *after = name.start + name.length;
    return name.kind == WILE_TOKEN_NAME && after[0] == '=' && after[1] != '=';
}

/* Checks `hp=5` as `hp == 5`, and `sees=true` as `sees() == true`. */
static bool check_setting(wile_test *test, wile__lexer *words)
{
    char name[1024];
    wile__text word = wile__text_fixed(name, sizeof name);
    int equals = -1;
    wile__lexer_next(words, &word, &equals);
    if (word.failed)
        return wile__failure(test, "%.32s... is too long", name);
    name[equals] = '\0';
    bool is_guard = wile__variable_named(&test->env, test->chart, test->agent, name) < 0 &&
                    wile__find_guard(test->chart, &(wile__suggestion){.wrong = name}) >= 0;
    char expression[sizeof name + 8];
    wile__text text = wile__text_fixed(expression, sizeof expression);
    wile__text_printf(&text, "%s%s == %s", name, is_guard ? "()" : "", name + equals + 1);
    return wile_test_that(test, expression);
}

bool wile__test_values(wile_test *test, const char *values)
{
    wile__lexer words = wile__test_words(test, values);
    while (wile__lexer_has_word(&words)) {
        if (!is_setting(words.at))
            return wile_test_that(test, words.at);
        if (!check_setting(test, &words))
            return false;
    }
    return true;
}
