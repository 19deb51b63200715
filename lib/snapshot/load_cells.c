/* Restores variables and `elapsed`, and finds the place for any cell that belongs to a state.
 *
 * States that are never active together share their cells, so a value is restored only if its
 * state goes on. Every cell starts out unset. Those that no record fills get their first values
 * when the engine passes through their state: in this load, or for a keeper's copy, at `resume`. */
#include "engine/stay.h"
#include "engine/timers.h"
#include "snapshot/load.h"

#include <math.h>

static void fill_cells(wile__load *load, size_t offset, int count, int64_t value)
{
    for (int i = 0; i < count; i++)
        wile__put64(load->step->brain + offset + 8 * (size_t)i, value);
}

void wile__unset_cells(wile__load *load)
{
    const wile_chart *chart = load->chart;
    const wile__layout *layout = &chart->layout;
    fill_cells(load, layout->timers, layout->plain_timers + layout->every_timers, WILE_TIMER_UNSET);
    for (int i = 0; i < chart->info.variable_count; i++)
        if (chart->variables[i].info.state >= 0)
            fill_cells(load, chart->variables[i].offset, 1, WILE_VARIABLE_UNSET);
    for (int state = 0; chart->cells && state < chart->info.state_count; state++) {
        for (int kind = 0; kind < WILE_CELL_KINDS; kind++) {
            const wile__cells *cells = &chart->cells[state][kind];
            if (cells->kept >= 0)
                fill_cells(load, (size_t)cells->kept, cells->all,
                           kind == WILE_CELL_VARIABLE ? WILE_VARIABLE_UNSET : WILE_TIMER_UNSET);
        }
    }
}

void wile__zero_unset_timers(wile__load *load)
{
    const wile__layout *layout = &load->chart->layout;
    for (int i = 0; i < layout->plain_timers + layout->every_timers; i++) {
        unsigned char *cell = load->step->brain + layout->timers + 8 * (size_t)i;
        if (wile__get64(cell) == WILE_TIMER_UNSET)
            wile__put64(cell, 0);
    }
}

/* ---- Where a cell goes ---- */

void wile__begin_keeper(wile__load *load, const wile__saved *record)
{
    bool keeps = record->state > 0 && load->chart->states[record->state].is_resumable;
    load->keeper = keeps ? record->state : -1;
    load->keeper_name = record->name;
    load->has_noted_keeper = false;
}

static bool goes_on(const wile__load *load, int state)
{
    if (state < 0 || load->keeper < 0)
        return false;
    if (!load->keeper)
        return wile__state_set_has(load->survivors.resumed, state);
    return !wile__is_history(&load->chart->states[state]) &&
           wile__is_remembered(load->chart, load->step->brain, load->keeper, state);
}

bool wile__takes_cells(wile__load *load, const wile__saved *record)
{
    if (goes_on(load, record->state))
        return true;
    /* An active state that has ended has a line of its own. */
    if (load->keeper > 0)
        wile__note_change(
            load->changes,
            "a timer or variable of %s was dropped: resuming %s no longer leads there",
            record->name, load->keeper_name);
    else if (load->keeper < 0 && !load->has_noted_keeper)
        wile__note_change(load->changes,
                          "the timers and variables that %s kept were dropped: nothing resumes it",
                          load->keeper_name);
    load->has_noted_keeper = true;
    return false;
}

unsigned char *wile__loaded_cell(const wile__load *load, int offset)
{
    return load->step->brain + wile__cell_in_keeper(load->chart, load->keeper, offset);
}

/* ---- Variables ---- */

/* A value of an enum keeps its name, even if that now stands for another number. */
static double saved_value(wile__load *load, const wile__saved *record,
                          const wile_variable_info *info)
{
    const wile_chart *chart = load->chart;
    double value = wile__value_load(WILE_TYPE_DOUBLE, &record->value);
    if (!record->value_name || !info->enumeration)
        return value;
    const wile_constant_info *constant =
        wile_view_constant(chart, wile__find_constant(chart, record->value_name));
    if (constant && constant->enumeration && strcmp(constant->enumeration, info->enumeration) == 0)
        return constant->value.number;
    wile__note_change(load->changes, "the variable %s keeps its number, but %s is no longer in %s",
                      info->name, record->value_name, info->enumeration);
    return value;
}

