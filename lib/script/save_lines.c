/* The lines that keep and restore a snapshot: save and load. */
#include "script/line_trace.h"
#include "script/lines.h"
#include "script/transcript.h"

#include "base/report.h"
#include "host/file.h"
#include "script/twin.h"

#include <stdlib.h>
#include <string.h>
#include <wile/snapshot.h>

enum { MAX_SNAPSHOT = 64 << 20 };

static script_result keep(script *s, const void *bytes, size_t size)
{
    if (s->options.no_files) {
        wile__text_clear(&s->slot);
        s->out_of_memory |= !wile__text_write(&s->slot, bytes, size);
        return SCRIPT_OK;
    }
    const char *in_use =
        s->options.file_in_use ? s->options.file_in_use(s->options.files, s->words[1]) : NULL;
    if (in_use)
        return script_fail(s, SCRIPT_BAD_INPUT,
                           "save would write over %s, which this run uses; name another file",
                           in_use);
    wile_report report;
    return wile__file_write(s->words[1], bytes, size, &report) < 0 ? script_fail_with(s, &report)
                                                                   : SCRIPT_OK;
}

script_result script_save(script *s)
{
    size_t size = 0;
    script_say_line(s);
    if (wile_snapshot_save(&s->env, s->chart, s->brain, NULL, 0, &size) < 0)
        return script_fail_with(s, &s->env.error);
    void *bytes = malloc(size);
    if (!bytes)
        return script_fail(s, SCRIPT_BAD_INPUT, "out of memory");
    script_result result = wile_snapshot_save(&s->env, s->chart, s->brain, bytes, size, &size) < 0
                               ? script_fail_with(s, &s->env.error)
                               : keep(s, bytes, size);
    free(bytes);
    return result;
}

static void show_changes(script *s, json_t *object, const char *changes)
{
    json_t *array = json_array();
    while (*changes) {
        size_t length = strcspn(changes, "\n");
        script_say(s, "  %.*s\n", (int)length, changes);
        /* A snapshot's names can be any bytes, and JSON holds only UTF-8. */
        json_t *change = json_stringn(changes, length);
        s->out_of_memory |=
            json_array_append_new(array, change ? change : json_string("(not UTF-8)")) != 0;
        changes += length + (changes[length] == '\n');
    }
    script_put(s, object, "changes", array);
    script_put(s, object, "entered", script_json_items(s));
    script_say_items(s, "", 0, s->trace.count);
    script_say_logs(s);
}

static script_result restore(script *s, const wile__text *snapshot)
{
    wile_report changes = {0};
    wile_status status = wile_snapshot_load(
        &s->env, s->chart, s->brain, wile__text_string(snapshot), snapshot->length, &changes);
    if (status == WILE_ERROR_INVALID)
        return script_fail(s, SCRIPT_BAD_INPUT, "%s: %s", s->words[1], s->env.error.text);
    if (status < 0)
        return script_fail_with(s, &s->env.error);
    script_twin_load(s, snapshot, status);
    json_t *object = script_object(s);
    if (status == WILE_ADAPTED)
        show_changes(s, object, changes.text);
    script_show_active(s, object);
    return SCRIPT_OK;
}

script_result script_load(script *s)
{
    wile__text file = {0};
    wile_report report;
    script_say_line(s);
    /* `expect-trace` still speaks of the last send or tick. */
    script_trace last = s->trace;
    s->trace = (script_trace){0};
    script_result result = s->options.no_files ? restore(s, &s->slot)
                           : wile__file_read(s->words[1], MAX_SNAPSHOT, &file, &report) < 0
                               ? script_fail_with(s, &report)
                               : restore(s, &file);
    script_trace_free(&s->trace);
    s->trace = last;
    wile__text_free(&file);
    return result;
}
