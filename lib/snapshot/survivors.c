#include "snapshot/survivors.h"

#include <assert.h>

wile__survivors wile__survivors_make(const wile_chart *chart, unsigned char *memory)
{
    size_t size = wile__state_set_size(chart);
    memset(memory, 0, wile__survivors_size(chart));
    wile__survivors survivors = {chart, memory, memory + size, memory + 2 * size,
                                 memory + 3 * size};
    wile__state_set_add(survivors.resumed, 0);
    wile__state_set_add(survivors.needed, 0);
    return survivors;
}

static bool stood_beside(const wile__saved *record, const char *name)
{
    uint32_t checksum = wile__checksum_name(0, name);
    wile__saved_reader finals = record->items;
    for (uint32_t i = 0; i < record->count; i++)
        if (wile__saved_next_checksum(&finals) == checksum)
            return true;
    return false;
}

/* A final state that is gone was renamed if its parent has exactly one final state that is new. */
static int find_renamed_final(const wile_chart *chart, const wile__saved *record)
{
    if (!(record->flags & WILE_SAVED_FINAL) || record->parent < 0)
        return -1;
    int found = -1;
    int end = chart->states[record->parent].info.end;
    for (int child = record->parent + 1; child < end; child = chart->states[child].info.end) {
        const wile_state_info *info = &chart->states[child].info;
        if (info->kind != WILE_KIND_FINAL || stood_beside(record, info->name))
            continue;
        if (found >= 0)
            return -1;
        found = child;
    }
    return found;
}

static bool can_resume(const wile__survivors *survivors, int state)
{
    const wile__state *states = survivors->chart->states;
    if (wile__state_set_has(survivors->resumed, state))
        return false;
    for (; !wile__state_set_has(survivors->needed, state); state = states[state].info.parent) {
        int parent = states[state].info.parent;
        if (states[parent].info.kind != WILE_KIND_PARALLEL &&
            wile__state_set_has(survivors->taken, parent))
            return false;
    }
    return true;
}

int wile__survivors_add(wile__survivors *survivors, const wile__saved *record)
{
    const wile_chart *chart = survivors->chart;
    assert(record->tag == WILE_SAVED_ACTIVE);
    int state = record->state >= 0 ? record->state : find_renamed_final(chart, record);
    if (state < 0 || !can_resume(survivors, state))
        return -1;
    wile__state_set_add(survivors->resumed, state);
    if (record->flags & WILE_SAVED_COMPLETE)
        wile__state_set_add(survivors->was_complete, state);
    for (int above = state; above > 0; above = chart->states[above].info.parent) {
        wile__state_set_add(survivors->needed, above);
        wile__state_set_add(survivors->taken, chart->states[above].info.parent);
    }
    return state;
}
