/* Events that wait.
 *
 * Within a call, the raised and the sent events share one run of bytes. Each is appended with a
 * mark that says which queue it is in, and takes only as much room as its own payload needs. Taking
 * one changes its mark, and the gaps are closed when the bytes run out:
 *
 *     [taken] [sent: hit, 8 bytes] [taken] [raised: done] [sent: go] ...free...
 *
 * Deferred events and delayed sends outlast the call, so they are lists in the brain. */
#include "engine/queue.h"

enum { ENTRY_TAKEN, ENTRY_RAISED, ENTRY_SENT };

/* Offsets of the members of an entry: in a step's queues, among the kept events, and among the
 * delayed sends. The first two start with the event's id, and the last with the time left. */
enum { QUEUED_SIZE_AT = 4, QUEUED_MARK_AT = 6 };
enum { KEPT_HAS_PAYLOAD_AT = 4 };
enum { DELAYED_EVENT_AT = 8, DELAYED_SEND_ID_AT = 12 };

wile_status wile__message_make(wile_env *env, const wile_chart *chart, const void *agent, int id,
                               const void *payload, size_t size, wile__message *message)
{
    int event = wile_find_event(chart, id);
    *message = (wile__message){id, event < 0 ? WILE_EVENT_UNNAMED : event,
                               event >= 0 && size ? payload : NULL};
    if (id < 0 && id != WILE_EVENT_UNNAMED)
        return wile__error(env, agent, WILE_ERROR_MISUSE,
                           "error: %d is not an event that can be sent; for a tick, call wile_tick",
                           id);
    if (event < 0)
        return WILE_OK;
    const wile__event *known = &chart->events[event];
    bool may_be_empty = !known->declared || !known->info.payload_size;
    if (size ? payload && size == known->info.payload_size : may_be_empty)
        return WILE_OK;
    return wile__error(env, agent, WILE_ERROR_MISUSE,
                       "error: the event %s has a payload of %lu bytes, and was given %lu",
                       known->info.name, (unsigned long)known->info.payload_size,
                       payload ? (unsigned long)size : 0UL);
}

static WILE_NOINLINE wile_status no_room(wile__step *step, int event, const char *queue, int count,
                                         const char *remedy)
{
    const wile_chart *chart = step->call.chart;
    /* Not step->brain: a batched update goes from agent to agent without telling the step. */
    const unsigned char *brain = wile__brain_of(step->call.env, chart, step->call.agent);
    int state = brain ? wile__deepest(chart, brain, 0) : 0;
    char buffer[512];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_printf(&text, "no room for the event %s: %d %s events are already waiting; %s",
                      event >= 0 ? chart->events[event].info.name : "(unnamed)", count, queue,
                      remedy);
    wile_place place = chart->states[state < chart->info.state_count ? state : 0].info.place;
    return wile__step_error(step, WILE_ERROR_QUEUE_FULL, place, buffer);
}

/* A declared payload is never missing: callbacks get zeros when the chart sends the event. */
static size_t stored_size(const wile_chart *chart, wile__message message)
{
    const wile__event *event = message.event >= 0 ? &chart->events[message.event] : NULL;
    return event && (message.payload || event->declared) ? event->info.payload_size : 0;
}

static void store_payload(unsigned char *to, wile__message message, size_t size)
{
    if (message.payload)
        memcpy(to, message.payload, size);
    else
        memset(to, 0, size);
}

/* `payload` is NULL if none was stored. */
static wile__message load_message(wile__step *step, int id, const unsigned char *payload)
{
    const wile_chart *chart = step->call.chart;
    int event = wile_find_event(chart, id);
    wile__message message = {id, event < 0 ? WILE_EVENT_UNNAMED : event, NULL};
    if (event >= 0 && payload)
        message.payload = memcpy(step->scratch, payload, chart->events[event].info.payload_size);
    return message;
}

wile__message wile__unpack(wile__step *step, const unsigned char *entry)
{
    return load_message(step, wile__get32(entry),
                        entry[KEPT_HAS_PAYLOAD_AT] ? entry + WILE_KEPT_HEADER : NULL);
}

static wile__room room_of(const wile__step *step)
{
    const wile__scratch *layout = &step->call.chart->scratch;
    if (step->room)
        return *step->room;
    return (wile__room){step->scratch + layout->queues, layout->size - layout->queues};
}

static uint32_t queued_length(const unsigned char *entry)
{
    return WILE_QUEUED_HEADER + (uint32_t)wile__get16(entry + QUEUED_SIZE_AT);
}

static void close_gaps(wile__progress *progress, unsigned char *bytes)
{
    uint32_t end = 0;
    for (uint32_t at = 0; at < progress->queued_bytes;) {
        uint32_t length = queued_length(bytes + at);
        if (bytes[at + QUEUED_MARK_AT] != ENTRY_TAKEN) {
            memmove(bytes + end, bytes + at, length);
            end += length;
        }
        at += length;
    }
    progress->queued_bytes = end;
    progress->raised.next = progress->sent.next = 0;
}

