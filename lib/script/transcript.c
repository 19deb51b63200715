#include "script/transcript.h"
#include "script/breaches.h"
#include "script/line_trace.h"

#include <string.h>
#include <wile/machine.h>

static void flush_output(script *s)
{
    s->out_of_memory |= s->out.failed;
    if (!s->out.failed && s->out.length && s->options.write &&
        !s->options.write(s->options.user, s->out.bytes, s->out.length)) {
        s->stopped = true;
        s->result = SCRIPT_BAD_INPUT;
    }
    wile__text_clear(&s->out);
}

/* Adds the words of the current line, or "start". */
static void add_line_words(wile__text *text, const script *s)
{
    wile__text_add(text, s->word_count ? "" : "start");
    for (int i = 0; i < s->word_count; i++) {
        wile__text_add(text, i ? " " : "");
        if (s->has_expression)
            wile__text_add(text, s->words[i]);
        else
            wile__text_word(text, s->words[i]);
    }
}

void script_say(script *s, const char *format, ...)
{
    if (s->options.json)
        return;
    va_list arguments;
    va_start(arguments, format);
    wile__text_vprintf(&s->out, format, arguments);
    va_end(arguments);
    flush_output(s);
}

void script_say_line(script *s)
{
    if (s->options.json || (s->options.interactive && s->word_count))
        return;
    add_line_words(&s->out, s);
    script_say(s, "\n");
}

void script_say_items(script *s, const char *prefix, size_t first, size_t end)
{
    if (s->options.json || first == end)
        return;
    wile__text_printf(&s->out, " %s", prefix);
    script_text_items(&s->out, s, first, end, false);
    script_say(s, "\n");
}

static void say_strings(script *s, const char *prefix, wile__text *strings)
{
    if (s->options.json || strings->failed)
        return;
    for (size_t at = 0; at < strings->length; at += strlen(strings->bytes + at) + 1)
        script_say(s, "  %s%s\n", prefix, strings->bytes + at);
    wile__text_clear(strings);
}

void script_say_logs(script *s)
{
    say_strings(s, "log ", &s->trace.logs);
    say_strings(s, "", &s->trace.outcomes);
}

void script_put(script *s, json_t *object, const char *key, json_t *value)
{
    if (!object)
        json_decref(value);
    else if (json_object_set_new(object, key, value) != 0)
        s->out_of_memory = true;
}

json_t *script_object(script *s)
{
    if (!s->options.json)
        return NULL;
    wile__text line = {0};
    add_line_words(&line, s);
    json_t *object =
        json_pack("{sssi}", "input", wile__text_string(&line), "line", s->word_count ? s->line : 0);
    s->out_of_memory |= !object || line.failed;
    wile__text_free(&line);
    return object;
}

static void append(script *s, json_t *array, json_t *value)
{
    s->out_of_memory |= json_array_append_new(array, value) != 0;
}

json_t *script_json_items(script *s)
{
    json_t *array = s->options.json ? json_array() : NULL;
    for (size_t i = 0; array && i < s->trace.count; i++) {
        json_t **shared = &s->item_names[s->trace.items[i].kind];
        if (!*shared) {
            const char *name = NULL;
            char sign = script_item_name(s, s->trace.items[i], &name);
            *shared = json_sprintf("%c%s", sign, name);
        }
        append(s, array, json_incref(*shared));
    }
    return array;
}

static int take_json(const char *bytes, size_t size, void *text)
{
    return wile__text_write(text, bytes, size) ? 0 : -1;
}

void script_show(script *s, json_t *object)
{
    /* Fifteen digits give 0.1, not 0.10000000000000001. */
    if (object && !s->out_of_memory) {
        s->out.failed |=
            json_dump_callback(object, take_json, &s->out, JSON_REAL_PRECISION(15)) != 0;
        wile__text_add(&s->out, "\n");
        flush_output(s);
    }
    json_decref(object);
}

void script_show_active(script *s, json_t *object)
{
    bool done = wile_is_done(&s->env, s->chart, s->brain);
    if (!s->options.json) {
        wile__text_add(&s->out, "  active:");
        script_text_leaves(&s->out, s);
        script_say(s, "%s\n", done ? " (done)" : "");
        return;
    }
    json_t *active = json_array();
    for (int i = 0, count = script_leaves(s); i < count; i++)
        append(s, active, json_string(wile_view_state(s->chart, s->leaves[i])->label));
    script_put(s, object, "active", active);
    script_put(s, object, "done", json_boolean(done));
    script_put(s, object, "time", json_real(wile_time_to_seconds(s->clock)));
    const wile__text *logs = &s->trace.logs;
    if (logs->length && !logs->failed) {
        json_t *array = json_array();
        for (size_t at = 0; at < logs->length; at += strlen(logs->bytes + at) + 1)
            append(s, array, json_string(logs->bytes + at));
        script_put(s, object, "log", array);
    }
    script_show(s, object);
}

script_result script_end_step(script *s, wile_status status, const char *outcome)
{
    json_t *object = script_object(s);
    script_put(s, object, "trace", script_json_items(s));
    if (outcome)
        script_put(s, object, "outcome", json_string(outcome));
    if (status < 0)
        script_put(s, object, "error",
                   json_string(status == WILE_ERROR_RUNAWAY      ? "runaway"
                               : status == WILE_ERROR_QUEUE_FULL ? "queue-full"
                                                                 : "other"));
    if (s->trace.was_cut_short)
        script_put(s, object, "cut_short", json_true());
    if (s->trace.breach_count)
        script_put(s, object, "broken", script_json_breaches(s));
    script_show_active(s, object);
    if (status < 0)
        return script_fail_with(s, &s->env.error);
    if (s->trace.breach_count)
        return script_fail_for_breaches(s);
    if (s->trace.too_long)
        return script_fail(s, SCRIPT_LIMIT,
                           "this line's trace passes the limit of 16 million items, or 16 MiB of "
                           "logs or arguments; use several lines");
    return SCRIPT_OK;
}

void script_say_trace(script *s, wile_status status)
{
    if (status == WILE_ERROR_RUNAWAY)
        return;
    script_say_items(s, "", 0, s->trace.count);
    script_say_logs(s);
}