static void store_variable(wile__load *load, const wile__saved *record,
                           const wile__variable *variable, unsigned char *cell)
{
    const wile_variable_info *info = &variable->info;
    double value = saved_value(load, record, info);
    double stored = wile__value_round(info->type, value);
    wile__value_store(WILE_TYPE_DOUBLE, cell, stored);
    if (stored != value && !(isnan(stored) && isnan(value)))
        wile__note_change(load->changes,
                          "the variable %s was clamped or rounded to fit its type, %s", info->name,
                          wile__type_name(info->type));
    if (load->records.version >= 2 && record->first_value != wile__first_value_checksum(variable))
        wile__note_change(
            load->changes,
            "the variable %s keeps its saved value; its edited first value applies %s", info->name,
            info->state < 0 ? "only to agents that start from now on"
                            : "when its state is next entered");
}

void wile__restore_variable(wile__load *load, const wile__saved *record)
{
    const wile_chart *chart = load->chart;
    int index = wile_find_variable(chart, record->variable);
    const wile__variable *variable = index < 0 ? NULL : &chart->variables[index];
    if (!variable)
        wile__note_change(load->changes, "the variable %s no longer exists", record->variable);
    else if (variable->info.state >= 0)
        wile__note_change(load->changes,
                          "the variable %s now belongs to a state, and starts afresh",
                          record->variable);
    else if (variable->storage != WILE_IN_BRAIN)
        wile__note_change(load->changes, "the variable %s is now a field, which the game sets",
                          record->variable);
    else
        store_variable(load, record, variable, load->step->brain + variable->offset);
}

static int find_state_variable(const wile_chart *chart, const wile__saved *record)
{
    wile_span span = chart->states[record->state].variables;
    uint32_t namesakes = 0;
    for (int i = span.first; i < span.first + span.count; i++)
        if (strcmp(chart->variables[i].info.own_name, record->variable) == 0 &&
            namesakes++ == record->ordinal)
            return i;
    return -1;
}

void wile__restore_state_variable(wile__load *load, const wile__saved *record)
{
    if (!wile__takes_cells(load, record))
        return;
    int index = find_state_variable(load->chart, record);
    if (index < 0) {
        wile__note_change(load->changes, "the variable %s of %s no longer exists", record->variable,
                          wile__saved_state_name(record));
        return;
    }
    const wile__variable *variable = &load->chart->variables[index];
    store_variable(load, record, variable, wile__loaded_cell(load, (int)variable->offset));
    if (record->doubt != wile__variable_doubt(load->chart, index))
        wile__note_change(load->changes,
                          "the variable %s of %s could belong to more than one copy of a part; "
                          "they were paired in order",
                          record->variable, wile__saved_state_name(record));
}

/* ---- Elapsed ---- */

void wile__restore_elapsed(wile__load *load, const wile__saved *record)
{
    if (!wile__takes_cells(load, record))
        return;
    int cell = load->chart->states[record->state].elapsed;
    if (cell >= 0)
        wile__put64(wile__loaded_cell(load, cell), -record->value);
    else
        wile__note_change(load->changes, "the elapsed time of %s was dropped: nothing reads it",
                          wile__saved_state_name(record));
}

static void start_elapsed_within(wile__load *load, int keeper)
{
    const wile_chart *chart = load->chart;
    load->keeper = keeper;
    for (int index = keeper; index < chart->states[keeper].info.end; index++) {
        const wile__state *state = &chart->states[index];
        if (state->elapsed < 0 || !goes_on(load, index) ||
            wile__get64(wile__loaded_cell(load, state->elapsed)) != WILE_TIMER_UNSET)
            continue;
        wile__put64(wile__loaded_cell(load, state->elapsed), 0);
        wile__note_change(load->changes,
                          "the elapsed time of %s was not saved, so it counts from 0",
                          index ? state->info.label : "the chart");
    }
}

void wile__start_new_elapsed(wile__load *load)
{
    for (int state = 1; state < load->chart->info.state_count; state++)
        if (load->chart->states[state].is_resumable)
            start_elapsed_within(load, state);
    if (!load->stopped)
        start_elapsed_within(load, 0);
    load->keeper = 0;
}
