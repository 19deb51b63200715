/* A chart as SCXML, from the public view alone. */
#include <wile/scxml.h>

#include "base/number.h"
#include "base/report.h"
#include "chart/kinds.h"
#include "formats/scxml/format.h"
#include "formats/scxml/ids.h"
#include "formats/scxml/tags.h"
#include "host/file.h"
#include "host/value.h"

#include <stdlib.h>
#include <string.h>

typedef struct writer {
    const wile_chart *chart;
    wile__arena arena;
    wile__ids ids;
    wile__tags xml;
} writer;

/* An expression is written as it stands, so each name in an In() must survive. */
static void add_expression(writer *w, const char *attribute, const char *expression)
{
    const char *at = w->ids.lost_aliases.count ? expression : NULL;
    while (at && (at = strstr(at, "In")) != NULL) {
        at += 2;
        at += strspn(at, "('\"" WILE_BLANKS);
        if (wile__map_get(&w->ids.lost_aliases, 0, at, strcspn(at, "'\")")) != -1)
            wile__tags_refuse(&w->xml, expression,
                              "In() uses an id that is not valid or unique; rename that id");
    }
    wile__tags_text(&w->xml, attribute, expression);
}

static void add_states(writer *w, const char *attribute, wile_list states)
{
    for (int i = 0; i < states.count; i++)
        wile__tags_word(&w->xml, attribute, w->ids.of_state[states.items[i]]);
    wile__tags_end_list(&w->xml);
}

static void add_events(writer *w, const char *attribute, wile_list events)
{
    for (int i = 0; i < events.count; i++) {
        const wile_event_info *event = wile_view_event(w->chart, events.items[i]);
        if (event->completes > 0) {
            wile__tags_word(&w->xml, attribute, "done.state.");
            wile__tags_escape(&w->xml, w->ids.of_state[event->completes]);
        } else {
            wile__tags_word(&w->xml, attribute, event->name);
        }
    }
    wile__tags_end_list(&w->xml);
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
        wile__tags_text(&w->xml, "name", action->name);
        if (action->has_argument)
            wile__tags_number(&w->xml, "arg", action->argument);
        break;
    case WILE_ACTION_RAISE:
        add_events(w, "event", (wile_list){&action->event, 1});
        break;
    case WILE_ACTION_SEND:
        add_events(w, "event", (wile_list){&action->event, 1});
        wile__tags_duration(&w->xml, "delay", action->delay ? action->delay : -1);
        wile__tags_text(&w->xml, "id", action->name);
        break;
    case WILE_ACTION_CANCEL:
        wile__tags_text(&w->xml, "sendid", action->name);
        break;
    case WILE_ACTION_ASSIGN:
    case WILE_ACTION_LOG:
        wile__tags_text(&w->xml, action->kind == WILE_ACTION_LOG ? "label" : "location",
                        action->name);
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
        w->xml.place = action->place;
        if (action->kind != WILE_ACTION_END) {
            wile__tags_open(&w->xml, action_tag(action));
            add_action_attributes(w, action);
        }
        if (action->kind != WILE_ACTION_IF)
            wile__tags_close(&w->xml, action_tag(action));
    }
}

static void write_block(writer *w, const char *tag, wile_span actions)
{
    if (!actions.count)
        return;
    wile__tags_open(&w->xml, tag);
    write_actions(w, actions);
    wile__tags_close(&w->xml, tag);
}

