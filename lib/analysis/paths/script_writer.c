/* Writes scripts. Every expectation, and every claim that a transition fires, comes from playing
 * the script's own lines from the start. */
#include "analysis/paths/script_writer.h"

#include "analysis/paths/script_lines.h"

enum { WRITER_TRACE_ITEMS = 24, WRITER_NAMED = 4 };

typedef struct wile__script_writer {
    wile__text script, trace;
    int trace_items;
} wile__script_writer;

static void writer_notify(wile__paths *paths, const wile_notice *notice)
{
    wile__script_writer *writer = paths->writer;
    const char *sign = notice->kind == WILE_NOTICE_ENTER    ? "+"
                       : notice->kind == WILE_NOTICE_EXIT   ? "-"
                       : notice->kind == WILE_NOTICE_ACTION ? "!"
                                                            : NULL;
    if (sign && writer->trace_items++ < WRITER_TRACE_ITEMS) {
        wile__text_printf(&writer->trace, " %s", sign);
        wile__text_word(&writer->trace, notice->name);
    }
}

/* Names what the line fires first, in a comment that no name can break out of. */
static void writer_comment(wile__paths *paths)
{
    wile__text *script = &paths->writer->script;
    size_t start = script->length;
    for (int i = 0; i < paths->newly_fired_count; i++) {
        paths->fired[paths->newly_fired[i]] = true;
        if (i < WRITER_NAMED) {
            bool ends_a_line = start && script->bytes[start - 1] != '\n';
            if (i > 0)
                wile__text_add(script, "; ");
            else
                wile__text_add(script, ends_a_line ? "  # " : "# ");
            wile__text_add(script, paths->chart->transitions[paths->newly_fired[i]].info.label);
        }
    }
    if (paths->newly_fired_count > WRITER_NAMED)
        wile__text_printf(script, "; and %d more", paths->newly_fired_count - WRITER_NAMED);
    for (size_t i = start; i < script->length; i++)
        if ((unsigned char)script->bytes[i] < ' ')
            script->bytes[i] = ' ';
    if (script->length && script->bytes[script->length - 1] != '\n')
        wile__text_add(script, "\n");
}

static void writer_expect(wile__paths *paths)
{
    wile__script_writer *writer = paths->writer;
    wile__sandbox *sandbox = &paths->lint.sandbox;
    if (writer->trace_items && writer->trace_items <= WRITER_TRACE_ITEMS)
        wile__text_printf(&writer->script, "expect-trace%s\n", wile__text_string(&writer->trace));
    wile__sandbox_look(sandbox);
    wile__text_add(&writer->script, "expect");
    for (int i = 0; i < sandbox->leaf_count; i++)
        wile__text_next_word(&writer->script, paths->chart->states[sandbox->leaves[i]].info.label);
    wile__text_add(&writer->script, "\n");
}

/* Returns the length of the script up to the last step that fires something new, or 0. */
static size_t writer_script(wile__paths *paths, int waypoint)
{
    wile__script_writer *writer = paths->writer;
    int count = wile__paths_chain(paths, waypoint);
    size_t length = 0;
    wile__text_clear(&writer->script);
    for (int i = 0; i < count; i++) {
        const wile__move *move = &paths->waypoints[paths->chain[i]].move;
        wile__text_clear(&writer->trace);
        writer->trace_items = 0;
        if (wile__paths_play(paths, move) < 0)
            break;
        if (i) {
            wile__text_add(&writer->script, "\n");
            wile__text_move(&writer->script, paths, move, false);
        } else if (move->dt) {
            wile__text_printf(&writer->script, "seed %d\n", (int)move->dt);
        }
        writer_comment(paths);
        writer_expect(paths);
        if (paths->newly_fired_count || !waypoint)
            length = writer->script.length;
    }
    return length;
}

static int writer_all(wile__paths *paths, const wile_paths_options *options, bool *passed)
{
    wile__script_writer *writer = paths->writer;
    int scripts = 0;
    /* The latest waypoints are the deepest, and their scripts pass many of the others. */
    for (int waypoint = paths->waypoint_count - 1; waypoint >= 0; waypoint--) {
        if (passed[waypoint] || (!paths->waypoints[waypoint].useful && (waypoint || scripts)))
            continue;
        if (paths->work <= 0) {
            paths->bounded = true;
            break;
        }
        size_t length = writer_script(paths, waypoint);
        if (writer->script.failed || writer->trace.failed || paths->lint.arena.failed)
            return WILE_ERROR_MEMORY;
        for (int at = waypoint; at >= 0 && !passed[at]; at = paths->waypoints[at].parent)
            passed[at] = true;
        if (!length)
            continue;
        writer->script.bytes[length] = '\0';
        if (options->on_script && !options->on_script(options->user, writer->script.bytes, length))
            return WILE_ERROR_IO;
        scripts++;
    }
    return scripts;
}

int wile__write_scripts(wile__paths *paths, const wile_paths_options *options)
{
    wile__script_writer writer = {.script.allocator = &options->allocator,
                                  .trace.allocator = &options->allocator};
    bool *passed = WILE_NEW(&paths->lint.arena, bool, paths->waypoint_count);
    if (!passed)
        return WILE_ERROR_MEMORY;
    memset(paths->fired, 0, (size_t)paths->chart->info.transition_count * sizeof *paths->fired);
    paths->writer = &writer;
    paths->listener = writer_notify;
    int scripts = writer_all(paths, options, passed);
    paths->writer = NULL;
    wile__text_free(&writer.script);
    wile__text_free(&writer.trace);
    return scripts;
}
