/* The data is streamed as JSON text, since a night's play is millions of numbers: too many for a
 * tree of values. model.js describes it. */
#include "page.h"

#include "base/number.h"
#include "base/report.h"
#include "chart/kinds.h"
#include "record/record_reader.h"

#include <inttypes.h>
#include <math.h>
#include <wile/viz.h>

/* The page before and after its data, from embed.cmake. */
extern const unsigned char wile__page_head[], wile__page_tail[];

typedef struct page_data {
    wile__recording recording;
    wile__text *entries; /* for each agent */
    int capacity;
    wile__text texts;
    int text_count;
    const wile_event_info *event; /* of the step in hand */
} page_data;

/* No `<` is left, so no text can end the script element that holds the data. */
static void add_string(wile__text *out, const char *string)
{
    wile__text_add(out, string ? "\"" : "null");
    for (const char *at = string; at && *at;) {
        size_t length = wile__utf8_length(at);
        if (length > 1 || (length && *at >= ' ' && !strchr("\"\\<", *at)))
            wile__text_append(out, at, length);
        else
            wile__text_printf(out, "\\u%04x", length ? (unsigned)*at : 0xFFFDU);
        at += length ? length : 1;
    }
    wile__text_add(out, string ? "\"" : "");
}

static void add_member(wile__text *out, const char *name, const char *string)
{
    wile__text_printf(out, ",\"%s\":", name);
    add_string(out, string);
}

