/* Writes scripts. Every expectation, and every claim that a transition fires, comes from playing
 * the script's own lines from the start. */
#include "analysis/paths/paths.h"

#include "base/number.h"

#include <math.h>

enum { SCRIBE_TRACE_ITEMS = 24, SCRIBE_NAMED = 4 };

typedef struct wile__scribe {
    wile__text script, trace;
    int trace_items;
    char stranger[32]; /* an event name that the chart lacks */
} wile__scribe;

static void scribe_word(wile__text *text, const char *word)
{
    wile__text_add(text, " ");
    wile__text_word(text, word);
}

void wile__scribe_notify(wile__paths *paths, const wile_notice *notice)
{
    wile__scribe *scribe = paths->scribe;
    const char *sign = notice->kind == WILE_NOTICE_ENTER    ? "+"
                       : notice->kind == WILE_NOTICE_EXIT   ? "-"
                       : notice->kind == WILE_NOTICE_ACTION ? "!"
                                                            : NULL;
    if (sign && scribe->trace_items++ < SCRIBE_TRACE_ITEMS) {
        wile__text_printf(&scribe->trace, " %s", sign);
        wile__text_word(&scribe->trace, notice->name);
    }
}

static void scribe_move(wile__paths *paths, const wile__move *move)
{
    const wile_chart *chart = paths->chart;
    wile__text *script = &paths->scribe->script;
    wile__text_add(script, "\n");
    for (int i = 0; i < move->setting_count; i++) {
        wile__setting setting = move->settings[i];
        bool is_variable = setting.op == WILE_OP_VARIABLE;
        if (setting.op == WILE_OP_PAYLOAD)
            continue;
        wile__text_printf(script, "set %s ",
                          is_variable ? chart->variables[setting.index].info.name
                                      : chart->predicates.items[setting.index]);
        wile__text_value(script, setting.value,
                         is_variable ? chart->variables[setting.index].info.type : WILE_TYPE_BOOL);
        wile__text_add(script, "\n");
    }
    if (move->event == WILE_EVENT_TICK) {
        wile__text_add(script, "tick ");
        wile__text_duration(script, move->dt);
        return;
    }
    const wile_event_info *event = wile_view_event(chart, move->event);
    wile__text_add(script, "send");
    scribe_word(script, event ? event->name : paths->scribe->stranger);
    for (int i = 0; event && i < event->member_count; i++) {
        double value =
            wile__value_load(event->members[i].type, paths->payload + event->members[i].offset);
        if (!isnan(value) || chart->events[move->event].declared) {
            wile__text_printf(script, " %s=", event->members[i].name);
            wile__text_value(script, value, event->members[i].type);
        }
    }
}

/* Names what the line fires first, in a comment that no name can break out of. */
static void scribe_news(wile__paths *paths)
{
    wile__text *script = &paths->scribe->script;
    size_t start = script->length;
    for (int i = 0; i < paths->news_count; i++) {
        paths->fired[paths->news[i]] = true;
        if (i < SCRIBE_NAMED) {
            wile__text_add(script, i                                           ? "; "
                                   : start && script->bytes[start - 1] != '\n' ? "  # "
                                                                               : "# ");
            wile__text_add(script, paths->chart->transitions[paths->news[i]].info.label);
        }
    }
    if (paths->news_count > SCRIBE_NAMED)
        wile__text_printf(script, "; and %d more", paths->news_count - SCRIBE_NAMED);
    for (size_t i = start; i < script->length; i++)
        if ((unsigned char)script->bytes[i] < ' ')
            script->bytes[i] = ' ';
    if (script->length && script->bytes[script->length - 1] != '\n')
        wile__text_add(script, "\n");
}

static void scribe_expect(wile__paths *paths)
{
    wile__scribe *scribe = paths->scribe;
    wile__sandbox *sandbox = &paths->lint.sandbox;
    if (scribe->trace_items && scribe->trace_items <= SCRIBE_TRACE_ITEMS)
        wile__text_printf(&scribe->script, "expect-trace%s\n", wile__text_string(&scribe->trace));
    wile__sandbox_look(sandbox);
    wile__text_add(&scribe->script, "expect");
    for (int i = 0; i < sandbox->leaf_count; i++)
        scribe_word(&scribe->script, paths->chart->states[sandbox->leaves[i]].info.label);
    wile__text_add(&scribe->script, "\n");
}

/* Returns the length of the script up to the last step that fires something new, or 0. */
static size_t scribe_script(wile__paths *paths, int waypoint)
{
    wile__scribe *scribe = paths->scribe;
    int count = wile__paths_chain(paths, waypoint);
    size_t length = 0;
    wile__text_clear(&scribe->script);
    for (int i = 0; i < count; i++) {
        const wile__move *move = &paths->waypoints[paths->chain[i]].move;
        wile__text_clear(&scribe->trace);
        scribe->trace_items = 0;
        if (wile__paths_play(paths, move) < 0)
            break;
        if (i)
            scribe_move(paths, move);
        else if (move->dt)
            wile__text_printf(&scribe->script, "seed %d\n", (int)move->dt);
        scribe_news(paths);
        scribe_expect(paths);
        if (paths->news_count || !waypoint)
            length = scribe->script.length;
    }
    return length;
}

static int scribe_all(wile__paths *paths, const wile_paths_options *options, bool *passed)
{
    wile__scribe *scribe = paths->scribe;
    int scripts = 0;
    /* The latest waypoints are the deepest, and their scripts pass many of the others. */
    for (int waypoint = paths->waypoint_count - 1; waypoint >= 0; waypoint--) {
        if (passed[waypoint] || (!paths->waypoints[waypoint].useful && (waypoint || scripts)))
            continue;
        if (paths->work <= 0) {
            paths->bounded = true;
            break;
        }
        size_t length = scribe_script(paths, waypoint);
        if (scribe->script.failed || scribe->trace.failed || paths->lint.arena.failed)
            return WILE_ERROR_MEMORY;
        for (int at = waypoint; at >= 0 && !passed[at]; at = paths->waypoints[at].parent)
            passed[at] = true;
        if (!length)
            continue;
        scribe->script.bytes[length] = '\0';
        if (options->on_script && !options->on_script(options->user, scribe->script.bytes, length))
            return WILE_ERROR_IO;
        scripts++;
    }
    return scripts;
}

int wile__scribe_write(wile__paths *paths, const wile_paths_options *options)
{
    wile__scribe scribe = {.script.allocator = &options->allocator,
                           .trace.allocator = &options->allocator};
    bool *passed = WILE_NEW(&paths->lint.arena, bool, paths->waypoint_count);
    if (!passed)
        return WILE_ERROR_MEMORY;
    for (int n = 0; !n || wile_event_id(paths->chart, scribe.stranger) != WILE_EVENT_UNNAMED; n++) {
        wile__text name = wile__text_fixed(scribe.stranger, sizeof scribe.stranger);
        wile__text_printf(&name, "anything%.0d", n);
    }
    memset(paths->fired, 0, (size_t)paths->chart->info.transition_count * sizeof *paths->fired);
    paths->scribe = &scribe;
    int scripts = scribe_all(paths, options, passed);
    paths->scribe = NULL;
    wile__text_free(&scribe.script);
    wile__text_free(&scribe.trace);
    return scripts;
}
