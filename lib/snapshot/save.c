/* Writes snapshots, in the format of snapshot_format.h. */
#include "api/request.h"
#include "engine/finish.h"
#include "engine/microstep.h"
#include "snapshot/saved_writer.h"

#include <wile/snapshot.h>

/* ---- States ---- */

int wile__next_saved_state(const wile_chart *chart, const unsigned char *brain, int state)
{
    int slot = 0;
    if (state) {
        int parent = chart->states[state].info.parent;
        if (parent && chart->states[parent].slot == chart->states[state].slot)
            return parent;
        slot = chart->states[state].slot + 1;
    }
    for (; slot < chart->layout.slots; slot++)
        if (wile__slot(brain, slot))
            return wile__slot(brain, slot);
    return 0;
}

/* The next final state after `after` that stands beside `final`, or -1. Start from its parent. */
static int next_final_beside(const wile_chart *chart, int final, int after)
{
    int parent = chart->states[final].info.parent;
    int child = after == parent ? parent + 1 : chart->states[after].info.end;
    for (; child < chart->states[parent].info.end; child = chart->states[child].info.end)
        if (child != final && chart->states[child].info.kind == WILE_KIND_FINAL)
            return child;
    return -1;
}

static void save_finals_beside(snapshot_writer *writer, int final)
{
    const wile_chart *chart = writer->chart;
    snapshot_writer count_field = *writer;
    writer->size += 2;
    uint64_t count = 0;
    for (int other = next_final_beside(chart, final, chart->states[final].info.parent); other >= 0;
         other = next_final_beside(chart, final, other)) {
        save_number(writer, wile__checksum_name(0, chart->states[other].info.name), 4);
        count++;
    }
    save_number(&count_field, count, 2);
}

static unsigned flags_of_state(const snapshot_writer *writer, int index)
{
    const wile__state *state = &writer->chart->states[index];
    int mark = state->finished >= 0 ? writer->brain[state->finished] : WILE_UNFINISHED;
    unsigned flags = 0;
    if (state->info.kind == WILE_KIND_FINAL)
        flags = WILE_SAVED_FINAL;
    else if (wile__is_complete(writer->chart, writer->brain, index))
        flags = WILE_SAVED_COMPLETE;
    if (mark != WILE_UNFINISHED)
        flags |= WILE_SAVED_FINISHED;
    if (mark == WILE_FINISHED_FAILED)
        flags |= WILE_SAVED_FAILED;
    if (wile__freezes(state, writer->brain))
        flags |= WILE_SAVED_FROZEN;
    return flags;
}

static void save_active_states(snapshot_writer *writer)
{
    const wile_chart *chart = writer->chart;
    if (wile__slot(writer->brain, 0) == WILE_STOPPED) {
        save_number(writer, WILE_SAVED_STOPPED, 1);
        return;
    }
    for (int state = wile__next_saved_state(chart, writer->brain, 0); state;
         state = wile__next_saved_state(chart, writer->brain, state)) {
        unsigned flags = flags_of_state(writer, state);
        save_state(writer, WILE_SAVED_ACTIVE, state);
        save_number(writer, flags, 1);
        if (flags & WILE_SAVED_FINAL)
            save_finals_beside(writer, state);
    }
}

static void save_histories(snapshot_writer *writer)
{
    const wile_chart *chart = writer->chart;
    for (int index = 0; index < chart->info.state_count; index++) {
        const wile__state *owner = &chart->states[index];
        if (owner->record < 0 || !wile__slot(writer->brain + owner->record, 0))
            continue;
        save_state(writer, WILE_SAVED_HISTORY, index);
        for (int slot = 0; slot < owner->width; slot++) {
            int leaf = wile__slot(writer->brain + owner->record, slot);
            if (leaf)
                save_state(writer, WILE_SAVED_LEAF, leaf);
        }
    }
}

/* ---- Waiting events, and the generator ---- */

bool wile__is_deferred_now(const wile_chart *chart, const unsigned char *brain, int event)
{
    if (wile__ended(chart, brain))
        return false;
    for (int state = 0; state >= 0; state = wile__next_active(chart, brain, state, true)) {
        wile_list tried = chart->states[state].tried;
        for (int i = 0; i < tried.count; i++) {
            const wile__transition *transition = &chart->transitions[tried.items[i]];
            if (transition->defers && wile__listens(chart, &transition->info, event))
                return true;
        }
    }
    return false;
}

static bool is_in_a_member(const wile_event_info *event, size_t at)
{
    for (int i = 0; i < event->member_count; i++) {
        const wile_payload_info *member = &event->members[i];
        if (at >= member->offset && at < member->offset + wile__type_size(member->type))
            return true;
    }
    return false;
}

