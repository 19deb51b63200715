/* The line `set`, as `set hp 35` or as `set hp=35 sees_player=true`. */
#include "script/lines.h"
#include "script/transcript.h"

#include "host/value.h"
#include "script/twin.h"

#include <string.h>
#include <wile/machine.h>

/* One name may be both a variable and a guard function, and then both are set. */
static script_result set_name(script *s, const char *name, double value, bool only_checks)
{
    wile__suggestion suggestion = {.wrong = name};
    int variable = wile_find_variable(s->chart, name);
    int guard = wile__find_guard(s->chart, &suggestion);
    if (variable < 0 && guard < 0) {
        char hint[128];
        wile__text text = wile__text_fixed(hint, sizeof hint);
        wile__suggest_variables(s->chart, &suggestion);
        wile__text_suggestion(&text, &suggestion, NULL);
        return script_fail(s, SCRIPT_BAD_INPUT, "the chart has no variable or predicate named %s%s",
                           name, hint);
    }
    if (only_checks)
        return SCRIPT_OK;
    if (guard >= 0)
        s->answers[guard] = value < 0 || value > 0;
    if (variable < 0)
        return SCRIPT_OK;
    if (wile_variable_set(&s->env, s->chart, s->brain, variable, value) < 0)
        return script_fail_with(s, &s->env.error);
    script_twin_set(s, variable, value);
    return SCRIPT_OK;
}

static script_result set_one(script *s, bool only_checks)
{
    if (s->word_count != 3)
        return script_fail(s, SCRIPT_BAD_INPUT, "too %s words for set; write it as in: set hp 35",
                           s->word_count < 3 ? "few" : "many");
    double value = 0;
    const char *cause = wile__value_parse(s->words[2], &value);
    if (cause)
        return script_fail(s, SCRIPT_BAD_INPUT, "%s cannot be %s: %s", s->words[1], s->words[2],
                           cause);
    return set_name(s, s->words[1], value, only_checks);
}

static script_result set_each(script *s, bool only_checks)
{
    script_result result = SCRIPT_OK;
    for (wile__lexer words = s->rest; result == SCRIPT_OK && wile__lexer_has_word(&words);) {
        wile__setting setting;
        result = script_read_setting(s, &words, &setting);
        if (result == SCRIPT_OK)
            result = set_name(s, setting.name, setting.value, only_checks);
    }
    return result;
}

/* The whole line is checked first, so that a typo at a prompt changes nothing. */
script_result script_set(script *s)
{
    script_result (*set)(script *, bool) = strchr(s->words[1], '=') ? set_each : set_one;
    script_result result = set(s, true);
    if (result != SCRIPT_OK)
        return result;
    script_say_line(s);
    return set(s, false);
}
