#include "snapshot/saved_reader.h"

#include "engine/timers.h"

static void saved_require(wile__saved_reader *reader, bool condition)
{
    if (!condition)
        reader->damaged = true;
}

static const unsigned char *saved_bytes(wile__saved_reader *reader, uint64_t size)
{
    saved_require(reader, size <= (uint64_t)(reader->end - reader->at));
    if (reader->damaged)
        return NULL;
    const unsigned char *bytes = reader->at;
    reader->at += size;
    return bytes;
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
    uint64_t length = 0;
    if (reader->version == 1)
        length = saved_number(reader, 4);
    else
        while (reader->at + length < reader->end && reader->at[length])
            length++;
    const unsigned char *bytes = saved_bytes(reader, length + 1);
    saved_require(reader, bytes && !bytes[length]);
    return reader->damaged ? "" : (const char *)bytes;
}

static int64_t saved_time(wile__saved_reader *reader, int64_t least)
{
    int64_t time = (int64_t)saved_number(reader, 8);
    saved_require(reader, time >= least && time <= WILE_TIME_MAX);
    return time;
}

static int64_t saved_time_left(wile__saved_reader *reader, int timer, bool at_deadline)
{
    if (timer == WILE_TIMER_EVERY)
        return saved_time(reader, at_deadline ? WILE_TIMER_OVERDUE : -WILE_TIME_MAX);
    if (timer == WILE_TIMER_AFTER && reader->version >= 2) {
        int64_t left = saved_time(reader, WILE_TIMER_SPENT);
        saved_require(reader, at_deadline || left != WILE_TIMER_OVERDUE);
        return left;
    }
    return saved_time(reader, timer == WILE_TIMER_HELD ? WILE_NOT_HOLDING : 0);
}

/* Follows a path down the chart. A name that is not where it was is looked for everywhere, if it
 * was unique. */
static void saved_state(wile__saved_reader *reader, const wile_chart *chart, wile__saved *record)
{
    int state = 0;
    for (uint64_t depth = saved_number(reader, 1); depth > 0; depth--) {
        record->name = saved_string(reader);
        bool was_unique = saved_number(reader, 1) != 0;
        record->parent = state;
        if (state >= 0)
            state = wile__names_child(&chart->names, state, record->name, strlen(record->name));
        if (state < 0 && was_unique)
            state = wile__names_unique(&chart->names, record->name);
        if (state >= 0 && wile__is_history(&chart->states[state]))
            state = -1;
        if (state >= 0)
            record->nearest = state;
    }
    record->state = state;
}

uint32_t wile__saved_next_checksum(wile__saved_reader *items)
{
    return (uint32_t)saved_number(items, 4);
}

static void saved_active(wile__saved_reader *reader, const wile_chart *chart, wile__saved *record)
{
    saved_state(reader, chart, record);
    /* Version 1 does not say, and a load must not complete a state for a second time. */
    record->flags = reader->version == 1 ? WILE_SAVED_COMPLETE : (unsigned)saved_number(reader, 1);
    saved_require(reader, record->flags <= WILE_SAVED_STATE_FLAGS);
    if (record->flags & WILE_SAVED_FINAL) {
        record->count = (uint32_t)saved_number(reader, 2);
        record->items = *reader;
        saved_bytes(reader, 4 * (uint64_t)record->count);
    }
}

wile__saved_twin wile__saved_next_twin(wile__saved_reader *items)
{
    wile__saved_twin twin = {0};
    uint64_t facets = saved_number(items, 2);
    saved_require(items, facets <= FACETS_ALL);
    for (int facet = 0; facet < FACET_COUNT; facet++)
        if (facets & 1U << facet)
            twin.facets.ids[facet] = (int)(saved_number(items, 4) & INT32_MAX);
    unsigned flags = (unsigned)saved_number(items, 1);
    twin.at_deadline = (flags & WILE_SAVED_AT_DEADLINE) != 0;
    twin.taken_last = (flags & WILE_SAVED_TAKEN_LAST) != 0;
    twin.timers = flags & ~(unsigned)(WILE_SAVED_AT_DEADLINE | WILE_SAVED_TAKEN_LAST);
    twin.running = (unsigned)saved_number(items, 1);
    saved_require(items, twin.timers < 1U << WILE_TIMER_KINDS && !(twin.running & ~twin.timers));
    for (int timer = 0; timer < WILE_TIMER_KINDS; timer++)
        if (twin.running & 1U << timer)
            twin.left[timer] = saved_time_left(items, timer, twin.at_deadline);
    return twin;
}