static void write_transition(writer *w, const wile_transition_info *transition)
{
    w->xml.place = transition->place;
    wile__tags_open(&w->xml, "transition");
    if (transition->polled)
        wile__tags_word(&w->xml, "event", "wile.tick");
    if (transition->wildcard)
        wile__tags_word(&w->xml, "event", "*");
    add_events(w, "event", transition->events);
    add_expression(w, "cond", transition->guard);
    add_states(w, "target", transition->targets);
    wile__tags_text(&w->xml, "type", transition->local ? "internal" : NULL);
    if (transition->priority)
        wile__tags_number(&w->xml, "wile:priority", transition->priority);
    wile__tags_duration(&w->xml, "wile:after", transition->after);
    wile__tags_duration(&w->xml, "wile:after-max", transition->after_longest);
    add_expression(w, "wile:after-expr", transition->after_computed);
    wile__tags_duration(&w->xml, "wile:every", transition->every);
    wile__tags_duration(&w->xml, "wile:held", transition->held);
    wile__tags_duration(&w->xml, "wile:cooldown", transition->cooldown);
    add_expression(w, "wile:weight", transition->weight);
    add_expression(w, "wile:score", transition->score);
    wile__tags_text(&w->xml, "wile:allow", transition->allow);
    write_actions(w, transition->actions);
    wile__tags_close(&w->xml, "transition");
}

static void write_default(writer *w, const wile_state_info *state)
{
    wile__tags_open(&w->xml, "transition");
    add_states(w, "target", state->initial);
    write_actions(w, state->initial_actions);
    wile__tags_close(&w->xml, "transition");
}

typedef struct ranked_variable {
    const wile_variable_info *info;
    int rank;
} ranked_variable;

static int compare_variables(const void *a, const void *b)
{
    const ranked_variable *first = a;
    const ranked_variable *second = b;
    int order = first->rank - second->rank;
    return order ? order : strcmp(first->info->name, second->info->name);
}

/* Bindings bring fields in an order of their own, so those that depend on nothing go first, by
 * name. The rest keep their order, in which they get their first values. */
static void write_data(writer *w)
{
    int count = wile_view_chart(w->chart)->variable_count;
    ranked_variable *sorted = count ? WILE_NEW(&w->arena, ranked_variable, count) : NULL;
    if (!sorted)
        return;
    for (int i = 0; i < count; i++) {
        const wile_variable_info *info = wile_view_variable(w->chart, i);
        double value = 0;
        bool is_constant = !info->first || !wile__value_parse(info->first, &value);
        sorted[i] = (ranked_variable){info, info->is_field && is_constant ? -1 : i};
    }
    qsort(sorted, (size_t)count, sizeof *sorted, compare_variables);
    wile__tags_open(&w->xml, "datamodel");
    for (int i = 0; i < count; i++) {
        const wile_variable_info *variable = sorted[i].info;
        w->xml.place = variable->place;
        wile__tags_open(&w->xml, "data");
        wile__tags_text(&w->xml, "id", variable->name);
        add_expression(w, "expr", variable->first);
        if (variable->is_field)
            wile__tags_text(&w->xml, "wile:type", wile__type_name(variable->type));
        wile__tags_close(&w->xml, "data");
    }
    wile__tags_close(&w->xml, "datamodel");
}

/* Whether a compound needs the attribute `initial`. */
static bool names_its_initial(const writer *w, int index)
{
    const wile_state_info *state = wile_view_state(w->chart, index);
    if (state->kind != WILE_KIND_COMPOUND || state->initial_actions.count)
        return false;
    return state->initial.count != 1 || state->initial.items[0] != index + 1 ||
           wile__is_history_kind(wile_view_state(w->chart, index + 1)->kind);
}

static void write_state(writer *w, int index);

