/* A chart as SCXML, from the public view alone. */
#include <wile/scxml.h>

#include "base/number.h"
#include "base/report.h"
#include "host/file.h"
#include "scxml/format.h"
#include "scxml/ids.h"

#include <string.h>

typedef struct writer {
    const wile_chart *chart;
    wile__arena arena;
    wile__ids ids;
    wile__text out;
    wile__reporter reporter;
    wile_place place; /* of what is being written */
    int depth;
    bool tag_is_open; /* the last start tag still takes attributes */
    bool list_is_open;
} writer;

/* Bytes that would garble a terminal are shown in hexadecimal. */
static void refuse(writer *w, const char *string, const char *cause)
{
    char message[512];
    wile__text text = wile__text_fixed(message, sizeof message);
    wile__text_add(&text, "cannot write \"");
    for (const char *at = string; *at && at < string + 64;) {
        size_t length = (unsigned char)*at < ' ' ? 0 : wile__utf8_length(at);
        if (!length)
            wile__text_printf(&text, "\\x%02X", (unsigned char)*at++);
        wile__text_append(&text, at, length);
        at += length;
    }
    wile__text_printf(&text, "\" to a chart file: %s", cause);
    wile_diagnostic diagnostic = {true, w->place.file, w->place.line, message, NULL};
    wile__reporter_emit(&w->reporter, &diagnostic);
}

/* White space is escaped too, or a reader would turn it into plain spaces. */
static void add_escaped(writer *w, const char *string)
{
    static const char special[] = "&<\"\t\n\r";
    static const char *const escapes[] = {"&amp;", "&lt;", "&quot;", "&#9;", "&#10;", "&#13;"};
    for (const char *at = string; *at;) {
        size_t length = wile__utf8_length(at);
        uint32_t code = length ? wile__code_point(at, length) : 0;
        const char *found = strchr(special, *at);
        if (found) {
            wile__text_add(&w->out, escapes[found - special]);
        } else if (code >= ' ' && code != 0xFFFE && code != 0xFFFF) {
            wile__text_append(&w->out, at, length);
        } else {
            refuse(w, string, length ? "XML cannot hold a control character" : "it is not UTF-8");
            return;
        }
        at += length;
    }
}

static void open_tag(writer *w, const char *name)
{
    wile__text_printf(&w->out, "%s%*s<%s", w->tag_is_open ? ">\n" : "", 2 * w->depth++, "", name);
    w->tag_is_open = true;
}

static void close_tag(writer *w, const char *name)
{
    w->depth--;
    if (w->tag_is_open)
        wile__text_add(&w->out, "/>\n");
    else
        wile__text_printf(&w->out, "%*s</%s>\n", 2 * w->depth, "", name);
    w->tag_is_open = false;
}

/* Starts a word of an attribute that holds a list; end_list closes it if there was any. */
static void begin_word(writer *w, const char *attribute)
{
    if (w->list_is_open)
        wile__text_add(&w->out, " ");
    else
        wile__text_printf(&w->out, " %s=\"", attribute);
    w->list_is_open = true;
}

static void end_list(writer *w)
{
    wile__text_add(&w->out, w->list_is_open ? "\"" : "");
    w->list_is_open = false;
}

static void add_word(writer *w, const char *attribute, const char *word)
{
    begin_word(w, attribute);
    add_escaped(w, word);
}

static void add_text(writer *w, const char *attribute, const char *value)
{
    if (value && *value)
        add_word(w, attribute, value);
    end_list(w);
}

/* An expression is written as it stands, so each name in an In() must survive. */
static void add_expression(writer *w, const char *attribute, const char *expression)
{
    const char *at = w->ids.lost_aliases.count ? expression : NULL;
    while (at && (at = strstr(at, "In")) != NULL) {
        at += 2;
        at += strspn(at, "('\"" WILE_BLANKS);
        if (wile__map_get(&w->ids.lost_aliases, 0, at, strcspn(at, "'\")")) != -1)
            refuse(w, expression, "In() uses an id that is not valid or unique; rename that id");
    }
    add_text(w, attribute, expression);
}

static void add_number(writer *w, const char *attribute, double number)
{
    begin_word(w, attribute);
    wile__text_number(&w->out, number);
    end_list(w);
}

static void add_duration(writer *w, const char *attribute, wile_time duration)
{
    if (duration < 0)
        return;
    begin_word(w, attribute);
    wile__text_duration(&w->out, duration);
    end_list(w);
}

static void add_states(writer *w, const char *attribute, wile_list states)
{
    for (int i = 0; i < states.count; i++)
        add_word(w, attribute, w->ids.of_state[states.items[i]]);
    end_list(w);
}

static void add_events(writer *w, const char *attribute, wile_list events)
{
    for (int i = 0; i < events.count; i++) {
        const wile_event_info *event = wile_view_event(w->chart, events.items[i]);
        if (event->completes > 0) {
            add_word(w, attribute, "done.state.");
            add_escaped(w, w->ids.of_state[event->completes]);
        } else if (strpbrk(event->name, WILE_BLANKS)) {
            refuse(w, event->name, "an event's name cannot hold a space there; rename it");
        } else {
            add_word(w, attribute, event->name);
        }
    }
    end_list(w);
}

