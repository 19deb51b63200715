/* The game's end of the connection that protocol.h describes.
 *
 * Messages wait in the outbox until the socket takes them. If the recorder finds it full, the rest
 * of that recording is dropped. Once the outbox has drained a new recording starts, and the status
 * counts a gap. So a slow reader costs the game neither time nor memory. */
#include "live/live_state.h"

#include <string.h>

#define STATUS_PERIOD WILE_MS(500)

enum { MOST_RECEIVED = 4096, LARGEST_STATUS = 256 << 10 };

static size_t outbox_room(const wile_live *live)
{
    return WILE_LIVE_LARGEST_MESSAGE - live->session.queued;
}

/* Makes the message whose body starts at `body` reach to the end of what is queued. */
static void write_header(wile_live *live, wile__live_message kind, size_t body)
{
    unsigned char *header = live->outbox + body - WILE_LIVE_HEADER;
    header[0] = (unsigned char)kind;
    for (int i = 0; i < 4; i++)
        header[1 + i] = (unsigned char)((live->session.queued - body) >> 8 * i);
}

static bool queue_recording(void *user, const void *bytes, size_t size)
{
    wile_live *live = user;
    wile__live_session *session = &live->session;
    session->overflowed |= WILE_LIVE_HEADER + size > outbox_room(live);
    /* The recorder is not told, or it would report an error to the game. */
    if (session->overflowed)
        return true;
    if (!session->open_recording)
        session->open_recording = session->queued += WILE_LIVE_HEADER;
    memcpy(live->outbox + session->queued, bytes, size);
    session->queued += size;
    write_header(live, WILE_LIVE_RECORDING, session->open_recording);
    return true;
}

/* The outbox must have room. */
static void restart_recording(wile_live *live)
{
    wile__live_session *session = &live->session;
    session->gaps += session->overflowed;
    session->overflowed = session->restarting = false;
    session->queued += WILE_LIVE_HEADER;
    write_header(live, WILE_LIVE_RESTART, session->queued);
    session->open_recording = 0;
    wile__followers_record(live, queue_recording);
}

static void queue_status(wile_live *live)
{
    wile__live_session *session = &live->session;
    if (outbox_room(live) < WILE_LIVE_HEADER + LARGEST_STATUS)
        return;
    if (session->paused)
        wile__census_take(live, true);
    size_t body = session->queued + WILE_LIVE_HEADER;
    session->queued = body + wile__live_status(live, (char *)live->outbox + body, LARGEST_STATUS);
    write_header(live, WILE_LIVE_STATUS, body);
    session->news = false;
    live->reported_at = live->time;
}

void wile__live_hang_up(wile_live *live)
{
    wile__loopback_close(&live->link);
    wile_recorder_destroy(live->session.recorder);
    memset(&live->session, 0, sizeof live->session);
    wile__renew_watches(live);
}

static void welcome(wile_live *live)
{
    wile__live_session *session = &live->session;
    session->attached = session->news = true;
    session->queued = sizeof WILE_LIVE_WELCOME - 1;
    memcpy(live->outbox, WILE_LIVE_WELCOME, session->queued);
    restart_recording(live);
    for (int i = 0; i < live->crowd_end; i++)
        wile__census_forget(live, &live->crowds[i]);
    wile__census_take(live, true);
}

/* Returns false if the caller does not keep to the protocol. */
static bool take_byte(wile_live *live, char byte)
{
    wile__live_session *session = &live->session;
    if (!session->attached) {
        if (byte != WILE_LIVE_HELLO[session->greeted++])
            return false;
        if (byte == '\n')
            welcome(live);
    } else if (byte == '\n') {
        session->order[session->order_size] = '\0';
        session->order_size = 0;
        session->news = true;
        wile__live_obey(live, session->order);
    } else {
        session->order[session->order_size++] = byte;
    }
    return byte && session->order_size < sizeof session->order;
}

static bool receive_orders(wile_live *live)
{
    char bytes[MOST_RECEIVED];
    int size = wile__loopback_receive(live->link, bytes, sizeof bytes);
    for (int i = 0; i < size; i++)
        if (!take_byte(live, bytes[i]))
            return false;
    return size >= 0;
}

static bool send_messages(wile_live *live)
{
    wile__live_session *session = &live->session;
    bool has_room = outbox_room(live) > WILE_LIVE_LARGEST_MESSAGE / 2;
    if (session->overflowed ? !session->queued : session->restarting && has_room)
        restart_recording(live);
    bool is_due = session->news || live->time - live->reported_at >= STATUS_PERIOD;
    if (is_due && !session->overflowed)
        queue_status(live);
    session->open_recording = 0;
    int waiting = (int)(session->queued - session->sent);
    int sent = waiting ? wile__loopback_send(live->link, live->outbox + session->sent, waiting) : 0;
    if (sent < 0)
        return false;
    session->sent += (size_t)sent;
    if (sent == waiting)
        session->sent = session->queued = 0;
    return true;
}

void wile__live_exchange(wile_live *live)
{
    if (live->link != WILE_NO_SOCKET && !receive_orders(live))
        wile__live_hang_up(live);
    if (!live->session.attached) {
        /* A caller that has not said hello by now must not keep the next one out. */
        wile__socket caller = wile__loopback_accept(live->listener);
        if (caller == WILE_NO_SOCKET)
            return;
        wile__live_hang_up(live);
        live->link = caller;
    } else if (!send_messages(live)) {
        wile__live_hang_up(live);
    }
}
