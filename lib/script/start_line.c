/* Starting the agent: before the first line, and for the lines start and seed. */
#include "script/line_trace.h"
#include "script/lines.h"
#include "script/transcript.h"

#include "script/twin.h"

#include <stdlib.h>
#include <string.h>

static script_result start_with(script *s, const wile_start_options *options)
{
    s->started = true;
    s->clock = 0;
    script_say_line(s);
    script_trace_clear(&s->trace);
    wile_status status = wile_start_with(&s->env, s->chart, s->brain, options);
    script_say_trace(s, status);
    script_result result = script_end_step(s, status, NULL);
    if (status >= 0)
        script_twin_start(s, options);
    return result;
}

static void forget_answers(script *s)
{
    memset(s->answers, 0, (size_t)s->info->predicate_count * sizeof *s->answers);
}

script_result script_start(script *s)
{
    int word_count = s->word_count;
    s->word_count = 0;
    s->fresh = true;
    forget_answers(s);
    script_result result = start_with(s, &(wile_start_options){.seed = s->options.seed});
    s->word_count = word_count;
    return result;
}

/* Checks the line, and gathers the values that are for fields and variables. */
static script_result read_values(script *s, wile_start_value *values, size_t *count)
{
    for (wile__lexer words = s->rest; wile__lexer_has_word(&words);) {
        wile__setting setting;
        script_names names;
        script_result result = script_read_setting(s, &words, &setting);
        if (result == SCRIPT_OK)
            result = script_find_names(s, setting.name, &names);
        if (result != SCRIPT_OK)
            return result;
        const wile_variable_info *info = wile_view_variable(s->chart, names.variable);
        if (info && info->state >= 0)
            return script_fail(s, SCRIPT_BAD_INPUT,
                               "%s is set when its state is entered; use a set line after that",
                               info->name);
        if (info)
            values[(*count)++] = (wile_start_value){names.variable, setting.value};
    }
    return SCRIPT_OK;
}

static void give_answers(script *s)
{
    forget_answers(s);
    wile__setting setting;
    for (wile__lexer words = s->rest;
         wile__lexer_has_word(&words) && script_read_setting(s, &words, &setting) == SCRIPT_OK;) {
        int guard = wile__find_guard(s->chart, &(wile__suggestion){.wrong = setting.name});
        if (guard >= 0)
            s->answers[guard] = setting.value < 0 || setting.value > 0;
    }
}

script_result script_start_afresh(script *s)
{
    wile_start_value *values = calloc((size_t)s->word_count, sizeof *values);
    if (!values)
        return script_fail(s, SCRIPT_BAD_INPUT, "out of memory");
    wile_start_options options = {.seed = s->options.seed, .values = values};
    script_result result = read_values(s, values, &options.value_count);
    if (result == SCRIPT_OK) {
        s->fresh = false;
        give_answers(s);
        result = start_with(s, &options);
    }
    free(values);
    return result;
}
