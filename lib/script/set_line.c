/* The line `set`, as `set hp 35` or as `set hp=35 sees_player=true`. */
#include "script/lines.h"
#include "script/transcript.h"

#include "script/twin.h"

#include <string.h>
#include <wile/machine.h>

/* One name may be both a variable and a guard function, and then both are set. */
static script_result set_name(script *s, const char *name, double value, bool only_checks)
{
    script_names names;
    script_result result = script_find_names(s, name, &names);
    if (result != SCRIPT_OK)
        return result;
    const wile_variable_info *info = wile_view_variable(s->chart, names.variable);
    if (info && info->state >= 0 && !wile_is_active(&s->env, s->chart, s->brain, info->state))
        return script_fail(s, SCRIPT_BAD_INPUT, "%s exists only while its state is active",
                           info->name);
    if (only_checks)
        return SCRIPT_OK;
    if (names.guard >= 0)
        s->answers[names.guard] = value < 0 || value > 0;
    if (!info)
        return SCRIPT_OK;
    if (wile_variable_set(&s->env, s->chart, s->brain, names.variable, value) < 0)
        return script_fail_with(s, &s->env.error);
    script_twin_set(s, names.variable, value);
    return SCRIPT_OK;
}

static script_result set_one(script *s, bool only_checks)
{
    if (s->word_count != 3)
        return script_fail(s, SCRIPT_BAD_INPUT, "too %s words for set; write it as in: set hp 35",
                           s->word_count < 3 ? "few" : "many");
    double value = 0;
    char buffer[128];
    wile__text hint = wile__text_fixed(buffer, sizeof buffer);
    const char *cause = wile__word_value(s->chart, s->words[2], &value, &hint);
    if (cause)
        return script_fail(s, SCRIPT_BAD_INPUT, "%s cannot be %s: %s%s", s->words[1], s->words[2],
                           cause, buffer);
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
