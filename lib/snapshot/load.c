/* Fits a snapshot to a chart. The engine itself enters the states, passing quietly through those
 * that the snapshot had. */
#include "api/request.h"
#include "engine/microstep.h"
#include "engine/run.h"
#include "engine/select.h"
#include "engine/start.h"
#include "snapshot/saved_reader.h"

#include <wile/snapshot.h>

typedef struct snapshot_load {
    wile__saved_reader records;
    wile__reporter changes;
    bool adapted, stopped;
    bool still_defers; /* or they are sent again, since the chart no longer defers them all */
    unsigned char *resumed;
} snapshot_load;

/* The name replaces the @ in the format. */
static void note_change(snapshot_load *load, const char *format, const char *name)
{
    char buffer[256];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    const char *hole = strchr(format, '@');
    wile__text_printf(&text, "%.*s%s%s", (int)(hole - format), format, name, hole + 1);
    wile__reporter_line(&load->changes, buffer);
    load->adapted = true;
}

static int saved_event(const wile_chart *chart, const wile__saved *record)
{
    return wile__map_get(&chart->event_names, 0, record->name, strlen(record->name));
}

static bool is_resumed(const snapshot_load *load, int state)
{
    return load->resumed[state / 8] >> state % 8 & 1;
}

/* A record must name a whole configuration, so the engine enters one silently and it is copied. */
static void restore_history(wile__step *step, snapshot_load *load, int owner,
                            wile__saved_reader leaves)
{
    const wile_chart *chart = step->call.chart;
    const wile__state *state = &chart->states[owner];
    wile__saved leaf;
    wile__clear_aims(step, 0);
    wile__aim(step, owner);
    while (wile__saved_next(&leaves, chart, &leaf) && leaf.tag == WILE_SAVED_LEAF) {
        bool fits = wile__within(chart, leaf.nearest, owner) && wile__can_aim(step, leaf.nearest);
        if (fits)
            wile__aim(step, leaf.nearest);
        if (!fits || leaf.state < 0)
            note_change(load, "a history no longer leads to @", leaf.name);
    }
    wile__tap silence = {.silent = true};
    step->tap = &silence;
    wile__enter_root(step);
    step->tap = NULL;
    memcpy(step->brain + state->record, step->brain + 2 * (size_t)state->slot,
           2 * (size_t)state->width);
    memset(step->brain, 0, 2 * (size_t)chart->layout.slots);
}

static void restore_histories(wile__step *step, snapshot_load *load)
{
    const wile_chart *chart = step->call.chart;
    wile__saved record;
    for (wile__saved_reader reader = load->records; wile__saved_next(&reader, chart, &record);) {
        if (record.tag != WILE_SAVED_HISTORY)
            continue;
        if (record.state > 0 && chart->states[record.state].record >= 0)
            restore_history(step, load, record.state, reader);
        else
            note_change(load, "the history of @ no longer exists", record.name);
    }
}

static void aim_at_survivors(wile__step *step, snapshot_load *load)
{
    const wile_chart *chart = step->call.chart;
    wile__saved record;
    wile__clear_aims(step, 0);
    memset(load->resumed, 0, (size_t)chart->info.state_count / 8 + 1);
    load->resumed[0] = 1;
    for (wile__saved_reader reader = load->records; wile__saved_next(&reader, chart, &record);) {
        if (record.tag != WILE_SAVED_ACTIVE)
            continue;
        if (record.state < 0) {
            note_change(load, "the state @ no longer exists", record.name);
        } else if (!wile__can_aim(step, record.state)) {
            note_change(load, "the state @ is no longer active with the others", record.name);
        } else {
            wile__aim(step, record.state);
            load->resumed[record.state / 8] |= (unsigned char)(1 << record.state % 8);
        }
    }
}

static void restore_timer(wile__step *step, const snapshot_load *load, const wile__saved *record)
{
    const wile_chart *chart = step->call.chart;
    if (record->state < 0 ||
        (record->timer != WILE_TIMER_COOLDOWN && !is_resumed(load, record->state)))
        return;
    wile_span span = chart->states[record->state].info.transitions;
    uint32_t ordinal = 0;
    for (int index = span.first; index < span.first + span.count; index++) {
        int cell = chart->transitions[index].timers[record->timer];
        if (cell >= 0 && wile__transition_signature(chart, index) == record->signature &&
            ordinal++ == record->ordinal) {
            wile__put64(step->brain + cell, record->value);
            return;
        }
    }
}

