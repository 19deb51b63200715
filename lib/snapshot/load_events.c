/* Restores the events that wait in a brain: delayed sends, and kept events with their payloads.
 *
 * A payload is rebuilt member by member, by name, so its struct may have changed. The bytes that no
 * member describes are carried over only while the struct seems to have the layout that it had. */
#include "engine/queue.h"
#include "snapshot/load.h"

#include <assert.h>

static const char *saved_event_name(const wile__saved *record)
{
    return *record->name ? record->name : "with no name";
}

const char *wile__check_room_for_events(wile__load *load)
{
    const wile_chart *chart = load->chart;
    const wile__layout *layout = &chart->layout;
    int kept = 0;
    int delayed = 0;
    wile__saved record;
    load->still_defers = layout->kept.capacity > 0;
    for (wile__saved_reader reader = load->records; wile__saved_next(&reader, chart, &record);) {
        int event = record.event.index;
        if (record.tag == WILE_SAVED_DELAYED && event >= 0)
            delayed++;
        if (record.tag == WILE_SAVED_KEPT && (event >= 0 || !*record.name))
            kept++;
        if (record.tag == WILE_SAVED_KEPT && event >= 0 &&
            WILE_KEPT_HEADER + chart->events[event].info.payload_size > layout->kept.entry_size)
            load->still_defers = false;
    }
    if (kept > (load->still_defers ? layout->kept.capacity : chart->queue_capacity))
        return "the snapshot holds more deferred events than this chart has room for; raise "
               "WILE_LIMIT_DEFERRED";
    if (layout->delayed.capacity && delayed > layout->delayed.capacity)
        return "the snapshot holds more delayed events than this chart has room for; raise "
               "WILE_LIMIT_DELAYED";
    return NULL;
}

static void note_guessed_copy(wile__load *load, const wile__saved *record)
{
    if (record->event.is_guess || record->cancel_id.is_guess)
        wile__note_change(load->changes,
                          "the waiting event %s could belong to more than one copy of a part; they "
                          "were paired in order",
                          record->name);
}

void wile__restore_delayed(wile__load *load, const wile__saved *record)
{
    const wile_chart *chart = load->chart;
    int event = record->event.index;
    if (event < 0 || !chart->layout.delayed.capacity) {
        wile__note_change(load->changes,
                          "the delayed event %s was dropped: the chart no longer sends it",
                          record->name);
        return;
    }
    int id = record->cancel_id.index;
    if (id < 0 && *record->send_id)
        wile__note_change(load->changes,
                          "the delayed event %s can no longer be cancelled: the id %s is gone",
                          record->name, record->send_id);
    note_guessed_copy(load, record);
    wile__delay(load->step, event, record->value, id);
}

/* ---- Payloads ---- */

static const wile_payload_info *find_payload_member(const wile_event_info *event, const char *name)
{
    for (int i = 0; i < event->member_count; i++)
        if (strcmp(event->members[i].name, name) == 0)
            return &event->members[i];
    return NULL;
}

static bool was_member_saved(const wile__saved *record, const char *name)
{
    wile__saved_reader members = record->items;
    for (uint32_t i = 0; i < record->count; i++)
        if (strcmp(wile__saved_next_member(&members).name, name) == 0)
            return true;
    return false;
}

static bool has_a_member_moved(const wile__saved *record, const wile_event_info *event)
{
    wile__saved_reader members = record->items;
    for (uint32_t i = 0; i < record->count; i++) {
        wile__saved_member saved = wile__saved_next_member(&members);
        const wile_payload_info *member = find_payload_member(event, saved.name);
        if (member && saved.offset >= 0 &&
            ((size_t)saved.offset != member->offset ||
             wile__type_size(saved.type) != wile__type_size(member->type)))
            return true;
    }
    return false;
}

static bool has_undescribed_bytes(const wile__saved *record)
{
    for (size_t at = 0; at < record->payload_size; at++)
        if (record->payload[at])
            return true;
    return false;
}

/* Returns whether the member now holds exactly the saved value. */
static bool store_member(const wile__saved_member *saved, wile_type type, unsigned char *at)
{
    bool wide = wile__is_wide(saved->type);
    if (wide && wile__is_wide(type) && (type == saved->type || saved->bits >= 0)) {
        wile__put64(at, saved->bits);
        return true;
    }
    wile_type saved_as = wide ? saved->type : WILE_TYPE_DOUBLE;
    wile__value_store(type, at, wile__value_load(saved_as, &saved->bits));
    int64_t back = 0;
    wile__value_store(saved_as, &back, wile__value_load(type, at));
    return back == saved->bits ||
           (!wide && wile__value_load(type, at) == wile__value_load(saved_as, &saved->bits));
}

