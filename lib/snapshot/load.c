/* Fits a snapshot to a chart that may have been edited since.
 *
 * All that can refuse it is checked first. Then the brain is reset and filled from the records, and
 * the engine enters the chart from its root, as it does at a start. It is aimed at the saved states
 * that survive, and passes through those with no action run; any other state is entered properly.
 *
 * Say that the agent was in Fight/Strike, and Strike has been deleted. Fight resumes quietly, its
 * default is entered with its actions, and both changes get a line in the report. Whatever is lost
 * or altered gets such a line, and a load with any line returns WILE_ADAPTED. */
#include "snapshot/load.h"

#include "api/request.h"
#include "engine/finish.h"
#include "engine/microstep.h"
#include "engine/run.h"
#include "engine/start.h"

#include <assert.h>
#include <wile/snapshot.h>

/* ---- Histories ---- */

/* A history must hold a whole configuration. So the engine enters one silently, around the leaves
 * that survive, and its slots are copied. */
static void restore_history(wile__load *load, int owner, wile__saved_reader leaves)
{
    wile__step *step = load->step;
    const wile_chart *chart = load->chart;
    const wile__state *state = &chart->states[owner];
    wile__saved leaf;
    wile__clear_aims(step, 0);
    wile__aim(step, owner);
    while (wile__saved_next(&leaves, chart, &leaf) && leaf.tag == WILE_SAVED_LEAF) {
        bool fits = wile__within(chart, leaf.nearest, owner) && wile__can_aim(step, leaf.nearest);
        if (fits)
            wile__aim(step, leaf.nearest);
        if (!fits || leaf.state < 0)
            wile__note_change(load->changes, "a history no longer leads to %s", leaf.name);
        else if (!wile__is_leaf(&chart->states[leaf.state]))
            wile__note_change(load->changes, "a history leads to %s, which now has children",
                              leaf.name);
    }
    wile__tap silence = {.silent = true};
    step->tap = &silence;
    wile__enter_root(step);
    step->tap = NULL;
    memcpy(step->brain + state->record, step->brain + 2 * (size_t)state->slot,
           2 * (size_t)state->width);
    memset(step->brain, 0, 2 * (size_t)chart->layout.slots);
}

static void restore_histories(wile__load *load)
{
    const wile_chart *chart = load->chart;
    wile__saved record;
    for (wile__saved_reader reader = load->records; wile__saved_next(&reader, chart, &record);) {
        if (record.tag != WILE_SAVED_HISTORY)
            continue;
        if (record.state > 0 && chart->states[record.state].record >= 0)
            restore_history(load, record.state, reader);
        else
            wile__note_change(load->changes, "the history of %s no longer exists", record.name);
    }
}

/* ---- Active states ---- */

static bool is_top_level_final(const wile_state_info *state)
{
    return state->kind == WILE_KIND_FINAL && state->parent == 0;
}

static void note_lost_state(wile__load *load, const wile__saved *record, bool had_finished)
{
    if (record->state >= 0)
        wile__note_change(load->changes, "the state %s is no longer active with the others",
                          record->name);
    else if (had_finished)
        wile__note_change(load->changes,
                          "the final state %s no longer exists, so the agent is stopped",
                          record->name);
    else
        wile__note_change(load->changes, "the state %s no longer exists", record->name);
}

static void restore_marks(wile__load *load, const wile__saved *record, const wile__state *state)
{
    unsigned char *brain = load->step->brain;
    bool finished = (record->flags & WILE_SAVED_FINISHED) != 0;
    bool frozen = (record->flags & WILE_SAVED_FROZEN) != 0;
    wile__finish_mark mark =
        record->flags & WILE_SAVED_FAILED ? WILE_FINISHED_FAILED : WILE_FINISHED;
    if (state->finished >= 0)
        brain[state->finished] = (unsigned char)(finished ? mark : WILE_UNFINISHED);
    else if (finished)
        wile__note_change(load->changes, "%s no longer counts as finished: nothing can finish it",
                          state->info.label);
    if (state->frozen >= 0)
        brain[state->frozen] = frozen;
    else if (frozen)
        wile__note_change(load->changes, "%s is no longer frozen", state->info.label);
}