static const char *action_tag(const wile_action_info *action)
{
    static const char *const tags[] = {
        [WILE_ACTION_CALL] = "wile:call", [WILE_ACTION_RAISE] = "raise",
        [WILE_ACTION_SEND] = "send",      [WILE_ACTION_CANCEL] = "cancel",
        [WILE_ACTION_ASSIGN] = "assign",  [WILE_ACTION_LOG] = "log",
        [WILE_ACTION_IF] = "if",          [WILE_ACTION_ELSE] = "else",
        [WILE_ACTION_END] = "if"};
    return action->kind == WILE_ACTION_ELSE && action->expression ? "elseif" : tags[action->kind];
}

static void add_action_attributes(writer *w, const wile_action_info *action)
{
    switch (action->kind) {
    case WILE_ACTION_CALL:
        add_text(w, "name", action->name);
        if (action->has_argument)
            add_number(w, "arg", action->argument);
        break;
    case WILE_ACTION_RAISE:
        add_events(w, "event", (wile_list){&action->event, 1});
        break;
    case WILE_ACTION_SEND:
        add_events(w, "event", (wile_list){&action->event, 1});
        add_duration(w, "delay", action->delay ? action->delay : -1);
        add_text(w, "id", action->name);
        break;
    case WILE_ACTION_CANCEL:
        add_text(w, "sendid", action->name);
        break;
    case WILE_ACTION_ASSIGN:
    case WILE_ACTION_LOG:
        add_text(w, action->kind == WILE_ACTION_LOG ? "label" : "location", action->name);
        add_expression(w, "expr", action->expression);
        break;
    default:
        add_expression(w, "cond", action->expression);
    }
}

static void write_actions(writer *w, wile_span actions)
{
    for (int i = actions.first; i < actions.first + actions.count; i++) {
        const wile_action_info *action = wile_view_action(w->chart, i);
        w->place = action->place;
        if (action->kind != WILE_ACTION_END) {
            open_tag(w, action_tag(action));
            add_action_attributes(w, action);
        }
        if (action->kind != WILE_ACTION_IF)
            close_tag(w, action_tag(action));
    }
}

static void write_block(writer *w, const char *tag, wile_span actions)
{
    if (!actions.count)
        return;
    open_tag(w, tag);
    write_actions(w, actions);
    close_tag(w, tag);
}

static void write_transition(writer *w, const wile_transition_info *transition)
{
    w->place = transition->place;
    open_tag(w, "transition");
    if (transition->polled)
        add_word(w, "event", "wile.tick");
    if (transition->wildcard)
        add_word(w, "event", "*");
    add_events(w, "event", transition->events);
    add_expression(w, "cond", transition->guard);
    add_states(w, "target", transition->targets);
    add_text(w, "type", transition->local ? "internal" : NULL);
    if (transition->priority)
        add_number(w, "wile:priority", transition->priority);
    if (!transition->after_computed)
        add_duration(w, "wile:after", transition->after);
    if (transition->after_longest > transition->after)
        add_duration(w, "wile:after-max", transition->after_longest);
    add_expression(w, "wile:after-expr", transition->after_computed);
    add_duration(w, "wile:every", transition->every);
    add_duration(w, "wile:held", transition->held);
    add_duration(w, "wile:cooldown", transition->cooldown);
    add_expression(w, "wile:weight", transition->weight);
    add_expression(w, "wile:score", transition->score);
    add_text(w, "wile:allow", transition->allow);
    write_actions(w, transition->actions);
    close_tag(w, "transition");
}

static void write_default(writer *w, const wile_state_info *state)
{
    open_tag(w, "transition");
    add_states(w, "target", state->initial);
    write_actions(w, state->initial_actions);
    close_tag(w, "transition");
}

static void write_data(writer *w)
{
    int count = wile_view_chart(w->chart)->variable_count;
    if (!count)
        return;
    open_tag(w, "datamodel");
    for (int i = 0; i < count; i++) {
        const wile_variable_info *variable = wile_view_variable(w->chart, i);
        w->place = variable->place;
        open_tag(w, "data");
        add_text(w, "id", variable->name);
        add_expression(w, "expr", variable->first);
        add_text(w, "wile:type", variable->is_field ? wile__type_name(variable->type) : NULL);
        close_tag(w, "data");
    }
    close_tag(w, "datamodel");
}

/* Whether a compound needs the attribute `initial`. */
static bool names_its_initial(const writer *w, int index)
{
    const wile_state_info *state = wile_view_state(w->chart, index);
    if (state->kind != WILE_KIND_COMPOUND || state->initial_actions.count)
        return false;
    return state->initial.count != 1 || state->initial.items[0] != index + 1 ||
           wile_view_state(w->chart, index + 1)->kind >= WILE_KIND_HISTORY;
}

