/* The public questions about a finished chart. */
#include "chart/packed_rows.h"

#include <string.h>

const wile_chart_info *wile_view_chart(const wile_chart *chart)
{
    return chart ? &chart->info : NULL;
}

const wile_state_info *wile_view_state(const wile_chart *chart, int index)
{
    return chart && index >= 0 && index < chart->info.state_count ? &chart->states[index].info
                                                                  : NULL;
}

const wile_transition_info *wile_view_transition(const wile_chart *chart, int index)
{
    return chart && index >= 0 && index < chart->info.transition_count
               ? &chart->transitions[index].info
               : NULL;
}

const wile_action_info *wile_view_action(const wile_chart *chart, int index)
{
    return chart && index >= 0 && index < chart->info.action_count ? &chart->actions[index].info
                                                                   : NULL;
}

const wile_event_info *wile_view_event(const wile_chart *chart, int index)
{
    return chart && index >= 0 && index < chart->info.event_count ? &chart->events[index].info
                                                                  : NULL;
}

const wile_variable_info *wile_view_variable(const wile_chart *chart, int index)
{
    return chart && index >= 0 && index < chart->info.variable_count ? &chart->variables[index].info
                                                                     : NULL;
}

const wile_constant_info *wile_view_constant(const wile_chart *chart, int index)
{
    return chart && index >= 0 && index < chart->info.constant_count ? &chart->constants[index].info
                                                                     : NULL;
}

const wile_mount_info *wile_view_mount(const wile_chart *chart, int index)
{
    return chart && index >= 0 && index < chart->info.mount_count ? &chart->mounts[index] : NULL;
}

const wile_property_info *wile_view_property(const wile_chart *chart, int index)
{
    return chart && index >= 0 && index < chart->info.property_count
               ? &chart->properties[index].info
               : NULL;
}

const wile_range_info *wile_view_range(const wile_chart *chart, int index)
{
    return chart && index >= 0 && index < chart->info.range_count ? &chart->ranges[index] : NULL;
}

/* Counts every row, and stores those that fit. */
typedef struct outline_copy {
    const wile_chart *chart;
    wile_row *rows;
    size_t count, capacity;
} outline_copy;

/* Leaves a writer one way to read each thing: events by name, and arguments as a number or as text.
 */
static wile_row plainly_spelt(const wile_chart *chart, wile_row row)
{
    if (row.kind == WILE_ROW_CALL || row.kind == WILE_ROW_IF) {
        row.detail = wile__arguments_of(chart, &row);
        row.a = row.a && !row.detail;
        row.number = row.a ? row.number : 0;
    } else if (wile__row_has(row.kind, WILE_ROW_NAMES_EVENT) && !row.text) {
        const wile_event_info *event = wile_view_event(chart, wile_find_event(chart, (int)row.a));
        row.text = event ? event->name : row.a == WILE_EVENT_TICK ? "wile.tick" : NULL;
    }
    return row;
}

static void copy_row(void *user, const wile_row *row)
{
    outline_copy *copy = user;
    if (row->kind == WILE_ROW_DELAY && !row->text)
        return;
    if (copy->count < copy->capacity)
        copy->rows[copy->count] = plainly_spelt(copy->chart, *row);
    copy->count++;
}

size_t wile_view_outline(const wile_chart *chart, wile_row *rows, size_t capacity)
{
    outline_copy copy = {chart, rows, 0, rows ? capacity : 0};
    if (chart)
        wile__walk_rows(chart, false, copy_row, &copy);
    return copy.count;
}

const char *wile_view_predicate(const wile_chart *chart, int index)
{
    return chart && index >= 0 && index < chart->predicates.count ? chart->predicates.items[index]
                                                                  : NULL;
}

int wile_find_state(const wile_chart *chart, const char *name, wile_report *report)
{
    if (!chart || !name) {
        wile__fail(report, WILE_ERROR_MISUSE, "error: the chart or the state's name is NULL");
        return -1;
    }
    wile__text problem =
        wile__text_fixed(report ? report->text : NULL, report ? sizeof report->text : 0);
    int state = wile__names_resolve(&chart->names, 0, name, report ? &problem : NULL);
    if (report)
        report->status = state < 0 ? WILE_ERROR_MISUSE : WILE_OK;
    return state < 0 ? -1 : state;
}

int wile_find_variable(const wile_chart *chart, const char *name)
{
    if (!chart || !name)
        return -1;
    int variable = wile__map_get(&chart->variable_names, WILE_BY_NAME, name, strlen(name));
    if (variable < 0)
        variable = wile__map_get(&chart->variable_names, WILE_BY_OWN_NAME, name, strlen(name));
    return variable < chart->info.variable_count ? variable : -1;
}

int wile_find_event(const wile_chart *chart, int id)
{
    if (!chart)
        return -1;
    if (id >= WILE_EVENT_RESERVED) {
        const wile_event_info *event = wile_view_event(chart, id - WILE_EVENT_RESERVED);
        return event && event->id == id ? id - WILE_EVENT_RESERVED : -1;
    }
    for (int low = 0, high = chart->declared_events; low < high;) {
        int middle = low + (high - low) / 2;
        int found = chart->events[chart->events_by_id[middle]].info.id;
        if (found == id)
            return chart->events_by_id[middle];
        if (found < id)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

int wile_event_id(const wile_chart *chart, const char *name)
{
    if (!chart || !name)
        return WILE_EVENT_UNNAMED;
    int event = wile__map_get(&chart->event_names, 0, name, strlen(name));
    event = event >= 0 ? event : wile__event_prefix(chart, name);
    return event >= 0 ? chart->events[event].info.id : WILE_EVENT_UNNAMED;
}