static void resume_state(wile__load *load, const wile__saved *record)
{
    bool was_final = (record->flags & WILE_SAVED_FINAL) != 0;
    bool had_finished = was_final && record->parent == 0;
    int state = wile__survivors_add(&load->survivors, record);
    if (state < 0) {
        note_lost_state(load, record, had_finished);
        load->stopped |= had_finished;
        return;
    }
    assert(wile__can_aim(load->step, state));
    wile__aim(load->step, state);
    restore_marks(load, record, &load->chart->states[state]);

    const wile_state_info *info = &load->chart->states[state].info;
    bool is_final = info->kind == WILE_KIND_FINAL;
    if (record->state < 0)
        wile__note_change(load->changes, "the final state %s no longer exists; %s takes its place",
                          record->name, info->label);
    else if (had_finished && !is_top_level_final(info))
        wile__note_change(load->changes, "%s no longer ends the chart, so the agent runs again",
                          info->label);
    else if (load->records.version >= 2 && is_top_level_final(info) && !had_finished)
        wile__note_change(load->changes, "%s is now final at the top, so the agent has finished",
                          info->label);
    else if (load->records.version >= 2 && is_final != was_final)
        wile__note_change(load->changes, "%s is %s a final state", info->label,
                          is_final ? "now" : "no longer");
}

static void aim_at_survivors(wile__load *load)
{
    wile__saved record;
    wile__clear_aims(load->step, 0);
    for (wile__saved_reader reader = load->records;
         wile__saved_next(&reader, load->chart, &record);) {
        if (record.tag == WILE_SAVED_ACTIVE)
            resume_state(load, &record);
        else if (record.tag == WILE_SAVED_STOPPED)
            load->stopped = true;
    }
}

/* Reports the states that did not simply resume, and returns whether there were any. */
static bool note_entered_states(wile__load *load)
{
    const wile_chart *chart = load->chart;
    const unsigned char *brain = load->step->brain;
    bool any = false;
    for (int state = 0; state >= 0; state = wile__next_active(chart, brain, state, true)) {
        const wile_state_info *info = &chart->states[state].info;
        if (info->kind == WILE_KIND_CHOICE)
            wile__note_change(load->changes, "went through the choice %s", info->label);
        else if (!wile__state_set_has(load->survivors.resumed, state))
            wile__note_change(load->changes, "entered %s", info->label);
        else
            continue;
        any = true;
    }
    return any;
}

/* Turns the queue of raised events round once, which leaves it as it was. */
static bool is_completion_raised(wile__step *step, int state)
{
    bool found = false;
    for (int left = step->progress.raised.count; left > 0; left--) {
        wile__message message = wile__dequeue(step, true);
        found |=
            message.event >= 0 && step->call.chart->events[message.event].info.completes == state;
        wile__enqueue(step, true, message);
    }
    return found;
}

/* An edit can complete a state with no final state being entered: its active child has become
 * final, or its last unfinished region is gone. This raises the completions that the engine has
 * not, innermost first. */
static void raise_new_completions(wile__load *load, int index)
{
    const wile_chart *chart = load->chart;
    wile__step *step = load->step;
    const wile__state *state = &chart->states[index];
    if (wile__is_leaf(state) || wile__is_history(state))
        return;
    for (int child = index + 1; child < state->info.end; child = chart->states[child].info.end)
        if (wile__active(chart, step->brain, child))
            raise_new_completions(load, child);
    if (index == 0 || state->info.completion < 0 || !wile__is_complete(chart, step->brain, index) ||
        !wile__state_set_has(load->survivors.needed, index) ||
        wile__state_set_has(load->survivors.was_complete, index) ||
        is_completion_raised(step, index))
        return;
    wile__note_change(load->changes, "%s is now complete", state->info.label);
    int event = wile__outcome_event(chart, index, wile__outcome_of(chart, step->brain, index));
    wile__enqueue(step, true, wile__own_message(chart, event));
}

/* ---- Everything else ---- */

static void restore_generator(wile__load *load, const wile__saved *record)
{
    load->has_seed = true;
    if (load->chart->layout.generator)
        wile__put64(load->step->brain + load->chart->layout.generator, record->value);
    else
        wile__note_change(load->changes, "the seed was dropped: the chart draws no random numbers");
}

static void restore_record(wile__load *load, const wile__saved *record)
{
    /* clang-format off */
    switch (record->tag) {
    case WILE_SAVED_TWINS:          wile__restore_twins(load, record); break;
    case WILE_SAVED_TIMER:          wile__restore_version_1_timer(load, record); break;
    case WILE_SAVED_VARIABLE:       wile__restore_variable(load, record); break;
    case WILE_SAVED_STATE_VARIABLE: wile__restore_state_variable(load, record); break;
    case WILE_SAVED_ELAPSED:        wile__restore_elapsed(load, record); break;
    case WILE_SAVED_KEEPER:         wile__begin_keeper(load, record); break;
    case WILE_SAVED_GENERATOR:      restore_generator(load, record); break;
    case WILE_SAVED_DELAYED:        wile__restore_delayed(load, record); break;
    case WILE_SAVED_KEPT:           wile__restore_kept(load, record); break;
    default:                        break; /* states and histories have had passes of their own */
    }
    /* clang-format on */
}