static void restore_variable(wile__step *step, snapshot_load *load, const wile__saved *record)
{
    const wile_chart *chart = step->call.chart;
    int variable = wile_find_variable(chart, record->name);
    if (variable < 0)
        note_change(load, "the variable @ no longer exists", record->name);
    else if (chart->variables[variable].in_agent)
        note_change(load, "the variable @ is now a field, which the game sets", record->name);
    else
        wile__variable_set(chart, step->call.agent, step->brain, variable,
                           wile__value_load(WILE_TYPE_DOUBLE, &record->value));
}

static void restore_delayed(wile__step *step, snapshot_load *load, const wile__saved *record)
{
    const wile_chart *chart = step->call.chart;
    int event = saved_event(chart, record);
    if (event < 0 || !chart->layout.delayed.capacity)
        note_change(load, "the delayed event @ was dropped: the chart no longer sends it",
                    record->name);
    else
        wile__delay(
            step, event, record->value,
            wile__map_get(&chart->send_ids.index, 0, record->send_id, strlen(record->send_id)));
}

static void restore_kept(wile__step *step, snapshot_load *load, const wile__saved *record)
{
    const wile_chart *chart = step->call.chart;
    int event = saved_event(chart, record);
    if (event < 0 && *record->name) {
        note_change(load, "the deferred event @ was dropped: the chart no longer names it",
                    record->name);
        return;
    }
    int id = wile_find_event(chart, record->id) < 0 ? record->id : WILE_EVENT_UNNAMED;
    wile__message message =
        event < 0 ? (wile__message){id, WILE_EVENT_UNNAMED, NULL} : wile__own_message(chart, event);
    if (event >= 0 && record->payload_size) {
        wile__saved_payload(record, &chart->events[event].info, step->scratch);
        message.payload = step->scratch;
        if (record->payload_size != chart->events[event].info.payload_size)
            note_change(load,
                        "the payload of @ has a new size, so only its declared members were kept",
                        record->name);
    }
    if (load->still_defers) {
        wile__keep(step, message);
        return;
    }
    note_change(load, "the deferred event @ was sent again",
                event < 0 ? "with no name" : record->name);
    wile__enqueue(step, false, message);
}

static void restore_record(wile__step *step, snapshot_load *load, const wile__saved *record)
{
    size_t generator = step->call.chart->layout.generator;
    if (record->tag == WILE_SAVED_TIMER)
        restore_timer(step, load, record);
    else if (record->tag == WILE_SAVED_VARIABLE)
        restore_variable(step, load, record);
    else if (record->tag == WILE_SAVED_GENERATOR && generator)
        wile__put64(step->brain + generator, record->value);
    else if (record->tag == WILE_SAVED_DELAYED)
        restore_delayed(step, load, record);
    else if (record->tag == WILE_SAVED_KEPT)
        restore_kept(step, load, record);
}

/* With `only_unset`, leaves the timers that have a time. */
static void fill_timers(wile__step *step, int64_t value, bool only_unset)
{
    const wile__layout *layout = &step->call.chart->layout;
    for (int i = 0; i < layout->plain_timers + layout->every_timers; i++) {
        unsigned char *cell = step->brain + layout->timers + 8 * (size_t)i;
        if (!only_unset || wile__get64(cell) == WILE_TIMER_UNSET)
            wile__put64(cell, value);
    }
}

static wile_status load_body(wile__step *step, const wile__request *request)
{
    const wile_chart *chart = request->chart;
    snapshot_load *load = (snapshot_load *)request->detail;
    load->resumed = step->scratch + chart->scratch.size;
    wile__reset_brain(step, 0);
    restore_histories(step, load);
    aim_at_survivors(step, load);
    fill_timers(step, WILE_TIMER_UNSET, false);
    wile__saved record;
    for (wile__saved_reader reader = load->records; wile__saved_next(&reader, chart, &record);)
        restore_record(step, load, &record);
    wile__tap resume = {.resumed = load->resumed};
    step->tap = &resume;
    if (load->stopped)
        wile__put16(step->brain, WILE_STOPPED);
    else
        wile__enter_root(step);
    step->tap = NULL;
    fill_timers(step, 0, true);
    bool entered = false;
    for (int state = 0; state >= 0 && !load->stopped;
         state = wile__next_active(chart, step->brain, state, true)) {
        bool passing = chart->states[state].info.kind == WILE_KIND_CHOICE;
        if (passing || !is_resumed(load, state))
            note_change(load, passing ? "went through the choice @" : "entered @",
                        chart->states[state].info.label);
        entered |= passing || !is_resumed(load, state);
    }
    step->progress.moved = entered;
    if (!load->stopped && (entered || step->progress.sent.count))
        wile__complete(step);
    return load->adapted ? WILE_ADAPTED : WILE_OK;
}

