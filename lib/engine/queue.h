/* Events that wait: within a call in its queues, and across calls in the brain. */
#ifndef WILE_QUEUE_H
#define WILE_QUEUE_H

#include "engine/step.h"

/* An event on its way to the machine. */
typedef struct wile__message {
    int id;
    int event; /* its index, or WILE_EVENT_UNNAMED, WILE_EVENT_TICK or WILE_EVENT_NONE */
    const void *payload;
} wile__message;

/* Looks up the game's event and checks the size of its payload. */
wile_status wile__message_make(wile_env *env, const wile_chart *chart, const void *agent, int id,
                               const void *payload, size_t size, wile__message *message);

/* An event that the chart itself sends. */
static inline wile__message wile__own_message(const wile_chart *chart, int event)
{
    return (wile__message){chart->events[event].info.id, event, NULL};
}

/* Each of these reports a full queue as the step's error. */
wile_status wile__enqueue(wile__step *step, bool raised, wile__message message);
wile_status wile__keep(wile__step *step, wile__message message);
void wile__delay(wile__step *step, int event, wile_time delay, int send_id);

void wile__cancel(wile__step *step, int send_id);

/* Each of these copies the payload to the start of the scratch, where it is aligned. */
wile__message wile__dequeue(wile__step *step, bool raised);
wile__message wile__unpack(wile__step *step, const unsigned char *entry);
/* Removes the delayed send that is due first. */
wile__message wile__take_delayed(wile__step *step);

#endif
