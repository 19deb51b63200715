#include "engine/brain.h"

#include "base/number.h"

#include <assert.h>

int wile__next_active(const wile_chart *chart, const unsigned char *brain, int state, bool descend)
{
    const wile__state *from = &chart->states[state];
    int leaf = wile__deepest(chart, brain, from->slot);
    if (descend && leaf != state)
        return wile__child_toward(chart, state, leaf);
    /* In a later slot, the next state is the one whose parent is an ancestor of this state. */
    for (int slot = from->slot + from->width; slot < chart->layout.slots; slot++) {
        int next = wile__deepest(chart, brain, slot);
        while (next && !wile__within(chart, state, chart->states[next].info.parent))
            next = chart->states[next].info.parent;
        if (next)
            return next;
    }
    return -1;
}

int wile__frozen_by(const wile_chart *chart, const unsigned char *brain, int state)
{
    int outermost = 0;
    for (; chart->has_freeze && state > 0; state = chart->states[state].info.parent)
        if (wile__freezes(&chart->states[state], brain))
            outermost = state;
    return outermost;
}

int wile__next_unfrozen(const wile_chart *chart, const unsigned char *brain, int state)
{
    state = wile__next_active(chart, brain, state, true);
    while (state >= 0 && wile__freezes(&chart->states[state], brain))
        state = wile__next_active(chart, brain, state, false);
    return state;
}

unsigned char *wile__waiting_insert(const wile__waiting_list *list, unsigned char *brain, int index)
{
    int count = wile__waiting_count(list, brain);
    if (count >= list->capacity)
        return NULL;
    unsigned char *entry = brain + wile__waiting_entry(list, index);
    memmove(entry + list->entry_size, entry, (size_t)(count - index) * list->entry_size);
    wile__put16(brain + list->offset, count + 1);
    return memset(entry, 0, list->entry_size);
}

void wile__waiting_remove(const wile__waiting_list *list, unsigned char *brain, int index)
{
    int last = wile__waiting_count(list, brain) - 1;
    assert(index >= 0 && index <= last);
    unsigned char *entry = brain + wile__waiting_entry(list, index);
    memmove(entry, entry + list->entry_size, (size_t)(last - index) * list->entry_size);
    memset(brain + wile__waiting_entry(list, last), 0, list->entry_size);
    wile__put16(brain + list->offset, last);
}

bool wile__brain_fits(const wile_chart *chart, const unsigned char *brain)
{
    const wile__layout *layout = &chart->layout;
    for (int slot = 0; slot < layout->slots; slot++) {
        int leaf = wile__slot(brain, slot);
        if (!leaf || (!slot && leaf == WILE_STOPPED))
            continue;
        if (leaf >= chart->info.state_count || chart->states[leaf].slot != slot ||
            !wile__is_leaf(&chart->states[leaf]))
            return false;
    }
    return wile__waiting_count(&layout->kept, brain) <= layout->kept.capacity &&
           wile__waiting_count(&layout->delayed, brain) <= layout->delayed.capacity;
}

uint64_t wile__draw(const wile_chart *chart, unsigned char *brain)
{
    uint64_t value = 0;
    memcpy(&value, brain + chart->layout.generator, sizeof value);
    value += 0x9E3779B97F4A7C15U;
    memcpy(brain + chart->layout.generator, &value, sizeof value);
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

double wile__variable_get(const wile_chart *chart, const void *agent, const unsigned char *brain,
                          int variable)
{
    const wile__variable *place = &chart->variables[variable];
    assert(place->storage == WILE_IN_AGENT || place->storage == WILE_IN_BRAIN);
    return place->storage == WILE_IN_AGENT
               ? wile__value_load(place->info.type, (const unsigned char *)agent + place->offset)
               : wile__value_load(WILE_TYPE_DOUBLE, brain + place->offset);
}

void wile__variable_set(const wile_chart *chart, void *agent, unsigned char *brain, int variable,
                        double value)
{
    const wile__variable *place = &chart->variables[variable];
    assert(place->storage == WILE_IN_AGENT || place->storage == WILE_IN_BRAIN);
    if (place->storage == WILE_IN_AGENT)
        wile__value_store(place->info.type, (unsigned char *)agent + place->offset, value);
    else
        wile__value_store(WILE_TYPE_DOUBLE, brain + place->offset,
                          wile__value_round(place->info.type, value));
}