static void add_value(wile__text *out, double value, wile_type type)
{
    wile__text_add(out, ",");
    if (isfinite(value))
        wile__text_value(out, value, type == WILE_TYPE_FLOAT ? type : WILE_TYPE_DOUBLE);
    else
        add_string(out, isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity");
}

static void add_text(page_data *data, wile__text *out, const wile__recorded *entry)
{
    char buffer[1024];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_append(&text, entry->text, entry->length);
    wile__text_add(&data->texts, data->text_count ? "," : "");
    add_string(&data->texts, buffer);
    wile__text_printf(out, ",%d", data->text_count++);
}

static bool add_entry(void *user, const wile__recorded *entry)
{
    page_data *data = user;
    wile__text *all = wile__arena_grow(&data->recording.arena, data->entries, entry->agent,
                                       &data->capacity, sizeof *all);
    if (!all)
        return false;
    data->entries = all;
    wile__text *out = &all[entry->agent];
    out->allocator = data->texts.allocator;
    wile__entry_kind kind = entry->kind;
    wile__text_printf(out, "%s%d,%d", out->length ? "," : "", kind, entry->index);
    if (kind == WILE_ENTRY_EVENT)
        data->event = wile_view_event(entry->chart, entry->index);
    if (kind == WILE_ENTRY_VERDICT)
        wile__text_printf(out, ",%d", entry->reason);
    if (kind == WILE_ENTRY_STEP || kind == WILE_ENTRY_EVENT || kind == WILE_ENTRY_VERDICT ||
        kind == WILE_ENTRY_ANSWER)
        wile__text_printf(out, ",%" PRId64, entry->detail);
    if (kind == WILE_ENTRY_BRANCH) {
        wile__text_printf(out, ",%d,%" PRId64, entry->reason, entry->detail);
        add_value(out, entry->value, WILE_TYPE_DOUBLE);
        add_value(out, entry->chance, WILE_TYPE_DOUBLE);
    }
    if (kind == WILE_ENTRY_ANSWER)
        add_value(out, entry->value, WILE_TYPE_DOUBLE);
    if (kind == WILE_ENTRY_VALUE)
        add_value(out, entry->value, wile_view_variable(entry->chart, entry->index)->type);
    if (kind == WILE_ENTRY_PAYLOAD)
        add_value(out, entry->value, data->event->members[entry->index].type);
    if (kind == WILE_ENTRY_LOG || kind == WILE_ENTRY_ERROR)
        add_text(data, out, entry);
    return !out->failed && !data->texts.failed;
}

static void add_indices(wile__text *out, const char *name, wile_list list)
{
    wile__text_printf(out, ",\"%s\":[", name);
    for (int i = 0; i < list.count; i++)
        wile__text_printf(out, "%s%d", i ? "," : "", list.items[i]);
    wile__text_add(out, "]");
}

typedef void item_fn(wile__text *out, const wile_chart *chart, int index);

static void add_state(wile__text *out, const wile_chart *chart, int index)
{
    const wile_state_info *state = wile_view_state(chart, index);
    wile__text_printf(out, "{\"parent\":%d,\"history\":%s", state->parent,
                      wile__is_history_kind(state->kind) ? "true" : "false");
    add_member(out, "name", state->name);
    add_member(out, "label", state->label);
    wile__text_add(out, "}");
}

static void add_transition(wile__text *out, const wile_chart *chart, int index)
{
    const wile_transition_info *transition = wile_view_transition(chart, index);
    wile__text_printf(out, "{\"source\":%d,\"priority\":%d,\"trigger\":\"%s\"", transition->source,
                      transition->priority,
                      transition->wildcard    ? "any event"
                      : transition->eventless ? "always"
                      : transition->polled    ? "a tick"
                                              : "");
    add_indices(out, "targets", transition->targets);
    add_indices(out, "events", transition->events);
    add_member(out, "guard", transition->guard);
    add_member(out, "weight", transition->weight);
    wile__text_add(out, "}");
}

static void add_action(wile__text *out, const wile_chart *chart, int index)
{
    add_string(out, wile_view_action(chart, index)->name);
}

static void add_named(wile__text *out, const char *name, wile_type type)
{
    wile__text_printf(out, "{\"bool\":%s", type == WILE_TYPE_BOOL ? "true" : "false");
    add_member(out, "name", name);
    wile__text_add(out, "}");
}

static void add_event(wile__text *out, const wile_chart *chart, int index)
{
    const wile_event_info *event = wile_view_event(chart, index);
    wile__text_add(out, "{\"members\":[");
    for (int i = 0; i < event->member_count; i++) {
        wile__text_add(out, i ? "," : "");
        add_named(out, event->members[i].name, event->members[i].type);
    }
    wile__text_add(out, "]");
    add_member(out, "name", event->name);
    wile__text_add(out, "}");
}

static void add_variable(wile__text *out, const wile_chart *chart, int index)
{
    const wile_variable_info *variable = wile_view_variable(chart, index);
    add_named(out, variable->name, variable->type);
}

static void add_predicate(wile__text *out, const wile_chart *chart, int index)
{
    add_string(out, wile_view_predicate(chart, index));
}

static void add_items(wile__text *out, const char *name, const wile_chart *chart, int count,
                      item_fn *add_item)
{
    wile__text_printf(out, ",\"%s\":[", name);
    for (int i = 0; i < count; i++) {
        wile__text_add(out, i ? "," : "");
        add_item(out, chart, i);
    }
    wile__text_add(out, "]");
}

static wile_status add_chart(wile__text *out, const wile_chart *chart,
                             wile_diagnostic_fn *on_diagnostic, wile_report *report)
{
    const wile_chart_info *info = wile_view_chart(chart);
    wile__text svg = {.allocator = out->allocator};
    /* The trace shows the actions, and without them the picture is much smaller. */
    wile_viz_options options = {
        .format = WILE_VIZ_SVG, .dark = true, .hide_actions = true, .on_diagnostic = on_diagnostic};
    wile_status status = wile_viz_write(chart, &options, wile__text_write, &svg, report);
    out->failed |= svg.failed;
    wile__text_add(out, "{\"svg\":");
    add_string(out, wile__text_string(&svg));
    wile__text_free(&svg);
    add_member(out, "name", info->name);
    add_items(out, "states", chart, info->state_count, add_state);
    add_items(out, "transitions", chart, info->transition_count, add_transition);
    add_items(out, "actions", chart, info->action_count, add_action);
    add_items(out, "events", chart, info->event_count, add_event);
    add_items(out, "variables", chart, info->variable_count, add_variable);
    add_items(out, "predicates", chart, info->predicate_count, add_predicate);
    wile__text_add(out, "}");
    return status;
}

static void add_agents(wile__text *out, page_data *data)
{
    wile__text_add(out, ",\"agents\":[");
    for (int i = 0; i < data->recording.agent_count; i++) {
        wile__text_add(out, i ? ",{\"entries\":[" : "{\"entries\":[");
        wile__text_append(out, data->entries[i].bytes, data->entries[i].length);
        wile__text_add(out, "]");
        add_member(out, "name", data->recording.names[i]);
        wile__text_add(out, "}");
    }
    wile__text_add(out, "],\"texts\":[");
    wile__text_add(out, wile__text_string(&data->texts));
    wile__text_add(out, "]");
}

static wile_status add_page(wile__text *page, page_data *data, const char *file, size_t size,
                            wile_diagnostic_fn *on_diagnostic, wile_report *report)
{
    const wile__recording *recording = &data->recording;
    const char *slash = strrchr(file, '/');
    wile__text_add(page, (const char *)wile__page_head);
    wile__text_printf(page, "{\"records\":%zu,\"lostBytes\":%zu", recording->record_count,
                      size - recording->whole_size);
    wile__text_printf(page, ",\"version\":%d", recording->version);
    add_member(page, "file", slash ? slash + 1 : file);
    wile__text_add(page, ",\"charts\":[");
    for (int i = 0; i < recording->chart_count && !page->failed; i++) {
        wile_report drawing;
        wile__text_add(page, i ? "," : "");
        if (add_chart(page, recording->charts[i], on_diagnostic, &drawing) < 0 && !page->failed)
            return wile__fail(report, drawing.status, "%s", drawing.text);
    }
    wile__text_add(page, "]");
    add_agents(page, data);
    wile__text_add(page, "}");
    wile__text_add(page, (const char *)wile__page_tail);
    return page->failed ? wile__fail(report, WILE_ERROR_MEMORY, "%s: error: out of memory", file)
                        : WILE_OK;
}

wile_status wile__page_make(wile__text *page, const char *file, const void *bytes, size_t size,
                            wile_diagnostic_fn *on_diagnostic, wile_report *report)
{
    page_data data = {.texts.allocator = page->allocator};
    if (page->allocator)
        data.recording.arena.allocator = *page->allocator;
    wile_status status =
        wile__recording_read(&data.recording, file, bytes, size, add_entry, &data, report);
    if (status == WILE_OK)
        status = add_page(page, &data, file, size, on_diagnostic, report);
    for (int i = 0; i < data.capacity; i++)
        wile__text_free(&data.entries[i]);
    wile__text_free(&data.texts);
    wile__recording_free(&data.recording);
    return status;
}