static void restore_members(wile__load *load, const wile__saved *record,
                            const wile_event_info *event, unsigned char *payload)
{
    wile__saved_reader members = record->items;
    for (uint32_t i = 0; i < record->count; i++) {
        wile__saved_member saved = wile__saved_next_member(&members);
        const wile_payload_info *member = find_payload_member(event, saved.name);
        if (!member)
            wile__note_change(load->changes, "the payload of %s has lost its member %s",
                              record->name, saved.name);
        else if (!store_member(&saved, member->type, payload + member->offset))
            wile__note_change(load->changes,
                              "in the payload of %s, %s was clamped or rounded to fit its type, %s",
                              record->name, saved.name, wile__type_name(member->type));
    }
    for (int i = 0; i < event->member_count; i++)
        if (!was_member_saved(record, event->members[i].name))
            wile__note_change(load->changes,
                              "the payload of %s has a new member, %s, with no saved value",
                              record->name, event->members[i].name);
}

static void restore_payload(wile__load *load, const wile__saved *record,
                            const wile_event_info *event, unsigned char *payload)
{
    memset(payload, 0, event->payload_size);
    if (record->payload_size != event->payload_size)
        wile__note_change(
            load->changes,
            "the payload of %s has a new size, so only its declared members were kept",
            record->name);
    else if (!has_a_member_moved(record, event))
        memcpy(payload, record->payload, event->payload_size);
    else if (has_undescribed_bytes(record))
        wile__note_change(
            load->changes,
            "the payload of %s has a new layout, so only its declared members were kept",
            record->name);
    restore_members(load, record, event, payload);
}

/* ---- Kept events ---- */

static wile__message rebuild_message(wile__load *load, const wile__saved *record, int event)
{
    const wile_chart *chart = load->chart;
    if (event < 0) {
        int named = wile_find_event(chart, record->id);
        if (named >= 0)
            wile__note_change(load->changes,
                              "a deferred event with no name has lost its id, %d, which is now %s",
                              record->id, chart->events[named].info.name);
        return (wile__message){named < 0 ? record->id : WILE_EVENT_UNNAMED, WILE_EVENT_UNNAMED,
                               NULL};
    }
    const wile__event *known = &chart->events[event];
    wile__message message = wile__own_message(chart, event);
    if (record->payload_size) {
        restore_payload(load, record, &known->info, load->step->scratch);
        message.payload = load->step->scratch;
    } else if (known->declared && known->info.payload_size) {
        wile__note_change(load->changes, "the deferred event %s now has a payload, which is zeroed",
                          record->name);
    }
    return message;
}

void wile__restore_kept(wile__load *load, const wile__saved *record)
{
    assert(record->tag == WILE_SAVED_KEPT);
    int event = record->event.index;
    if (event < 0 && *record->name) {
        wile__note_change(load->changes,
                          "the deferred event %s was dropped: the chart no longer names it",
                          record->name);
        return;
    }
    note_guessed_copy(load, record);
    wile__message message = rebuild_message(load, record, event);
    if (load->still_defers) {
        wile__keep(load->step, message);
        return;
    }
    wile__note_change(load->changes, "the deferred event %s was sent again",
                      saved_event_name(record));
    wile__enqueue(load->step, false, message);
}

bool wile__note_released_events(wile__load *load)
{
    const wile_chart *chart = load->chart;
    bool any = false;
    wile__saved record;
    for (wile__saved_reader reader = load->records; wile__saved_next(&reader, chart, &record);) {
        if (record.tag != WILE_SAVED_KEPT || !record.was_deferred || !load->still_defers)
            continue;
        int event = record.event.index;
        bool dropped = event < 0 && *record.name;
        if (dropped || wile__is_deferred_now(chart, load->step->brain,
                                             event >= 0 ? event : WILE_EVENT_UNNAMED))
            continue;
        wile__note_change(load->changes,
                          "the deferred event %s was sent again: no active state defers it",
                          saved_event_name(&record));
        any = true;
    }
    return any;
}
