/* Reporting at the current line. */
#include "script/progress.h"

#include "chart/value_names.h"

#include <string.h>

static void tell(script *s, bool is_error, const char *format, va_list arguments) WILE_PRINTF(3, 0);

static void tell(script *s, bool is_error, const char *format, va_list arguments)
{
    wile__text text = {0};
    wile__text_vprintf(&text, format, arguments);
    wile_diagnostic diagnostic = {is_error, s->options.name, s->line,
                                  text.failed ? "out of memory" : wile__text_string(&text),
                                  .rule = NULL};
    if (s->options.on_diagnostic)
        s->options.on_diagnostic(s->options.user, &diagnostic);
    wile__text_free(&text);
}

script_result script_fail(script *s, script_result result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell(s, true, format, arguments);
    va_end(arguments);
    return result;
}

void script_warn(script *s, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell(s, false, format, arguments);
    va_end(arguments);
}

script_result script_fail_with(script *s, const wile_report *report)
{
    static const char marker[] = "error: ";
    bool is_limit = report->status == WILE_ERROR_RUNAWAY || report->status == WILE_ERROR_QUEUE_FULL;
    script_result result = is_limit ? SCRIPT_LIMIT : SCRIPT_BAD_INPUT;
    const char *found = strstr(report->text, marker);
    const char *cause = found ? found + strlen(marker) : report->text;
    int place = found ? (int)(found - report->text) : 0;
    if (s->word_count)
        return script_fail(s, result, "%.*s%s", place, report->text, cause);
    /* The start is no line of the script, so the chart is to blame. */
    wile_place root = wile_view_state(s->chart, 0)->place;
    char file[1024];
    wile__text text = wile__text_fixed(file, sizeof file);
    wile__text_append(&text, report->text, place > 2 ? (size_t)place - 2 : 0);
    wile_diagnostic diagnostic = {true, *file ? file : root.file, *file ? 0 : root.line, cause,
                                  .rule = NULL};
    if (s->options.on_diagnostic)
        s->options.on_diagnostic(s->options.user, &diagnostic);
    return result;
}

script_result script_read_setting(script *s, wile__lexer *words, wile__setting *setting)
{
    char problem[512];
    wile__text text = wile__text_fixed(problem, sizeof problem);
    if (!wile__read_setting(words, setting, &text))
        return script_fail(s, SCRIPT_BAD_INPUT, "%s", problem);
    if (!setting->has_value)
        return script_fail(s, SCRIPT_BAD_INPUT, "%s is not NAME=VALUE; write it as in damage=60",
                           setting->name);
    return SCRIPT_OK;
}

script_result script_find_names(script *s, const char *name, script_names *names)
{
    wile__suggestion suggestion = {.wrong = name};
    names->variable = wile__variable_named(&s->env, s->chart, s->brain, name);
    names->guard = wile__find_guard(s->chart, &suggestion);
    if (names->variable >= 0 || names->guard >= 0)
        return SCRIPT_OK;
    char problem[1536];
    wile__text text = wile__text_fixed(problem, sizeof problem);
    int namesake = wile__first_namesake(s->chart, name);
    if (namesake >= 0) {
        wile__text_namesakes(&text, s->chart, namesake);
    } else {
        wile__text_printf(&text, "the chart has no variable or predicate named %s", name);
        wile__suggest_variables(s->chart, &suggestion);
        wile__text_suggestion(&text, &suggestion, NULL);
    }
    return script_fail(s, SCRIPT_BAD_INPUT, "%s", problem);
}
