/* A chart as SCXML, from the public view alone.
 *
 * The chart is written twice. The first pass is a rehearsal whose text is thrown away. It gives
 * each send its id, so that a <cancel> can name a send further down the file, and it shows whether
 * the root must declare the namespace of notes. */
#include <wile/scxml.h>

#include "base/number.h"
#include "base/report.h"
#include "chart/kinds.h"
#include "formats/scxml/format.h"
#include "formats/scxml/writer.h"
#include "host/file.h"
#include "host/value.h"

#include <stdlib.h>
#include <string.h>

static void write_block(wile__writer *w, const char *tag, wile_span actions)
{
    if (!actions.count)
        return;
    wile__tags_open(&w->xml, tag);
    wile__write_actions(w, actions);
    wile__tags_close(&w->xml, tag);
}

static void write_transition(wile__writer *w, const wile_transition_info *transition)
{
    w->xml.place = transition->place;
    wile__tags_open(&w->xml, "transition");
    if (transition->polled)
        wile__tags_word(&w->xml, "event", "wile.tick");
    if (transition->wildcard)
        wile__tags_word(&w->xml, "event", "*");
    wile__write_events(w, "event", transition->events);
    wile__write_expression(w, "cond", transition->guard);
    wile__write_states(w, "target", transition->targets);
    wile__tags_text(&w->xml, "type", transition->local ? "internal" : NULL);
    if (transition->priority)
        wile__tags_number(&w->xml, "wile:priority", transition->priority);
    wile__tags_duration(&w->xml, "wile:after", transition->after);
    wile__tags_duration(&w->xml, "wile:after-max", transition->after_longest);
    wile__write_expression(w, "wile:after-expr", transition->after_computed);
    wile__tags_duration(&w->xml, "wile:every", transition->every);
    wile__tags_duration(&w->xml, "wile:held", transition->held);
    wile__tags_duration(&w->xml, "wile:cooldown", transition->cooldown);
    wile__write_expression(w, "wile:weight", transition->weight);
    wile__write_expression(w, "wile:score", transition->score);
    wile__tags_text(&w->xml, "wile:allow", transition->allow);
    wile__write_actions(w, transition->actions);
    wile__tags_close(&w->xml, "transition");
}

static void write_default(wile__writer *w, const wile_state_info *state)
{
    wile__tags_open(&w->xml, "transition");
    wile__write_states(w, "target", state->initial);
    wile__write_actions(w, state->initial_actions);
    wile__tags_close(&w->xml, "transition");
}

/* The state whose initial transition a history with no default follows: the parent, or the history
 * that the parent starts in. */
static const wile_state_info *fallback_of(const wile_chart *chart, const wile_state_info *history)
{
    const wile_state_info *parent = wile_view_state(chart, history->parent);
    if (!parent->initial.count)
        return parent;
    const wile_state_info *first = wile_view_state(chart, parent->initial.items[0]);
    return wile__is_history_kind(first->kind) && first->parent == history->parent ? first : parent;
}

/* The targets that a history with no default comes to. */
static void write_fallback_targets(wile__writer *w, const char *attribute,
                                   const wile_state_info *history)
{
    const wile_state_info *fallback = fallback_of(w->chart, history);
    const wile_state_info *parent = wile_view_state(w->chart, history->parent);
    if (fallback->initial.count) {
        wile__write_states(w, attribute, fallback->initial);
        return;
    }
    for (int child = history->parent + 1; child < parent->end;
         child = wile_view_state(w->chart, child)->end) {
        if (wile__is_history_kind(wile_view_state(w->chart, child)->kind))
            continue;
        wile__tags_word(&w->xml, attribute, w->ids.of_state[child]);
        if (parent->kind != WILE_KIND_PARALLEL)
            break;
    }
    wile__tags_end_list(&w->xml);
}

/* The standard demands a default of every history, so one that has none is given what it does. */
static void write_history_default(wile__writer *w, const wile_state_info *history)
{
    const wile_state_info *fallback = fallback_of(w->chart, history);
    if (history->initial.count) {
        write_default(w, history);
    } else if (fallback->initial_actions.count) {
        write_default(w, fallback);
    } else {
        wile__tags_open(&w->xml, "transition");
        write_fallback_targets(w, "target", history);
        write_fallback_targets(w, WILE_NOTE_NO_DEFAULT, history);
        w->has_notes = true;
        wile__tags_close(&w->xml, "transition");
    }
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
static void write_data(wile__writer *w)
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
        wile__write_expression(w, "expr", variable->first);
        if (variable->is_field)
            wile__tags_text(&w->xml, "wile:type", wile__type_name(variable->type));
        wile__tags_close(&w->xml, "data");
    }
    wile__tags_close(&w->xml, "datamodel");
}

