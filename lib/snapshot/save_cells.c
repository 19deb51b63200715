/* Saves timers, `elapsed` and variables. A resumable state keeps a copy of those that it had when
 * it was left, so the same code runs once for the active states and once for each such copy. */
#include "chart/value_names.h"
#include "engine/select.h"
#include "engine/stay.h"
#include "engine/timers.h"
#include "snapshot/saved_writer.h"

/* Whether the state's cells are among those being saved. */
static bool has_saved_cells(const snapshot_writer *writer, int state)
{
    if (!writer->keeper)
        return wile__active(writer->chart, writer->brain, state);
    return !wile__is_history(&writer->chart->states[state]) &&
           wile__is_remembered(writer->chart, writer->brain, writer->keeper, state);
}

static int64_t cell_to_save(const snapshot_writer *writer, int offset)
{
    return wile__get64(writer->brain + wile__cell_in_keeper(writer->chart, writer->keeper, offset));
}

/* ---- Timers ---- */

static bool timer_runs(const snapshot_writer *writer, const wile__transition *transition, int timer)
{
    int cell = transition->timers[timer];
    if (cell < 0)
        return false;
    /* A cooldown runs outside its state. Neither it nor a `held` is in a keeper's copy. */
    if (timer == WILE_TIMER_COOLDOWN)
        return !writer->keeper && cell_to_save(writer, cell) > 0;
    if (timer == WILE_TIMER_HELD && writer->keeper)
        return false;
    return has_saved_cells(writer, transition->info.source) &&
           cell_to_save(writer, cell) != WILE_TIMER_UNSET;
}

/* A bit for each of a transition's timers that runs. */
static unsigned running_timers(const snapshot_writer *writer, int index)
{
    unsigned mask = 0;
    for (int timer = 0; timer < WILE_TIMER_KINDS; timer++)
        if (timer_runs(writer, &writer->chart->transitions[index], timer))
            mask |= 1U << timer;
    return mask;
}

static bool was_taken_last(const snapshot_writer *writer, int index)
{
    int source = writer->chart->transitions[index].info.source;
    return !writer->keeper && wile__last_branch(writer->chart, writer->brain, source) == index;
}

static bool is_worth_saving(const snapshot_writer *writer, int index)
{
    return running_timers(writer, index) || was_taken_last(writer, index);
}

static void save_twin(snapshot_writer *writer, int index)
{
    const wile__transition *transition = &writer->chart->transitions[index];
    facet_set facets = wile__facet_checksums(writer->chart, index);
    unsigned present = wile__facets_differing(&facets, &(facet_set){{0}});
    save_number(writer, present, 2);
    for (int facet = 0; facet < FACET_COUNT; facet++)
        if (present & 1U << facet)
            save_number(writer, (uint64_t)facets.ids[facet], 4);
    unsigned running = running_timers(writer, index);
    unsigned flags = (transition->info.at_deadline ? WILE_SAVED_AT_DEADLINE : 0U) |
                     (was_taken_last(writer, index) ? WILE_SAVED_TAKEN_LAST : 0U);
    save_number(writer, wile__timer_mask(transition) | flags, 1);
    save_number(writer, running, 1);
    for (int timer = 0; timer < WILE_TIMER_KINDS; timer++)
        if (running & 1U << timer)
            save_number(writer, (uint64_t)cell_to_save(writer, transition->timers[timer]), 8);
}

/* Saves a transition and its twins, unless an earlier twin has done so. Those with no timer running
 * are saved too, so that a load does not take one of them for an edit of another. */
static void save_twins(snapshot_writer *writer, int transition)
{
    const wile_chart *chart = writer->chart;
    int source = chart->transitions[transition].info.source;
    wile_span span = chart->states[source].info.transitions;
    uint32_t route = wile__route_checksum(chart, transition);
    for (int index = span.first; index < transition; index++)
        if (is_worth_saving(writer, index) && wile__route_checksum(chart, index) == route)
            return;
    save_state(writer, WILE_SAVED_TWINS, source);
    save_number(writer, route, 4);
    snapshot_writer count_field = *writer;
    writer->size += 4;
    uint64_t count = 0;
    for (int index = span.first; index < span.first + span.count; index++) {
        if (wile__route_checksum(chart, index) == route) {
            save_twin(writer, index);
            count++;
        }
    }
    save_number(&count_field, count, 4);
}

