/* Writes snapshots. */
#include "api/request.h"
#include "snapshot/snapshot_format.h"

#include "base/number.h"

#include <wile/snapshot.h>

/* Counts every byte, and stores those that fit. */
typedef struct snapshot_writer {
    const wile_chart *chart;
    const unsigned char *brain;
    unsigned char *bytes;
    size_t size, capacity;
} snapshot_writer;

static uint32_t sign_name(uint32_t crc, const char *name)
{
    return name ? wile__crc32(crc, name, strlen(name) + 1) : crc;
}

uint32_t wile__transition_signature(const wile_chart *chart, int transition)
{
    const wile_transition_info *info = &chart->transitions[transition].info;
    uint32_t crc = 0;
    for (int i = 0; i < info->targets.count; i++)
        crc = sign_name(crc, chart->states[info->targets.items[i]].info.name);
    for (int i = 0; i < info->events.count; i++)
        crc = sign_name(crc, chart->events[info->events.items[i]].info.name);
    if (!info->targets.count && info->actions.count)
        crc = sign_name(crc, chart->actions[info->actions.first].info.name);
    return crc;
}

static void save_number(snapshot_writer *writer, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++, writer->size++)
        if (writer->size < writer->capacity)
            writer->bytes[writer->size] = (unsigned char)(value >> 8 * i);
}

static void save_string(snapshot_writer *writer, const char *string)
{
    size_t length = strlen(string);
    save_number(writer, length, 4);
    for (size_t i = 0; i <= length; i++)
        save_number(writer, (unsigned char)string[i], 1);
}

static void save_path(snapshot_writer *writer, int index)
{
    const wile_state_info *state = &writer->chart->states[index].info;
    if (!index)
        return;
    save_path(writer, state->parent);
    save_string(writer, state->name);
    save_number(writer, wile__names_unique(&writer->chart->names, state->name) == index, 1);
}

static void save_state(snapshot_writer *writer, unsigned tag, int state)
{
    save_number(writer, tag, 1);
    save_number(writer, (uint64_t)writer->chart->states[state].info.depth, 1);
    save_path(writer, state);
}

static void save_states(snapshot_writer *writer, bool stopped)
{
    const wile_chart *chart = writer->chart;
    if (stopped)
        save_number(writer, WILE_SAVED_STOPPED, 1);
    for (int slot = 0; slot < chart->layout.slots && !stopped; slot++)
        for (int state = wile__slot(writer->brain, slot);
             state && chart->states[state].slot == slot; state = chart->states[state].info.parent)
            save_state(writer, WILE_SAVED_ACTIVE, state);
    for (int index = 0; index < chart->info.state_count; index++) {
        const wile__state *owner = &chart->states[index];
        if (owner->record < 0 || !wile__slot(writer->brain + owner->record, 0))
            continue;
        save_state(writer, WILE_SAVED_HISTORY, index);
        for (int slot = 0; slot < owner->width; slot++)
            if (wile__slot(writer->brain + owner->record, slot))
                save_state(writer, WILE_SAVED_LEAF,
                           wile__slot(writer->brain + owner->record, slot));
    }
}

static void save_timer(snapshot_writer *writer, int index, int timer, int64_t left)
{
    const wile_chart *chart = writer->chart;
    int source = chart->transitions[index].info.source;
    uint32_t signature = wile__transition_signature(chart, index);
    uint32_t ordinal = 0;
    for (int other = chart->states[source].info.transitions.first; other < index; other++)
        ordinal += chart->transitions[other].timers[timer] >= 0 &&
                   wile__transition_signature(chart, other) == signature;
    save_state(writer, WILE_SAVED_TIMER, source);
    save_number(writer, (uint64_t)timer, 1);
    save_number(writer, signature, 4);
    save_number(writer, ordinal, 4);
    save_number(writer, (uint64_t)left, 8);
}

static void save_timers(snapshot_writer *writer)
{
    const wile_chart *chart = writer->chart;
    for (int index = 0; index < chart->info.transition_count; index++) {
        const wile__transition *transition = &chart->transitions[index];
        for (int timer = 0; timer < WILE_TIMER_KINDS; timer++) {
            if (transition->timers[timer] < 0)
                continue;
            int64_t left = wile__get64(writer->brain + transition->timers[timer]);
            if (timer == WILE_TIMER_COOLDOWN
                    ? left > 0
                    : wile__active(chart, writer->brain, transition->info.source))
                save_timer(writer, index, timer, left);
        }
    }
}