/* Whether a compound needs the attribute `initial`. */
static bool names_its_initial(const wile__writer *w, int index)
{
    const wile_state_info *state = wile_view_state(w->chart, index);
    if (state->kind != WILE_KIND_COMPOUND || state->initial_actions.count)
        return false;
    return state->initial.count != 1 || state->initial.items[0] != index + 1 ||
           wile__is_history_kind(wile_view_state(w->chart, index + 1)->kind);
}

static void write_state(wile__writer *w, int index);

static void write_contents(wile__writer *w, int index)
{
    const wile_state_info *state = wile_view_state(w->chart, index);
    w->scope = index;
    if (names_its_initial(w, index))
        wile__write_states(w, "initial", state->initial);
    wile__write_expression(w, "wile:pause", state->pause);
    if (state->defers_all)
        wile__tags_word(&w->xml, "wile:defer", "*");
    wile__write_events(w, "wile:defer", state->deferred);
    wile__tags_text(&w->xml, "wile:allow", state->allow);
    if (index == 0)
        write_data(w);
    write_block(w, "onentry", state->entry);
    write_block(w, "wile:update", state->update);
    write_block(w, "onexit", state->exit);
    if (wile__is_history_kind(state->kind)) {
        write_history_default(w, state);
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

static void write_state(wile__writer *w, int index)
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

static void write_chart(wile__writer *w)
{
    static const char *const limits[] = {WILE_LIMIT_ATTRIBUTES};
    const wile_chart_info *info = wile_view_chart(w->chart);
    w->xml.place = wile_view_state(w->chart, 0)->place;
    wile__text_add(&w->xml.out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    wile__tags_open(&w->xml, "scxml");
    wile__tags_text(&w->xml, "xmlns", WILE_SCXML_NAMESPACE);
    wile__tags_text(&w->xml, "xmlns:wile", WILE_NAMESPACE);
    wile__tags_text(&w->xml, "xmlns:was", w->has_notes ? WILE_NOTES_NAMESPACE : NULL);
    wile__tags_text(&w->xml, "version", "1.0");
    wile__tags_text(&w->xml, "datamodel", "ecmascript");
    const char *name = wile__ids_for_chart(&w->arena, info->name);
    wile__tags_text(&w->xml, "name", name);
    if (name && name != info->name)
        wile__write_note(w, name, info->name);
    for (size_t i = 0; i < WILE_COUNT(limits); i++) {
        if (info->limits[i])
            wile__tags_number(&w->xml, limits[i], info->limits[i]);
    }
    write_contents(w, 0);
    wile__tags_close(&w->xml, "scxml");
}

static bool gather_names(wile__writer *w)
{
    w->names.in_document_order = true;
    for (int i = 0; i < wile_view_chart(w->chart)->state_count && !w->arena.failed; i++) {
        const wile_state_info *state = wile_view_state(w->chart, i);
        wile__named named = {.name = state->name, .parent = state->parent};
        wile__names_add(&w->names, &w->arena, named, state->alias);
    }
    return !w->arena.failed;
}

static void rehearse_and_write(wile__writer *w)
{
    w->is_rehearsal = true;
    write_chart(w);
    if (w->arena.failed || w->xml.out.failed || w->xml.reporter.errors)
        return;
    w->is_rehearsal = false;
    w->sends_written = 0;
    wile__text_clear(&w->xml.out);
    write_chart(w);
}

/* Leaves the file's bytes in w->xml.out, which the caller frees. */
static wile_status compose(wile__writer *w, const wile_chart *chart,
                           const wile_scxml_write_options *options, wile_report *report)
{
    *w = (wile__writer){.chart = chart,
                        .xml = {.reporter = wile__reporter_make(report, NULL, NULL)}};
    if (options)
        w->arena.allocator = options->allocator;
    w->xml.out.allocator = &w->arena.allocator;
    if (!chart)
        return wile__fail(report, WILE_ERROR_MISUSE, "error: cannot write a chart that is NULL");
    if (!wile_view_chart(chart)->runnable)
        return wile__fail(
            report, WILE_ERROR_INVALID,
            "error: cannot write a chart that only draws: what cannot run would be lost");
    if (wile__ids_assign(&w->ids, &w->arena, chart) && gather_names(w))
        rehearse_and_write(w);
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
    wile__writer w;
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
    wile__writer w;
    wile_status status = compose(&w, chart, options, report);
    if (status == WILE_OK)
        status = wile__file_write(path, w.xml.out.bytes, w.xml.out.length, report);
    wile__text_free(&w.xml.out);
    return status;
}