void wile__save_timers(snapshot_writer *writer)
{
    const wile_chart *chart = writer->chart;
    for (int state = writer->keeper; state < chart->states[writer->keeper].info.end; state++) {
        wile_span span = chart->states[state].info.transitions;
        for (int index = span.first; index < span.first + span.count; index++)
            if (is_worth_saving(writer, index))
                save_twins(writer, index);
    }
}

/* ---- Values ---- */

static void save_value_name(snapshot_writer *writer, const wile__variable *variable, int64_t bits)
{
    const char *name = wile__value_name(writer->chart, variable->info.enumeration,
                                        wile__value_load(WILE_TYPE_DOUBLE, &bits));
    if (name) {
        save_number(writer, WILE_SAVED_VALUE_NAME, 1);
        save_string(writer, name);
    }
}

static void save_value(snapshot_writer *writer, const wile__variable *variable, int64_t bits)
{
    save_string(writer, variable->info.own_name);
    save_number(writer, (uint64_t)bits, 8);
    save_number(writer, wile__first_value_checksum(variable), 4);
}

static void save_state_variable(snapshot_writer *writer, int index)
{
    const wile_chart *chart = writer->chart;
    const wile__variable *variable = &chart->variables[index];
    int64_t bits = cell_to_save(writer, (int)variable->offset);
    if (bits == WILE_VARIABLE_UNSET)
        return;
    uint64_t namesakes = 0;
    for (int i = chart->states[variable->info.state].variables.first; i < index; i++)
        namesakes += strcmp(chart->variables[i].info.own_name, variable->info.own_name) == 0;
    save_value_name(writer, variable, bits);
    save_state(writer, WILE_SAVED_STATE_VARIABLE, variable->info.state);
    save_value(writer, variable, bits);
    save_number(writer, namesakes, 2);
    save_number(writer, wile__variable_doubt(chart, index), 4);
}

static void save_state_values(snapshot_writer *writer)
{
    const wile_chart *chart = writer->chart;
    for (int index = writer->keeper; index < chart->states[writer->keeper].info.end; index++) {
        const wile__state *state = &chart->states[index];
        if (!state->has_setup || !has_saved_cells(writer, index))
            continue;
        if (state->elapsed >= 0 && cell_to_save(writer, state->elapsed) != WILE_TIMER_UNSET) {
            save_state(writer, WILE_SAVED_ELAPSED, index);
            save_number(writer, (uint64_t)-cell_to_save(writer, state->elapsed), 8);
        }
        for (int i = 0; i < state->variables.count; i++)
            save_state_variable(writer, state->variables.first + i);
    }
}

void wile__save_values(snapshot_writer *writer)
{
    const wile_chart *chart = writer->chart;
    for (int i = 0; i < chart->info.variable_count; i++) {
        const wile__variable *variable = &chart->variables[i];
        if (variable->storage != WILE_IN_BRAIN || variable->info.state >= 0)
            continue;
        int64_t bits = wile__get64(writer->brain + variable->offset);
        save_value_name(writer, variable, bits);
        save_number(writer, WILE_SAVED_VARIABLE, 1);
        save_value(writer, variable, bits);
    }
    save_state_values(writer);
}

void wile__save_keepers(snapshot_writer *writer)
{
    const wile_chart *chart = writer->chart;
    for (int index = 1; index < chart->info.state_count; index++) {
        const wile__state *state = &chart->states[index];
        if (!state->is_resumable || !wile__slot(writer->brain + state->record, 0))
            continue;
        writer->keeper = index;
        save_state(writer, WILE_SAVED_KEEPER, index);
        wile__save_timers(writer);
        save_state_values(writer);
    }
    writer->keeper = 0;
}
