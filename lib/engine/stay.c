#include "engine/stay.h"

#include "engine/timers.h"
#include "engine/values.h"

#include <math.h>

static bool is_unset(const wile__step *step, int cell)
{
    return wile__get64(step->brain + cell) == WILE_TIMER_UNSET;
}

/* In the order declared, so that one may read another. A later one reads as NaN. */
static void set_variables(wile__step *step, const wile__state *state, bool only_unset)
{
    const wile_chart *chart = step->call.chart;
    int end = state->variables.first + state->variables.count;
    for (int i = state->variables.first; i < end && !only_unset; i++)
        wile__put64(step->brain + chart->variables[i].offset, WILE_VARIABLE_UNSET);
    for (int i = state->variables.first; i < end; i++) {
        const wile__variable *variable = &chart->variables[i];
        if (wile__get64(step->brain + variable->offset) != WILE_VARIABLE_UNSET)
            continue;
        double value = variable->first < 0 ? (double)NAN : wile__evaluate(step, variable->first);
        wile__write_variable(&step->call, step->brain, i, isnan(value) ? (double)NAN : value);
    }
}

static void start_cells(wile__step *step, int index, int arriving, bool only_unset)
{
    const wile__state *state = &step->call.chart->states[index];
    if (state->elapsed >= 0 && (!only_unset || is_unset(step, state->elapsed)))
        wile__put64(step->brain + state->elapsed, 0);
    if (state->variables.count)
        set_variables(step, state, only_unset);
    if (state->has_timers)
        wile__start_timers(step, index, arriving, only_unset);
}

static void clear_finish(wile__step *step, int state)
{
    int offset = step->call.chart->states[state].finished;
    if (offset >= 0)
        step->brain[offset] = WILE_UNFINISHED;
}

void wile__begin_stay(wile__step *step, int state, int arriving)
{
    clear_finish(step, state);
    start_cells(step, state, arriving, false);
}

void wile__fill_in_stay(wile__step *step, int state)
{
    start_cells(step, state, -1, true);
}

/* ---- Resuming ---- */

void wile__keep_stay(wile__step *step, int state)
{
    for (int kind = 0; kind < WILE_CELL_KINDS; kind++) {
        const wile__cells *cells = &step->call.chart->cells[state][kind];
        if (cells->kept >= 0)
            memcpy(step->brain + cells->kept, step->brain + cells->offset, 8 * (size_t)cells->all);
    }
}

bool wile__is_remembered(const wile_chart *chart, const unsigned char *brain, int owner, int state)
{
    const wile__state *keeper = &chart->states[owner];
    return wile__within(chart, state, owner) &&
           wile__within(
               chart, wile__slot(brain + keeper->record, chart->states[state].slot - keeper->slot),
               state);
}

/* The target of a `resume` transition that remembers this state, or -1. */
static int keeper_of(const wile__step *step, int state, int transition)
{
    const wile_chart *chart = step->call.chart;
    wile_list targets = chart->transitions[transition].info.targets;
    for (int i = 0; i < targets.count; i++) {
        const wile__state *target = &chart->states[targets.items[i]];
        int owner = wile__is_history(target) ? target->info.parent : targets.items[i];
        if (wile__is_remembered(chart, step->brain, owner, state))
            return owner;
    }
    return -1;
}

/* An `after` that had fired, and every `held`, start afresh. */
static void unset_spent_timers(wile__step *step, wile_span transitions)
{
    for (int i = transitions.first; i < transitions.first + transitions.count; i++) {
        const int *timers = step->call.chart->transitions[i].timers;
        int after = timers[WILE_TIMER_AFTER];
        if (after >= 0 && wile__get64(step->brain + after) == WILE_TIMER_SPENT)
            wile__put64(step->brain + after, WILE_TIMER_UNSET);
        if (timers[WILE_TIMER_HELD] >= 0)
            wile__put64(step->brain + timers[WILE_TIMER_HELD], WILE_TIMER_UNSET);
    }
}

void wile__resume_stay(wile__step *step, int state, int arriving)
{
    const wile_chart *chart = step->call.chart;
    int owner = keeper_of(step, state, arriving);
    if (owner < 0) {
        wile__begin_stay(step, state, arriving);
        return;
    }
    for (int kind = 0; kind < WILE_CELL_KINDS; kind++) {
        const wile__cells *cells = &chart->cells[state][kind];
        if (chart->cells[owner][kind].kept >= 0)
            memcpy(step->brain + cells->offset,
                   step->brain +
                       wile__kept_offset(chart, owner, (wile__cell_kind)kind, cells->offset),
                   8 * (size_t)cells->own);
    }
    clear_finish(step, state);
    unset_spent_timers(step, chart->states[state].info.transitions);
    wile__fill_in_stay(step, state);
}

/* ---- Freezing ---- */

void wile__read_freeze(wile__step *step, int state)
{
    const wile__state *own = &step->call.chart->states[state];
    step->brain[own->frozen] = wile__holds(step, own->freeze);
}

void wile__read_freezes(wile__step *step)
{
    const wile_chart *chart = step->call.chart;
    for (int state = 0; state >= 0; state = wile__next_active(chart, step->brain, state, true))
        if (chart->states[state].freeze >= 0)
            wile__read_freeze(step, state);
}