static void saved_twins(wile__saved_reader *reader, const wile_chart *chart, wile__saved *record)
{
    saved_require(reader, reader->version >= 2);
    saved_state(reader, chart, record);
    record->route = wile__saved_next_checksum(reader);
    record->count = (uint32_t)saved_number(reader, 4);
    record->items = *reader;
    for (uint32_t i = 0; i < record->count && !reader->damaged; i++)
        wile__saved_next_twin(reader);
}

static void saved_timer(wile__saved_reader *reader, const wile_chart *chart, wile__saved *record)
{
    saved_state(reader, chart, record);
    record->timer = (int)saved_number(reader, 1);
    record->route = wile__saved_next_checksum(reader);
    record->ordinal = (uint32_t)saved_number(reader, 4);
    record->value = saved_time_left(reader, record->timer, false);
    saved_require(reader, reader->version == 1 && record->timer <= WILE_TIMER_COOLDOWN);
}

wile__saved_member wile__saved_next_member(wile__saved_reader *items)
{
    wile__saved_member member = {.name = saved_string(items)};
    uint64_t type = saved_number(items, 1);
    saved_require(items, type <= WILE_TYPE_UINT64);
    member.type = items->damaged ? WILE_TYPE_DOUBLE : (wile_type)type;
    member.offset = items->version == 1 ? -1 : (int)saved_number(items, 2);
    member.bits = (int64_t)saved_number(items, 8);
    return member;
}

static void saved_kept(wile__saved_reader *reader, wile__saved *record)
{
    record->name = saved_string(reader);
    record->id = (int32_t)(uint32_t)saved_number(reader, 4);
    saved_require(reader, record->id >= 0 || record->id == WILE_EVENT_UNNAMED);
    record->was_deferred = reader->version >= 2 && saved_number(reader, 1) != 0;
    record->payload_size = (size_t)saved_number(reader, 4);
    record->payload = saved_bytes(reader, record->payload_size);
    record->count = (uint32_t)saved_number(reader, 4);
    record->items = *reader;
    for (uint32_t i = 0; i < record->count && !reader->damaged; i++)
        wile__saved_next_member(reader);
}

static void saved_variable(wile__saved_reader *reader, wile__saved *record)
{
    record->variable = saved_string(reader);
    record->value = (int64_t)saved_number(reader, 8);
    if (reader->version >= 2)
        record->first_value = wile__saved_next_checksum(reader);
}

/* ---- Events and send ids ---- */

/* What a snapshot says of a private name. `rest` is NULL if it says nothing. */
typedef struct saved_private {
    wile__private name;
    uint32_t doubt;
} saved_private;

static saved_private saved_private_name(wile__saved_reader *reader, const wile_chart *chart)
{
    wile__saved owner = {0};
    saved_state(reader, chart, &owner);
    saved_private saved = {.name = {owner.state, saved_string(reader)}};
    saved.doubt = wile__saved_next_checksum(reader);
    return saved;
}

static bool is_the_private_name(const wile_chart *chart, const char *name, wile__private wanted)
{
    size_t length = strlen(name);
    size_t rest = strlen(wanted.rest);
    if (length < rest || strcmp(name + length - rest, wanted.rest) != 0)
        return false;
    wile__private split = wile__split_private(chart, name);
    return split.state == wanted.state && split.rest == name + length - rest;
}

