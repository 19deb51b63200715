/* Finds what a snapshot names in the copies that a chart has: those of parts, and those that
 * resumable states keep of their cells. */
#include "engine/stay.h"
#include "snapshot/snapshot_format.h"

int wile__cell_in_keeper(const wile_chart *chart, int keeper, int offset)
{
    for (int kind = 0; keeper && kind < WILE_CELL_KINDS; kind++) {
        const wile__cells *cells = &chart->cells[keeper][kind];
        if (offset >= cells->offset && offset < cells->offset + 8 * cells->all) {
            assert(cells->kept >= 0);
            return wile__kept_offset(chart, keeper, (wile__cell_kind)kind, offset);
        }
    }
    assert(!keeper);
    return offset;
}

static uint32_t copies_checksum(const wile_chart *chart, int state)
{
    wile__speller out = {.chart = chart};
    for (int i = 0; i < chart->info.mount_count; i++)
        if (chart->mounts[i].state == state)
            wile__spell_mount(&out, &chart->mounts[i]);
    return out.checksum;
}

static bool is_of_a_later_copy(const wile_chart *chart, int state, const char *name)
{
    return strchr(name, '#') && wile__split_private(chart, name).state == state;
}

uint32_t wile__private_doubt(const wile_chart *chart, int state)
{
    bool any = false;
    for (int i = 0; i < chart->info.event_count; i++)
        any |= is_of_a_later_copy(chart, state, chart->events[i].info.name);
    for (int i = 0; i < chart->send_ids.count; i++)
        any |= is_of_a_later_copy(chart, state, chart->send_ids.items[i]);
    return any ? copies_checksum(chart, state) : 0;
}

uint32_t wile__variable_doubt(const wile_chart *chart, int variable)
{
    const wile_variable_info *info = &chart->variables[variable].info;
    wile_span span = chart->states[info->state].variables;
    for (int i = span.first; i < span.first + span.count; i++)
        if (i != variable && strcmp(chart->variables[i].info.own_name, info->own_name) == 0)
            return copies_checksum(chart, info->state);
    return 0;
}