static void save_payload(snapshot_writer *writer, const wile_event_info *event,
                         const unsigned char *payload)
{
    save_number(writer, event->payload_size, 4);
    for (size_t at = 0; at < event->payload_size; at++)
        save_number(writer, is_in_a_member(event, at) ? 0 : payload[at], 1);
    save_number(writer, (uint64_t)event->member_count, 4);
    for (int i = 0; i < event->member_count; i++) {
        const wile_payload_info *member = &event->members[i];
        const unsigned char *at = payload + member->offset;
        int64_t bits = 0;
        if (wile__is_wide(member->type))
            bits = wile__get64(at);
        else
            wile__value_store(WILE_TYPE_DOUBLE, &bits, wile__value_load(member->type, at));
        save_string(writer, member->name);
        save_number(writer, member->type, 1);
        save_number(writer, member->offset, 2);
        save_number(writer, (uint64_t)bits, 8);
    }
}

static void save_if_private(snapshot_writer *writer, unsigned tag, const char *name)
{
    wile__private split = wile__split_private(writer->chart, name);
    if (split.state < 0)
        return;
    save_state(writer, tag, split.state);
    save_string(writer, split.rest);
    save_number(writer, wile__private_doubt(writer->chart, split.state), 4);
}

static void save_delayed_events(snapshot_writer *writer)
{
    const wile_chart *chart = writer->chart;
    const wile__waiting_list *list = &chart->layout.delayed;
    for (int i = 0; i < wile__waiting_count(list, writer->brain); i++) {
        const unsigned char *entry = writer->brain + wile__waiting_entry(list, i);
        const char *event = chart->events[wile__get32(entry + 8)].info.name;
        int send_id = wile__get32(entry + 12);
        const char *id = send_id < 0 ? "" : chart->send_ids.items[send_id];
        save_if_private(writer, WILE_SAVED_PRIVATE_EVENT, event);
        save_if_private(writer, WILE_SAVED_PRIVATE_ID, id);
        save_number(writer, WILE_SAVED_DELAYED, 1);
        save_string(writer, event);
        save_string(writer, id);
        save_number(writer, (uint64_t)wile__get64(entry), 8);
    }
}

static void save_kept_events(snapshot_writer *writer)
{
    static const wile_event_info no_payload = {0};
    const wile_chart *chart = writer->chart;
    const wile__waiting_list *list = &chart->layout.kept;
    for (int i = 0; i < wile__waiting_count(list, writer->brain); i++) {
        const unsigned char *entry = writer->brain + wile__waiting_entry(list, i);
        int id = wile__get32(entry);
        bool has_payload = entry[4] != 0;
        int index = wile_find_event(chart, id);
        const wile_event_info *event = wile_view_event(chart, index);
        bool deferred =
            wile__is_deferred_now(chart, writer->brain, event ? index : WILE_EVENT_UNNAMED);
        save_if_private(writer, WILE_SAVED_PRIVATE_EVENT, event ? event->name : "");
        save_number(writer, WILE_SAVED_KEPT, 1);
        save_string(writer, event ? event->name : "");
        save_number(writer, event ? 0 : (uint32_t)id, 4);
        save_number(writer, deferred, 1);
        save_payload(writer, event && has_payload ? event : &no_payload, entry + WILE_KEPT_HEADER);
    }
}

static void save_generator(snapshot_writer *writer)
{
    size_t generator = writer->chart->layout.generator;
    if (generator) {
        save_number(writer, WILE_SAVED_GENERATOR, 1);
        save_number(writer, (uint64_t)wile__get64(writer->brain + generator), 8);
    }
}

wile_status wile_snapshot_save(wile_env *env, const wile_chart *chart, const void *agent,
                               void *buffer, size_t capacity, size_t *size)
{
    if (env && wile__busy(env, chart, agent))
        return wile__error(
            env, agent, WILE_ERROR_MISUSE,
            "error: wile_snapshot_save: the agent is in mid-step; save it from the game's loop");
    snapshot_writer writer = {
        .chart = chart,
        .brain = wile__checked_brain("wile_snapshot_save", env, chart, agent, true),
        .bytes = buffer,
        .capacity = buffer ? capacity : 0};
    if (!writer.brain)
        return WILE_ERROR_MISUSE;
    for (const char *magic = WILE_SNAPSHOT_MAGIC; *magic; magic++)
        save_number(&writer, (unsigned char)*magic, 1);
    save_number(&writer, WILE_SNAPSHOT_VERSION, 4);
    snapshot_writer size_field = writer;
    writer.size += 4;
    save_active_states(&writer);
    save_histories(&writer);
    wile__save_timers(&writer);
    wile__save_values(&writer);
    save_generator(&writer);
    save_delayed_events(&writer);
    save_kept_events(&writer);
    wile__save_keepers(&writer);
    size_t whole = writer.size + WILE_SNAPSHOT_TRAILER;
    if (size)
        *size = whole;
    if (!buffer)
        return WILE_OK;
    if (whole > capacity)
        return wile__error(
            env, agent, WILE_ERROR_MISUSE,
            "error: wile_snapshot_save: the buffer has %lu bytes and the snapshot needs %lu",
            (unsigned long)capacity, (unsigned long)whole);
    save_number(&size_field, whole, 4);
    save_number(&writer, wile__crc32(0, buffer, writer.size), 4);
    return WILE_OK;
}
