#include "snapshot/saved_reader.h"

#include "base/number.h"

static const unsigned char *saved_bytes(wile__saved_reader *reader, uint64_t size)
{
    reader->damaged |= size > (uint64_t)(reader->end - reader->at);
    if (reader->damaged)
        return NULL;
    reader->at += size;
    return reader->at - size;
}

static uint64_t saved_number(wile__saved_reader *reader, size_t size)
{
    const unsigned char *bytes = saved_bytes(reader, size);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static const char *saved_string(wile__saved_reader *reader)
{
    uint64_t length = saved_number(reader, 4);
    const unsigned char *bytes = saved_bytes(reader, length + 1);
    reader->damaged |= bytes && bytes[length];
    return reader->damaged ? "" : (const char *)bytes;
}

static int64_t saved_time(wile__saved_reader *reader, int64_t least)
{
    int64_t time = (int64_t)saved_number(reader, 8);
    reader->damaged |= time < least || time > WILE_TIME_MAX;
    return time;
}

static void saved_state(wile__saved_reader *reader, const wile_chart *chart, wile__saved *record)
{
    int state = 0;
    for (uint64_t depth = saved_number(reader, 1); depth > 0; depth--) {
        record->name = saved_string(reader);
        bool was_unique = saved_number(reader, 1) != 0;
        state = state < 0
                    ? -1
                    : wile__names_child(&chart->names, state, record->name, strlen(record->name));
        if (state < 0 && was_unique)
            state = wile__names_unique(&chart->names, record->name);
        if (state >= 0 && wile__is_history(&chart->states[state]))
            state = -1;
        record->nearest = state >= 0 ? state : record->nearest;
    }
    record->state = state;
}

static const char *saved_member(wile__saved_reader *reader, wile_type *type, int64_t *value)
{
    const char *name = saved_string(reader);
    uint64_t kind = saved_number(reader, 1);
    reader->damaged |= kind > WILE_TYPE_UINT64;
    *type = reader->damaged ? WILE_TYPE_DOUBLE : (wile_type)kind;
    *value = (int64_t)saved_number(reader, 8);
    return name;
}

static void saved_kept(wile__saved_reader *reader, wile__saved *record)
{
    record->name = saved_string(reader);
    record->id = (int32_t)(uint32_t)saved_number(reader, 4);
    record->payload_size = (size_t)saved_number(reader, 4);
    record->payload = saved_bytes(reader, record->payload_size);
    record->member_count = (uint32_t)saved_number(reader, 4);
    record->members = *reader;
    reader->damaged |= record->id < 0 && record->id != WILE_EVENT_UNNAMED;
    for (uint32_t i = 0; i < record->member_count && !reader->damaged; i++)
        saved_member(reader, &(wile_type){WILE_TYPE_DOUBLE}, &(int64_t){0});
}

bool wile__saved_next(wile__saved_reader *reader, const wile_chart *chart, wile__saved *record)
{
    if (reader->at == reader->end || reader->damaged)
        return false;
    *record = (wile__saved){.tag = (int)saved_number(reader, 1), .name = ""};
    switch (record->tag) {
    case WILE_SAVED_ACTIVE:
    case WILE_SAVED_HISTORY:
    case WILE_SAVED_LEAF:
        saved_state(reader, chart, record);
        break;
    case WILE_SAVED_TIMER:
        saved_state(reader, chart, record);
        record->timer = (int)saved_number(reader, 1);
        record->signature = (uint32_t)saved_number(reader, 4);
        record->ordinal = (uint32_t)saved_number(reader, 4);
        record->value = saved_time(reader, record->timer == WILE_TIMER_EVERY
                                               ? -WILE_TIME_MAX
                                               : -(record->timer == WILE_TIMER_HELD));
        reader->damaged |= record->timer >= WILE_TIMER_KINDS;
        break;
    case WILE_SAVED_VARIABLE:
        record->name = saved_string(reader);
        record->value = (int64_t)saved_number(reader, 8);
        break;
    case WILE_SAVED_GENERATOR:
        record->value = (int64_t)saved_number(reader, 8);
        break;
    case WILE_SAVED_DELAYED:
        record->name = saved_string(reader);
        record->send_id = saved_string(reader);
        record->value = saved_time(reader, 0);
        break;
    case WILE_SAVED_KEPT:
        saved_kept(reader, record);
        break;
    default:
        reader->damaged |= record->tag != WILE_SAVED_STOPPED;
        break;
    }
    return !reader->damaged;
}

const char *wile__saved_open(wile__saved_reader *reader, const wile_chart *chart,
                             const void *snapshot, size_t size)
{
    const size_t magic = sizeof WILE_SNAPSHOT_MAGIC - 1;
    const unsigned char *bytes = snapshot;
    if (!snapshot || !size)
        return "the snapshot is empty";
    if (memcmp(snapshot, WILE_SNAPSHOT_MAGIC, size < magic ? size : magic) != 0)
        return "this is not a snapshot";
    if (size < WILE_SNAPSHOT_HEADER + WILE_SNAPSHOT_TRAILER)
        return "the snapshot is cut short";
    *reader = (wile__saved_reader){bytes + magic, bytes + size, false};
    if (saved_number(reader, 4) != WILE_SNAPSHOT_VERSION)
        return "the snapshot is of a newer version than this library reads, or is damaged";
    uint64_t whole = saved_number(reader, 4);
    if (whole != size)
        return whole > size ? "the snapshot is cut short"
                            : "the snapshot is damaged: other bytes follow it";
    reader->end -= WILE_SNAPSHOT_TRAILER;
    if (saved_number(&(wile__saved_reader){reader->end, bytes + size, false}, 4) !=
        wile__crc32(0, bytes, size - WILE_SNAPSHOT_TRAILER))
        return "the snapshot is damaged: its checksum is wrong";
    wile__saved_reader trial = *reader;
    wile__saved record;
    while (wile__saved_next(&trial, chart, &record))
        continue;
    return trial.damaged ? "the snapshot is damaged: a record is malformed" : NULL;
}

void wile__saved_payload(const wile__saved *record, const wile_event_info *event,
                         unsigned char *payload)
{
    if (record->payload_size == event->payload_size)
        memcpy(payload, record->payload, event->payload_size);
    else
        memset(payload, 0, event->payload_size);
    wile__saved_reader members = record->members;
    for (uint32_t saved = 0; saved < record->member_count; saved++) {
        wile_type type = WILE_TYPE_DOUBLE;
        int64_t value = 0;
        const char *name = saved_member(&members, &type, &value);
        for (int i = 0; i < event->member_count; i++) {
            const wile_payload_info *member = &event->members[i];
            if (strcmp(member->name, name) != 0)
                continue;
            if (wile__is_wide(type) && member->type == type)
                wile__put64(payload + member->offset, value);
            else
                wile__value_store(
                    member->type, payload + member->offset,
                    wile__value_load(wile__is_wide(type) ? type : WILE_TYPE_DOUBLE, &value));
        }
    }
}