/* Settles, before the brain is touched, whether the waiting events have room. */
static const char *check_room(const wile_chart *chart, snapshot_load *load)
{
    const wile__layout *layout = &chart->layout;
    int kept = 0;
    int delayed = 0;
    wile__saved record;
    load->still_defers = layout->kept.capacity > 0;
    for (wile__saved_reader reader = load->records; wile__saved_next(&reader, chart, &record);) {
        int event = saved_event(chart, &record);
        load->stopped |= record.tag == WILE_SAVED_STOPPED;
        delayed += record.tag == WILE_SAVED_DELAYED && event >= 0;
        kept += record.tag == WILE_SAVED_KEPT && (event >= 0 || !*record.name);
        if (record.tag == WILE_SAVED_KEPT && event >= 0)
            load->still_defers &= WILE_KEPT_HEADER + chart->events[event].info.payload_size <=
                                  layout->kept.entry_size;
    }
    if (kept > (load->still_defers ? layout->kept.capacity : chart->queue_capacity))
        return "the snapshot holds more deferred events than this chart has room for; raise "
               "WILE_LIMIT_DEFERRED";
    if (layout->delayed.capacity && delayed > layout->delayed.capacity)
        return "the snapshot holds more delayed events than this chart has room for; raise "
               "WILE_LIMIT_DELAYED";
    return NULL;
}

wile_status wile_snapshot_load(wile_env *env, const wile_chart *chart, void *agent,
                               const void *snapshot, size_t size, wile_report *changes)
{
    snapshot_load load = {.changes = wile__reporter_make(changes, NULL, NULL)};
    wile_status status = WILE_ERROR_MISUSE;
    if (wile__checked_brain("wile_snapshot_load", env, chart, agent, false)) {
        const char *cause = wile__saved_open(&load.records, chart, snapshot, size);
        cause = cause ? cause : check_room(chart, &load);
        wile__request request = {"wile_snapshot_load",
                                 WILE_NOTICE_LOAD,
                                 env,
                                 chart,
                                 agent,
                                 0,
                                 {WILE_EVENT_NONE, WILE_EVENT_NONE, NULL},
                                 load_body,
                                 &load,
                                 (size_t)chart->info.state_count / 8 + 1,
                                 NULL};
        status = cause ? wile__error(env, agent, WILE_ERROR_INVALID, "error: %s", cause)
                       : wile__enter(&request);
    }
    if (changes)
        changes->status = status;
    return status;
}

typedef struct migration {
    wile_env *env;
    const wile_chart *from, *to;
    void *agent;
    wile_report *changes;
    size_t size;
} migration;

static wile_status migrate_through(void *user, unsigned char *buffer)
{
    const migration *move = user;
    wile_snapshot_save(move->env, move->from, move->agent, buffer, move->size, NULL);
    wile__disturb(move->env, move->from);
    return wile_snapshot_load(move->env, move->to, move->agent, buffer, move->size, move->changes);
}

wile_status wile_migrate(wile_env *env, const wile_chart *from, const wile_chart *to, void *agent,
                         wile_report *changes)
{
    migration move = {env, from, to, agent, changes, 0};
    wile_status status = wile_snapshot_save(env, from, agent, NULL, 0, &move.size);
    if (status == WILE_OK && move.size <= WILE_MAX_SCRATCH)
        return wile__with_scratch(move.size, migrate_through, &move);
    if (status == WILE_OK)
        status = wile__error(
            env, agent, WILE_ERROR_MEMORY,
            "error: wile_migrate would pass the limit of 2 MiB of stack; save and load instead");
    return wile__fail(changes, status, "%s", "");
}