static void write_contents(writer *w, int index)
{
    const wile_state_info *state = wile_view_state(w->chart, index);
    if (names_its_initial(w, index))
        add_states(w, "initial", state->initial);
    add_expression(w, "wile:pause", state->pause);
    if (state->defers_all)
        wile__tags_word(&w->xml, "wile:defer", "*");
    add_events(w, "wile:defer", state->deferred);
    wile__tags_text(&w->xml, "wile:allow", state->allow);
    if (index == 0)
        write_data(w);
    write_block(w, "onentry", state->entry);
    write_block(w, "wile:update", state->update);
    write_block(w, "onexit", state->exit);
    if (wile__is_history_kind(state->kind) && state->initial.count) {
        write_default(w, state);
    } else if (state->initial_actions.count) {
        wile__tags_open(&w->xml, "initial");
        write_default(w, state);
        wile__tags_close(&w->xml, "initial");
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
    const char *tag = wile__is_history_kind(state->kind)  ? "history"
                      : state->kind == WILE_KIND_PARALLEL ? "parallel"
                      : state->kind == WILE_KIND_FINAL    ? "final"
                                                          : "state";
    w->xml.place = state->place;
    wile__tags_open(&w->xml, tag);
    wile__tags_text(&w->xml, "id", id);
    wile__tags_text(&w->xml, "wile:name", strcmp(id, state->name) != 0 ? state->name : NULL);
    wile__tags_text(&w->xml, "type", state->kind == WILE_KIND_DEEP_HISTORY ? "deep" : NULL);
    wile__tags_text(&w->xml, "wile:choice", state->kind == WILE_KIND_CHOICE ? "true" : NULL);
    write_contents(w, index);
    wile__tags_close(&w->xml, tag);
}

static void write_chart(writer *w)
{
    static const char *const limits[] = {WILE_LIMIT_ATTRIBUTES};
    const wile_chart_info *info = wile_view_chart(w->chart);
    w->xml.place = wile_view_state(w->chart, 0)->place;
    wile__text_add(&w->xml.out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    wile__tags_open(&w->xml, "scxml");
    wile__tags_text(&w->xml, "xmlns", WILE_SCXML_NAMESPACE);
    wile__tags_text(&w->xml, "xmlns:wile", WILE_NAMESPACE);
    wile__tags_text(&w->xml, "version", "1.0");
    wile__tags_text(&w->xml, "datamodel", "ecmascript");
    wile__tags_text(&w->xml, "name", info->name);
    for (size_t i = 0; i < WILE_COUNT(limits); i++) {
        if (info->limits[i])
            wile__tags_number(&w->xml, limits[i], info->limits[i]);
    }
    write_contents(w, 0);
    wile__tags_close(&w->xml, "scxml");
}

/* Leaves the file's bytes in w->xml.out, which the caller frees. */
static wile_status compose(writer *w, const wile_chart *chart,
                           const wile_scxml_write_options *options, wile_report *report)
{
    *w = (writer){.chart = chart, .xml = {.reporter = wile__reporter_make(report, NULL, NULL)}};
    if (options)
        w->arena.allocator = options->allocator;
    w->xml.out.allocator = &w->arena.allocator;
    if (!chart)
        return wile__fail(report, WILE_ERROR_MISUSE, "error: cannot write a chart that is NULL");
    if (!wile_view_chart(chart)->runnable)
        return wile__fail(
            report, WILE_ERROR_INVALID,
            "error: cannot write a chart that only draws: what cannot run would be lost");
    if (wile__ids_assign(&w->ids, &w->arena, chart))
        write_chart(w);
    bool out_of_memory = w->arena.failed || w->xml.out.failed;
    wile__arena_free(&w->arena);
    if (out_of_memory)
        return wile__fail(report, WILE_ERROR_MEMORY, "error: out of memory");
    return w->xml.reporter.errors ? WILE_ERROR_INVALID : WILE_OK;
}

wile_status wile_scxml_write(const wile_chart *chart, const wile_scxml_write_options *options,
                             wile_write_fn *write, void *user, wile_report *report)
{
    if (!write)
        return wile__fail(report, WILE_ERROR_MISUSE,
                          "error: wile_scxml_write needs a function to call");
    writer w;
    wile_status status = compose(&w, chart, options, report);
    if (status == WILE_OK && !write(user, w.xml.out.bytes, w.xml.out.length))
        status =
            wile__fail(report, WILE_ERROR_IO, "error: cannot write the chart: the output failed");
    wile__text_free(&w.xml.out);
    return status;
}

wile_status wile_scxml_save(const wile_chart *chart, const wile_scxml_write_options *options,
                            const char *path, wile_report *report)
{
    if (!path)
        return wile__fail(report, WILE_ERROR_MISUSE,
                          "error: wile_scxml_save was given NULL for its path");
    writer w;
    wile_status status = compose(&w, chart, options, report);
    if (status == WILE_OK)
        status = wile__file_write(path, w.xml.out.bytes, w.xml.out.length, report);
    wile__text_free(&w.xml.out);
    return status;
}