static void restore_records(wile__load *load)
{
    const wile_chart *chart = load->chart;
    /* Restoring a history may have drawn numbers. */
    if (chart->layout.generator)
        wile__put64(load->step->brain + chart->layout.generator, 0);
    wile__saved record;
    for (wile__saved_reader reader = load->records; wile__saved_next(&reader, chart, &record);)
        restore_record(load, &record);
    wile__start_new_elapsed(load);
    if (chart->layout.generator && !load->has_seed)
        wile__note_change(load->changes, "the chart now draws random numbers, from the seed 0");
}

/* Timers that were given no time start afresh as their states are entered. */
static void enter_and_settle(wile__load *load)
{
    wile__step *step = load->step;
    wile__tap resume = {.resumed = load->survivors.resumed};
    step->tap = &resume;
    wile__enter_root(step);
    step->tap = NULL;
    wile__zero_unset_timers(load);

    bool entered = note_entered_states(load);
    raise_new_completions(load, 0);
    bool released = !step->progress.halted && wile__note_released_events(load);
    step->progress.moved = entered || released;
    if (step->progress.moved || step->progress.raised.count || step->progress.sent.count)
        wile__complete(step);
}

static wile_status load_body(wile__step *step, const wile__request *request)
{
    wile__load *load = (wile__load *)request->detail;
    unsigned char *memory = step->scratch + load->chart->scratch.size;
    assert((uintptr_t)memory % _Alignof(int64_t) == 0);
    load->step = step;
    load->twins = memory;
    load->survivors = wile__survivors_make(load->chart, memory + load->twins_size);

    wile__reset_brain(step, 0);
    restore_histories(load);
    aim_at_survivors(load);
    wile__unset_cells(load);
    restore_records(load);
    if (load->stopped) {
        wile__put16(step->brain, WILE_STOPPED);
        wile__zero_unset_timers(load);
    } else {
        enter_and_settle(load);
    }
    return load->changes->any ? WILE_ADAPTED : WILE_OK;
}

wile_status wile__load_open(wile__load *load, const char *function, wile_env *env, void *agent,
                            const void *snapshot, size_t size)
{
    const wile_chart *chart = load->chart;
    if (!wile__checked_brain(function, env, chart, agent, false))
        return WILE_ERROR_MISUSE;
    const char *cause = wile__saved_open(&load->records, chart, snapshot, size);
    if (!cause)
        cause = wile__check_room_for_events(load);
    if (cause)
        return wile__error(env, agent, WILE_ERROR_INVALID, "error: %s", cause);
    wile__saved record;
    for (wile__saved_reader reader = load->records; wile__saved_next(&reader, chart, &record);) {
        size_t needed = record.tag == WILE_SAVED_TWINS ? wile__twins_size(chart, &record) : 0;
        if (needed > load->twins_size)
            load->twins_size = needed;
    }
    return WILE_OK;
}

wile_status wile__load_run(wile__load *load, const char *function, wile_env *env, void *agent)
{
    wile__request request = {.function = function,
                             .kind = WILE_NOTICE_LOAD,
                             .env = env,
                             .chart = load->chart,
                             .agent = agent,
                             .message = {WILE_EVENT_NONE, WILE_EVENT_NONE, NULL},
                             .body = load_body,
                             .detail = load,
                             .extra_scratch = load->twins_size + wile__survivors_size(load->chart)};
    return wile__enter(&request);
}

wile_status wile_snapshot_load(wile_env *env, const wile_chart *chart, void *agent,
                               const void *snapshot, size_t size, wile_report *changes)
{
    wile__changes lines = {.reporter = wile__reporter_make(changes, NULL, NULL)};
    wile__load load = {.chart = chart, .changes = &lines};
    wile_status status = wile__load_open(&load, "wile_snapshot_load", env, agent, snapshot, size);
    if (status == WILE_OK)
        status = wile__load_run(&load, "wile_snapshot_load", env, agent);
    if (changes)
        changes->status = status;
    return status;
}
