/* The page is a fixed head, the recording as JSON, and a fixed tail. model.js describes the JSON.
 *
 * A night's play is millions of numbers, which is too many for one tree of Jansson's values. So
 * each agent's numbers are dumped a batch at a time without their brackets, and joined at the end.
 */
#include "page.h"
#include "page_json.h"

#include "base/number.h"
#include "base/report.h"
#include "host/file.h"
#include "record/record_reader.h"

#include <math.h>
#include <wile/viz.h>

/* The page before and after its data, from embed.cmake. */
extern const unsigned char wile__page_head[], wile__page_tail[];

enum { NUMBERS_IN_BATCH = 1024 };

typedef struct page_track {
    json_t *batch;      /* the latest numbers */
    wile__text entries; /* the earlier ones, dumped */
} page_track;

typedef struct page_data {
    wile__recording recording;
    const wile_allocator *allocator;
    page_track *tracks; /* by agent */
    int capacity;
    json_t *texts;
    wile__map text_indices;
    const wile_event_info *event; /* of the step in hand */
    wile__page_extent sent;       /* what to leave out */
    size_t entry_count;
} page_data;

/* A number that the page shows as its shortest text: 8.1 for a float, and not 8.100000381. It is a
 * string, which the page converts, if JSON lacks it or it has more digits than are dumped. */