static void write_state(writer *w, int index);

static void write_contents(writer *w, int index)
{
    const wile_state_info *state = wile_view_state(w->chart, index);
    if (names_its_initial(w, index))
        add_states(w, "initial", state->initial);
    add_expression(w, "wile:pause", state->pause);
    if (state->defers_all)
        add_word(w, "wile:defer", "*");
    add_events(w, "wile:defer", state->deferred);
    add_text(w, "wile:allow", state->allow);
    if (index == 0)
        write_data(w);
    write_block(w, "onentry", state->entry);
    write_block(w, "wile:update", state->update);
    write_block(w, "onexit", state->exit);
    if (state->kind >= WILE_KIND_HISTORY && state->initial.count) {
        write_default(w, state);
    } else if (state->initial_actions.count) {
        open_tag(w, "initial");
        write_default(w, state);
        close_tag(w, "initial");
    }
    for (int i = 0; i < state->transitions.count; i++)
        write_transition(w, wile_view_transition(w->chart, state->transitions.first + i));
    for (int child = index + 1; child < state->end; child = wile_view_state(w->chart, child)->end)
        write_state(w, child);
}

static void write_state(writer *w, int index)
{
    const wile_state_info *state = wile_view_state(w->chart, index);
    const char *id = w->ids.of_state[index];
    const char *tag = state->kind >= WILE_KIND_HISTORY    ? "history"
                      : state->kind == WILE_KIND_PARALLEL ? "parallel"
                      : state->kind == WILE_KIND_FINAL    ? "final"
                                                          : "state";
    w->place = state->place;
    open_tag(w, tag);
    add_text(w, "id", id);
    add_text(w, "wile:name", strcmp(id, state->name) != 0 ? state->name : NULL);
    add_text(w, "type", state->kind == WILE_KIND_DEEP_HISTORY ? "deep" : NULL);
    add_text(w, "wile:choice", state->kind == WILE_KIND_CHOICE ? "true" : NULL);
    write_contents(w, index);
    close_tag(w, tag);
}

static void write_chart(writer *w)
{
    static const char *const limits[] = {WILE_LIMIT_ATTRIBUTES};
    const wile_chart_info *info = wile_view_chart(w->chart);
    w->place = wile_view_state(w->chart, 0)->place;
    wile__text_add(&w->out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    open_tag(w, "scxml");
    add_text(w, "xmlns", WILE_SCXML_NAMESPACE);
    add_text(w, "xmlns:wile", WILE_NAMESPACE);
    add_text(w, "version", "1.0");
    add_text(w, "datamodel", "ecmascript");
    add_text(w, "name", info->name);
    for (size_t i = 0; i < WILE_COUNT(limits); i++) {
        if (info->limits[i])
            add_number(w, limits[i], info->limits[i]);
    }
    write_contents(w, 0);
    close_tag(w, "scxml");
}

/* Leaves the file's bytes in w->out, which the caller frees. */
static wile_status compose(writer *w, const wile_chart *chart,
                           const wile_scxml_write_options *options, wile_report *report)
{
    *w = (writer){.chart = chart, .reporter = wile__reporter_make(report, NULL, NULL)};
    if (options)
        w->arena.allocator = options->allocator;
    w->out.allocator = &w->arena.allocator;
    if (!chart)
        return wile__fail(report, WILE_ERROR_MISUSE, "cannot write a chart that is NULL");
    if (!wile_view_chart(chart)->runnable)
        return wile__fail(report, WILE_ERROR_INVALID,
                          "cannot write a chart that only draws: what cannot run would be lost");
    if (wile__ids_assign(&w->ids, &w->arena, chart))
        write_chart(w);
    bool out_of_memory = w->arena.failed || w->out.failed;
    wile__arena_free(&w->arena);
    if (out_of_memory)
        return wile__fail(report, WILE_ERROR_MEMORY, "out of memory");
    return w->reporter.errors ? WILE_ERROR_INVALID : WILE_OK;
}

wile_status wile_scxml_write(const wile_chart *chart, const wile_scxml_write_options *options,
                             wile_write_fn *write, void *user, wile_report *report)
{
    if (!write)
        return wile__fail(report, WILE_ERROR_MISUSE, "wile_scxml_write needs a function to call");
    writer w;
    wile_status status = compose(&w, chart, options, report);
    if (status == WILE_OK && !write(user, w.out.bytes, w.out.length))
        status = wile__fail(report, WILE_ERROR_IO, "cannot write the chart: the output failed");
    wile__text_free(&w.out);
    return status;
}

wile_status wile_scxml_save(const wile_chart *chart, const wile_scxml_write_options *options,
                            const char *path, wile_report *report)
{
    if (!path)
        return wile__fail(report, WILE_ERROR_MISUSE, "wile_scxml_save was given NULL for its path");
    writer w;
    wile_status status = compose(&w, chart, options, report);
    if (status == WILE_OK)
        status = wile__file_write(path, w.out.bytes, w.out.length, report);
    wile__text_free(&w.out);
    return status;
}