wile_status wile__enqueue(wile__step *step, bool raised, wile__message message)
{
    const wile_chart *chart = step->call.chart;
    wile__progress *progress = &step->progress;
    wile__queue *queue = raised ? &progress->raised : &progress->sent;
    const char *name = raised ? "raised" : "sent";
    if (queue->count == (raised ? chart->raised_capacity : chart->queue_capacity))
        return no_room(step, message.event, name, queue->count,
                       raised ? "raise the chart's limit, WILE_LIMIT_QUEUED"
                              : "send between agents with wile_post, or raise the chart's limit, "
                                "WILE_LIMIT_QUEUED");

    wile__room room = room_of(step);
    size_t size = stored_size(chart, message);
    if (progress->queued_bytes + WILE_QUEUED_HEADER + size > room.size)
        close_gaps(progress, room.bytes);
    if (progress->queued_bytes + WILE_QUEUED_HEADER + size > room.size)
        return no_room(step, message.event, name, queue->count,
                       "the queues have filled their memory: send between agents with wile_post, "
                       "or give them more with wile_lend_memory");

    unsigned char *entry = room.bytes + progress->queued_bytes;
    wile__put32(entry, message.id);
    wile__put16(entry + QUEUED_SIZE_AT, (int)size);
    entry[QUEUED_MARK_AT] = raised ? ENTRY_RAISED : ENTRY_SENT;
    store_payload(entry + WILE_QUEUED_HEADER, message, size);
    progress->queued_bytes += queued_length(entry);
    queue->count++;
    step->call.interrupted_ = 1;
    return WILE_QUEUED;
}

wile__message wile__dequeue(wile__step *step, bool raised)
{
    wile__queue *queue = raised ? &step->progress.raised : &step->progress.sent;
    unsigned char *bytes = room_of(step).bytes;
    assert(queue->count > 0);
    while (bytes[queue->next + QUEUED_MARK_AT] != (raised ? ENTRY_RAISED : ENTRY_SENT))
        queue->next += queued_length(bytes + queue->next);
    assert(queue->next < step->progress.queued_bytes);
    unsigned char *entry = bytes + queue->next;
    entry[QUEUED_MARK_AT] = ENTRY_TAKEN;
    queue->count--;
    bool has_payload = wile__get16(entry + QUEUED_SIZE_AT) > 0;
    return load_message(step, wile__get32(entry), has_payload ? entry + WILE_QUEUED_HEADER : NULL);
}

wile_status wile__keep(wile__step *step, wile__message message)
{
    const wile__waiting_list *list = &step->call.chart->layout.kept;
    unsigned char *entry =
        wile__waiting_insert(list, step->brain, wile__waiting_count(list, step->brain));
    if (!entry)
        return no_room(step, message.event, "deferred", list->capacity,
                       "raise the chart's limit, WILE_LIMIT_DEFERRED");
    size_t size = stored_size(step->call.chart, message);
    wile__put32(entry, message.id);
    entry[KEPT_HAS_PAYLOAD_AT] = size > 0;
    store_payload(entry + WILE_KEPT_HEADER, message, size);
    return WILE_DEFERRED;
}

void wile__delay(wile__step *step, int event, wile_time delay, int send_id)
{
    const wile__waiting_list *list = &step->call.chart->layout.delayed;
    int index = wile__waiting_count(list, step->brain);
    while (index > 0 && wile__get64(step->brain + wile__waiting_entry(list, index - 1)) > delay)
        index--;
    unsigned char *entry = wile__waiting_insert(list, step->brain, index);
    if (!entry) {
        no_room(step, event, "delayed", list->capacity,
                "raise the chart's limit, WILE_LIMIT_DELAYED");
        return;
    }
    wile__put64(entry, delay);
    wile__put32(entry + DELAYED_EVENT_AT, event);
    wile__put32(entry + DELAYED_SEND_ID_AT, send_id);
}

void wile__cancel(wile__step *step, int send_id)
{
    const wile__waiting_list *list = &step->call.chart->layout.delayed;
    for (int index = wile__waiting_count(list, step->brain); index-- > 0;)
        if (wile__get32(step->brain + wile__waiting_entry(list, index) + DELAYED_SEND_ID_AT) ==
            send_id)
            wile__waiting_remove(list, step->brain, index);
}

wile__message wile__take_delayed(wile__step *step)
{
    const wile_chart *chart = step->call.chart;
    int event = wile__get32(step->brain + wile__waiting_entry(&chart->layout.delayed, 0) +
                            DELAYED_EVENT_AT);
    wile__waiting_remove(&chart->layout.delayed, step->brain, 0);
    wile__message message = wile__own_message(chart, event);
    if (chart->events[event].declared && chart->events[event].info.payload_size)
        message.payload = memset(step->scratch, 0, chart->events[event].info.payload_size);
    return message;
}