static json_t *value_json(double value, wile_type type)
{
    if (!isfinite(value))
        return json_string(isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity");
    char digits[64];
    wile__text text = wile__text_fixed(digits, sizeof digits);
    wile__text_value(&text, value, type == WILE_TYPE_FLOAT ? type : WILE_TYPE_DOUBLE);
    if (text.length > WILE_PAGE_DIGITS)
        return json_string(digits);
    bool negative = digits[0] == '-';
    double size = 0;
    wile__number_scan(digits + negative, &size);
    return json_real(negative ? -size : size);
}

/* Takes over `item`, which may be NULL for want of memory. */
static bool push(json_t *array, json_t *item)
{
    return json_array_append_new(array, item) == 0;
}

/* Keeps the entry's text, and pushes its index. Arguments recur, so each text is kept once. */
static bool push_text(page_data *data, json_t *batch, const wile__recorded *entry)
{
    char buffer[1024];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_append(&text, entry->text, entry->length);
    wile__arena *arena = &data->recording.arena;
    int index = wile__map_get(&data->text_indices, 0, buffer, text.length);
    if (index >= 0)
        return push(batch, json_integer(index));
    const char *kept = wile__arena_string(arena, buffer, text.length);
    int *slot = kept ? wile__map_at(&data->text_indices, arena, 0, kept, text.length) : NULL;
    if (!slot)
        return false;
    *slot = (int)(data->sent.texts + json_array_size(data->texts));
    return push(batch, json_integer(*slot)) && push(data->texts, wile__page_string(buffer));
}

/* What follows an entry's kind and index. EXTRA in model.js counts these. */
static bool push_details(page_data *data, json_t *batch, const wile__recorded *entry)
{
    switch (entry->kind) {
    case WILE_ENTRY_EVENT:
    case WILE_ENTRY_STEP:
        return push(batch, json_integer(entry->detail));
    case WILE_ENTRY_PAYLOAD:
        return push(batch, value_json(entry->value, data->event->members[entry->index].type));
    case WILE_ENTRY_VALUE:
        return push(batch,
                    value_json(entry->value, wile_view_variable(entry->chart, entry->index)->type));
    case WILE_ENTRY_ANSWER:
        return push(batch, json_integer(entry->detail)) &&
               push(batch, value_json(entry->value, WILE_TYPE_DOUBLE));
    case WILE_ENTRY_VERDICT:
        return push(batch, json_integer(entry->reason)) && push(batch, json_integer(entry->detail));
    case WILE_ENTRY_BRANCH:
        return push(batch, json_integer(entry->reason)) &&
               push(batch, json_integer(entry->detail)) &&
               push(batch, value_json(entry->value, WILE_TYPE_DOUBLE)) &&
               push(batch, value_json(entry->chance, WILE_TYPE_DOUBLE));
    case WILE_ENTRY_WRITTEN_ANSWER:
        return push(batch, json_integer(entry->detail)) && push_text(data, batch, entry);
    case WILE_ENTRY_CALL:
    case WILE_ENTRY_BROKEN:
    case WILE_ENTRY_LOG:
    case WILE_ENTRY_ERROR:
        return push_text(data, batch, entry);
    default:
        return true;
    }
}

static bool dump_batch(page_track *track)
{
    if (track->entries.length && json_array_size(track->batch))
        wile__text_add(&track->entries, ",");
    wile__page_dump_contents(&track->entries, track->batch);
    json_array_clear(track->batch);
    return !track->entries.failed;
}

static bool add_entry(void *user, const wile__recorded *entry)
{
    page_data *data = user;
    page_track *tracks = wile__arena_grow(&data->recording.arena, data->tracks, entry->agent,
                                          &data->capacity, sizeof *tracks);
    if (!tracks)
        return false;
    data->tracks = tracks;
    page_track *track = &tracks[entry->agent];
    if (!track->batch)
        *track = (page_track){json_array(), {.allocator = data->allocator}};
    if (entry->kind == WILE_ENTRY_EVENT)
        data->event = wile_view_event(entry->chart, entry->index);
    if (data->entry_count++ < data->sent.entries)
        return true;
    return push(track->batch, json_integer(entry->kind)) &&
           push(track->batch, json_integer(entry->index)) &&
           push_details(data, track->batch, entry) &&
           (json_array_size(track->batch) < NUMBERS_IN_BATCH || dump_batch(track));
}

static wile_status add_chart(page_data *data, json_t *charts, const wile_chart *chart,
                             wile_diagnostic_fn *on_diagnostic, wile_report *report)
{
    wile__text svg = {.allocator = data->allocator};
    /* The trace shows the actions, and without them the picture is much smaller. */
    wile_viz_options options = {
        .format = WILE_VIZ_SVG, .dark = true, .hide_actions = true, .on_diagnostic = on_diagnostic};
    wile_report drawing;
    wile_status status = wile_viz_write(chart, &options, wile__text_write, &svg, &drawing);
    if (status < 0 && !svg.failed)
        wile__fail(report, status, "%s", drawing.text);
    else if (svg.failed || !push(charts, wile__page_chart(chart, wile__text_string(&svg))))
        status = WILE_ERROR_MEMORY;
    wile__text_free(&svg);
    return status;
}

static void add_agent(wile__text *page, page_track *track, const char *name)
{
    json_t *known = json_pack("{so}", "name", wile__page_string(name));
    page->failed |= !dump_batch(track);
    wile__text_add(page, "{");
    wile__page_dump_contents(page, known);
    wile__text_add(page, ",\"entries\":[");
    wile__text_append(page, track->entries.bytes, track->entries.length);
    wile__text_add(page, "]}");
    json_decref(known);
}

static wile_status add_data(wile__text *page, page_data *data, json_t *charts, const char *file,
                            size_t size)
{
    const wile__recording *recording = &data->recording;
    json_t *summary = json_pack(
        "{so si sI sI sO sO}", "file", wile__page_string(wile__last_part(file)), "version",
        recording->version, "records", (json_int_t)recording->record_count, "lostBytes",
        (json_int_t)(size - recording->whole_size), "charts", charts, "texts", data->texts);
    wile__text_add(page, "{");
    wile__page_dump_contents(page, summary);
    json_decref(summary);
    wile__text_add(page, ",\"agents\":[");
    for (int i = 0; i < recording->agent_count; i++) {
        wile__text_add(page, i ? "," : "");
        add_agent(page, &data->tracks[i], recording->names[i]);
    }
    wile__text_add(page, "]}");
    return page->failed ? WILE_ERROR_MEMORY : WILE_OK;
}

static wile_status make_data(wile__text *page, const char *file, const void *bytes, size_t size,
                             wile__page_extent *sent, wile_diagnostic_fn *on_diagnostic,
                             wile_report *report)
{
    page_data data = {.allocator = page->allocator, .texts = json_array(), .sent = *sent};
    json_t *charts = json_array();
    if (page->allocator)
        data.recording.arena.allocator = *page->allocator;
    wile_status status =
        wile__recording_read(&data.recording, file, bytes, size, add_entry, &data, report);
    for (size_t i = sent->charts; i < (size_t)data.recording.chart_count && status == WILE_OK; i++)
        status = add_chart(&data, charts, data.recording.charts[i], on_diagnostic, report);
    if (status == WILE_OK)
        status = add_data(page, &data, charts, file, size);
    *sent = (wile__page_extent){(size_t)data.recording.chart_count,
                                sent->texts + json_array_size(data.texts), data.entry_count};
    if (status == WILE_ERROR_MEMORY)
        wile__fail(report, status, "%s: error: out of memory", file);
    for (int i = 0; i < data.capacity; i++) {
        json_decref(data.tracks[i].batch);
        wile__text_free(&data.tracks[i].entries);
    }
    json_decref(charts);
    json_decref(data.texts);
    wile__recording_free(&data.recording);
    return status;
}

wile_status wile__page_data(wile__text *json, const char *file, const void *bytes, size_t size,
                            wile__page_extent *sent, wile_report *report)
{
    return make_data(json, file, bytes, size, sent, NULL, report);
}

wile_status wile__page_make(wile__text *page, const char *file, const void *bytes, size_t size,
                            wile_diagnostic_fn *on_diagnostic, wile_report *report)
{
    wile__text_add(page, (const char *)wile__page_head);
    wile_status status =
        make_data(page, file, bytes, size, &(wile__page_extent){0}, on_diagnostic, report);
    wile__text_add(page, (const char *)wile__page_tail);
    if (status == WILE_OK && page->failed)
        return wile__fail(report, WILE_ERROR_MEMORY, "%s: error: out of memory", file);
    return status;
}

void wile__page_make_live(wile__text *page, const char *source)
{
    wile__text_add(page, (const char *)wile__page_head);
    wile__text_printf(page, "{\"live\":\"%s\"}", source);
    wile__text_add(page, (const char *)wile__page_tail);
}