static void save_payload(snapshot_writer *writer, const wile_event_info *event,
                         const unsigned char *payload)
{
    save_number(writer, event->payload_size, 4);
    for (size_t at = 0; at < event->payload_size; at++) {
        bool in_member = false;
        for (int i = 0; i < event->member_count; i++)
            in_member |= at - event->members[i].offset < wile__type_size(event->members[i].type);
        save_number(writer, in_member ? 0 : payload[at], 1);
    }
    save_number(writer, (uint64_t)event->member_count, 4);
    for (int i = 0; i < event->member_count; i++) {
        const wile_payload_info *member = &event->members[i];
        unsigned char value[8];
        wile__value_store(WILE_TYPE_DOUBLE, value,
                          wile__value_load(member->type, payload + member->offset));
        save_string(writer, member->name);
        save_number(writer, member->type, 1);
        save_number(
            writer,
            (uint64_t)wile__get64(wile__is_wide(member->type) ? payload + member->offset : value),
            8);
    }
}

static void save_events(snapshot_writer *writer)
{
    const wile_chart *chart = writer->chart;
    const wile__layout *layout = &chart->layout;
    for (int i = 0; i < wile__waiting_count(&layout->delayed, writer->brain); i++) {
        const unsigned char *entry = writer->brain + wile__waiting_entry(&layout->delayed, i);
        save_number(writer, WILE_SAVED_DELAYED, 1);
        save_string(writer, chart->events[wile__get32(entry + 8)].info.name);
        save_string(writer, wile__get32(entry + 12) < 0
                                ? ""
                                : chart->send_ids.items[wile__get32(entry + 12)]);
        save_number(writer, (uint64_t)wile__get64(entry), 8);
    }
    for (int i = 0; i < wile__waiting_count(&layout->kept, writer->brain); i++) {
        const unsigned char *entry = writer->brain + wile__waiting_entry(&layout->kept, i);
        const wile_event_info *event =
            wile_view_event(chart, wile_find_event(chart, wile__get32(entry)));
        save_number(writer, WILE_SAVED_KEPT, 1);
        save_string(writer, event ? event->name : "");
        save_number(writer, event ? 0 : (uint32_t)wile__get32(entry), 4);
        save_payload(writer, event && entry[4] ? event : &(wile_event_info){0},
                     entry + WILE_KEPT_HEADER);
    }
}

static void save_values(snapshot_writer *writer)
{
    const wile_chart *chart = writer->chart;
    for (int i = 0; i < chart->info.variable_count; i++) {
        if (chart->variables[i].in_agent)
            continue;
        save_number(writer, WILE_SAVED_VARIABLE, 1);
        save_string(writer, chart->variables[i].info.name);
        save_number(writer, (uint64_t)wile__get64(writer->brain + chart->variables[i].offset), 8);
    }
    if (chart->layout.generator) {
        save_number(writer, WILE_SAVED_GENERATOR, 1);
        save_number(writer, (uint64_t)wile__get64(writer->brain + chart->layout.generator), 8);
    }
}

wile_status wile_snapshot_save(wile_env *env, const wile_chart *chart, const void *agent,
                               void *buffer, size_t capacity, size_t *size)
{
    if (env && wile__busy(env, chart, agent))
        return wile__error(
            env, agent, WILE_ERROR_MISUSE,
            "error: wile_snapshot_save: the agent is in mid-step; save it from the game's loop");
    snapshot_writer writer = {chart,
                              wile__checked_brain("wile_snapshot_save", env, chart, agent, true),
                              buffer, 0, buffer ? capacity : 0};
    if (!writer.brain)
        return WILE_ERROR_MISUSE;
    bool stopped = wile__slot(writer.brain, 0) == WILE_STOPPED;
    for (const char *magic = WILE_SNAPSHOT_MAGIC; *magic; magic++)
        save_number(&writer, (unsigned char)*magic, 1);
    save_number(&writer, WILE_SNAPSHOT_VERSION, 4);
    snapshot_writer size_field = writer;
    writer.size += 4;
    save_states(&writer, stopped);
    save_timers(&writer);
    save_values(&writer);
    save_events(&writer);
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
