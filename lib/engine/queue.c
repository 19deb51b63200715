#include "engine/queue.h"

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
    if (size ? payload && size == known->info.payload_size
             : !known->declared || !known->info.payload_size)
        return WILE_OK;
    return wile__error(env, agent, WILE_ERROR_MISUSE,
                       "error: the event %s has a payload of %lu bytes, and was given %lu",
                       known->info.name, (unsigned long)known->info.payload_size,
                       payload ? (unsigned long)size : 0UL);
}

static wile_status no_room(wile__step *step, int event, const char *queue, int capacity,
                           const char *limit)
{
    const wile_chart *chart = step->call.chart;
    const wile_state_info *leaf =
        &chart->states[wile__slot(step->brain, 0) % chart->info.state_count].info;
    char buffer[512];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_printf(
        &text,
        "no room for the event %s: %d %s events are already waiting; raise the chart's limit, %s",
        event >= 0 ? chart->events[event].info.name : "(unnamed)", capacity, queue, limit);
    return wile__step_error(step, WILE_ERROR_QUEUE_FULL, leaf->place, buffer);
}

/* A declared payload is never missing: callbacks get zeros when the chart itself sends the event.
 */
static void pack(const wile_chart *chart, unsigned char *entry, wile__message message)
{
    const wile__event *event = message.event >= 0 ? &chart->events[message.event] : NULL;
    size_t size = event && (message.payload || event->declared) ? event->info.payload_size : 0;
    wile__put32(entry, message.id);
    entry[4] = size > 0;
    if (size && message.payload)
        memcpy(entry + WILE_KEPT_HEADER, message.payload, size);
    else if (size)
        memset(entry + WILE_KEPT_HEADER, 0, size);
}

wile__message wile__unpack(wile__step *step, const unsigned char *entry)
{
    const wile_chart *chart = step->call.chart;
    int id = wile__get32(entry);
    int event = wile_find_event(chart, id);
    wile__message message = {id, event < 0 ? WILE_EVENT_UNNAMED : event, NULL};
    if (event >= 0 && entry[4])
        message.payload =
            memcpy(step->scratch, entry + WILE_KEPT_HEADER, chart->events[event].info.payload_size);
    return message;
}

static unsigned char *queue_entry(const wile__step *step, bool raised, int position)
{
    const wile_chart *chart = step->call.chart;
    int capacity = raised ? chart->raised_capacity : chart->queue_capacity;
    position -= position >= capacity ? capacity : 0;
    return step->scratch + (raised ? chart->scratch.raised : chart->scratch.sent) +
           (size_t)position * chart->scratch.entry;
}

wile_status wile__enqueue(wile__step *step, bool raised, wile__message message)
{
    const wile_chart *chart = step->call.chart;
    wile__queue *queue = raised ? &step->progress.raised : &step->progress.sent;
    if (queue->count == (raised ? chart->raised_capacity : chart->queue_capacity))
        return no_room(step, message.event, raised ? "raised" : "sent", queue->count,
                       "WILE_LIMIT_QUEUED");
    pack(chart, queue_entry(step, raised, queue->first + queue->count++), message);
    step->call.interrupted_ = 1;
    return WILE_QUEUED;
}

wile__message wile__dequeue(wile__step *step, bool raised)
{
    const wile_chart *chart = step->call.chart;
    wile__queue *queue = raised ? &step->progress.raised : &step->progress.sent;
    const unsigned char *entry = queue_entry(step, raised, queue->first);
    queue->count--;
    if (++queue->first == (raised ? chart->raised_capacity : chart->queue_capacity))
        queue->first = 0;
    return wile__unpack(step, entry);
}

wile_status wile__keep(wile__step *step, wile__message message)
{
    const wile__waiting_list *list = &step->call.chart->layout.kept;
    unsigned char *entry =
        wile__waiting_insert(list, step->brain, wile__waiting_count(list, step->brain));
    if (!entry)
        return no_room(step, message.event, "deferred", list->capacity, "WILE_LIMIT_DEFERRED");
    pack(step->call.chart, entry, message);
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
        no_room(step, event, "delayed", list->capacity, "WILE_LIMIT_DELAYED");
        return;
    }
    wile__put64(entry, delay);
    wile__put32(entry + 8, event);
    wile__put32(entry + 12, send_id);
}

void wile__cancel(wile__step *step, int send_id)
{
    const wile__waiting_list *list = &step->call.chart->layout.delayed;
    for (int index = wile__waiting_count(list, step->brain); index-- > 0;)
        if (wile__get32(step->brain + wile__waiting_entry(list, index) + 12) == send_id)
            wile__waiting_remove(list, step->brain, index);
}

wile__message wile__take_delayed(wile__step *step)
{
    const wile_chart *chart = step->call.chart;
    int event = wile__get32(step->brain + wile__waiting_entry(&chart->layout.delayed, 0) + 8);
    wile__waiting_remove(&chart->layout.delayed, step->brain, 0);
    wile__message message = wile__own_message(chart, event);
    if (chart->events[event].declared && chart->events[event].info.payload_size)
        message.payload = memset(step->scratch, 0, chart->events[event].info.payload_size);
    return message;
}

wile_status wile_raise(const wile_call *call, int event, const void *payload, size_t size)
{
    wile_env *env = call ? call->env : NULL;
    wile__step *step = env ? wile__busy(env, call->chart, call->agent) : NULL;
    if (!step)
        return wile__error(env, NULL, WILE_ERROR_MISUSE,
                           "error: wile_raise needs the wile_call of a callback in progress");
    wile__message message;
    wile_status status =
        wile__message_make(env, call->chart, call->agent, event, payload, size, &message);
    if (status == WILE_OK)
        return wile__enqueue(step, true, message);
    step->call.interrupted_ = 1;
    return step->progress.status = status;
}