static wile__saved_name find_saved_name(const wile_chart *chart, const char *name,
                                        saved_private saved, bool is_event)
{
    int count = is_event ? chart->info.event_count : chart->send_ids.count;
    for (int i = 0; saved.name.rest && saved.name.state >= 0 && i < count; i++)
        if (is_the_private_name(chart,
                                is_event ? chart->events[i].info.name : chart->send_ids.items[i],
                                saved.name))
            return (wile__saved_name){i,
                                      saved.doubt != wile__private_doubt(chart, saved.name.state)};
    /* Under its old spelling, a private name could only be another state's. */
    if (saved.name.rest && wile__split_private(chart, name).state >= 0)
        return (wile__saved_name){-1, false};
    const wile__map *names = is_event ? &chart->event_names : &chart->send_ids.index;
    return (wile__saved_name){wile__map_get(names, 0, name, strlen(name)), false};
}

/* ---- Records ---- */

static bool saved_skip_tag(wile__saved_reader *reader, int tag)
{
    return reader->version >= 2 && reader->at < reader->end && *reader->at == tag &&
           saved_bytes(reader, 1);
}

bool wile__saved_next(wile__saved_reader *reader, const wile_chart *chart, wile__saved *record)
{
    if (reader->at == reader->end || reader->damaged)
        return false;
    saved_private event = {{-1, NULL}, 0};
    saved_private id = event;
    *record = (wile__saved){.name = ""};
    if (saved_skip_tag(reader, WILE_SAVED_VALUE_NAME))
        record->value_name = saved_string(reader);
    if (saved_skip_tag(reader, WILE_SAVED_PRIVATE_EVENT))
        event = saved_private_name(reader, chart);
    if (saved_skip_tag(reader, WILE_SAVED_PRIVATE_ID))
        id = saved_private_name(reader, chart);
    record->tag = (int)saved_number(reader, 1);
    switch (record->tag) {
    case WILE_SAVED_STOPPED:
        break;
    case WILE_SAVED_ACTIVE:
        saved_active(reader, chart, record);
        break;
    case WILE_SAVED_HISTORY:
    case WILE_SAVED_LEAF:
    case WILE_SAVED_KEEPER:
        saved_state(reader, chart, record);
        break;
    case WILE_SAVED_TWINS:
        saved_twins(reader, chart, record);
        break;
    case WILE_SAVED_TIMER:
        saved_timer(reader, chart, record);
        break;
    case WILE_SAVED_VARIABLE:
        saved_variable(reader, record);
        break;
    case WILE_SAVED_STATE_VARIABLE:
        saved_state(reader, chart, record);
        saved_variable(reader, record);
        record->ordinal = (uint32_t)saved_number(reader, 2);
        record->doubt = wile__saved_next_checksum(reader);
        break;
    case WILE_SAVED_ELAPSED:
        saved_state(reader, chart, record);
        record->value = saved_time(reader, 0);
        break;
    case WILE_SAVED_GENERATOR:
        record->value = (int64_t)saved_number(reader, 8);
        break;
    case WILE_SAVED_DELAYED:
        record->name = saved_string(reader);
        record->send_id = saved_string(reader);
        record->value = saved_time(reader, 0);
        record->event = find_saved_name(chart, record->name, event, true);
        record->cancel_id = find_saved_name(chart, record->send_id, id, false);
        break;
    case WILE_SAVED_KEPT:
        saved_kept(reader, record);
        record->event = find_saved_name(chart, record->name, event, true);
        break;
    default:
        reader->damaged = true;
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
    size_t covered = size - WILE_SNAPSHOT_TRAILER;
    *reader = (wile__saved_reader){.at = bytes + magic, .end = bytes + covered};
    uint64_t version = saved_number(reader, 4);
    if (version < 1 || version > WILE_SNAPSHOT_VERSION)
        return "the snapshot is of a newer version than this library reads, or is damaged";
    reader->version = (int)version;
    uint64_t whole = saved_number(reader, 4);
    if (whole != size)
        return whole > size ? "the snapshot is cut short"
                            : "the snapshot is damaged: other bytes follow it";
    wile__saved_reader trailer = {.at = bytes + covered, .end = bytes + size};
    if (wile__saved_next_checksum(&trailer) != wile__crc32(0, bytes, covered))
        return "the snapshot is damaged: its checksum is wrong";
    wile__saved_reader trial = *reader;
    wile__saved record;
    while (wile__saved_next(&trial, chart, &record))
        continue;
    return trial.damaged ? "the snapshot is damaged: a record is malformed" : NULL;
}
