/* The input is all that comes from a socket. It goes to a game, as from `wile live --attach`, and
 * then to that command, as from a game. This file stands in for lib/live/loopback.c. */
#include "fuzz.h"

#include "live/attach.h"
#include "live/loopback.h"
#include "live/protocol.h"

#include <stdlib.h>
#include <string.h>
#include <wile/live.h>

enum { AGENTS = 40, PIECE = 61 };

static struct wire {
    const uint8_t *unread;
    size_t left, sent;
    int callers;
} wire;

wile__socket wile__loopback_listen(int port)
{
    return port;
}

wile__socket wile__loopback_accept(wile__socket listener)
{
    return wire.callers++ ? WILE_NO_SOCKET : listener;
}

wile__socket wile__loopback_connect(int port)
{
    return wile__loopback_accept(port);
}

int wile__loopback_send(wile__socket link, const void *bytes, int size)
{
    REQUIRE(link != WILE_NO_SOCKET && size > 0 && size <= WILE_LIVE_LARGEST_MESSAGE);
    free(fuzz_copy(bytes, (size_t)size));
    wire.sent += (size_t)size;
    return size;
}

int wile__loopback_receive(wile__socket link, void *bytes, int size)
{
    REQUIRE(link != WILE_NO_SOCKET && size >= PIECE);
    size_t piece = wire.left < PIECE ? wire.left : PIECE;
    if (!piece)
        return 0;
    memcpy(bytes, wire.unread, piece);
    wire.unread += piece;
    wire.left -= piece;
    return (int)piece;
}

void wile__loopback_close(wile__socket *link)
{
    *link = WILE_NO_SOCKET;
}

static void feed_a_game(const uint8_t *data, size_t size)
{
    const wile_chart *chart = fuzz_enemy();
    size_t stride = wile_view_chart(chart)->brain_size;
    wile_env env = fuzz_env();
    unsigned char *brains = fuzz_copy(NULL, AGENTS * stride);
    for (size_t i = 1; i < AGENTS; i++) /* the first is not started */
        REQUIRE(wile_start(&env, chart, brains + i * stride) == WILE_OK);
    wire = (struct wire){.unread = data, .left = size};
    wile_live *live = wile_live_create(&env, NULL);
    REQUIRE(wile_live_name(live, "enemy", chart, brains, AGENTS, stride) == WILE_OK);
    for (size_t frame = 0; frame < 3 * (size / PIECE) + 12; frame++)
        if (wile_live_frame(live, WILE_MS(100)))
            wile_tick_all(&env, chart, brains + stride, 3, stride, WILE_MS(100));
    size_t hello = strlen(WILE_LIVE_HELLO);
    if (size < hello || memcmp(data, WILE_LIVE_HELLO, hello) != 0)
        REQUIRE(!wire.sent && !env.observers_ && wile_live_frame(live, 0));
    wile_live_destroy(live);
    REQUIRE(!env.observers_);
    free(brains);
}

/* The recording in it has a target of its own, and drawing its charts would be slow. */
static void feed_the_command(const uint8_t *data, size_t size)
{
    static const char save[] = "{\"version\": 1, \"ask\": \"save\"}";
    wire = (struct wire){.unread = data, .left = size};
    live_source source;
    REQUIRE(live_attach_open(&source, WILE_LIVE_PORT));
    for (size_t poll = 0; poll < size / PIECE + 2; poll++)
        source.poll(source.self);
    wile__text reply = {0};
    live_answer(&source, save, strlen(save), &reply);
    REQUIRE(strstr(wile__text_string(&reply), "\"hex\"") != NULL);
    wile__text_free(&reply);
    live_attach_close(&source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    feed_a_game(data, size);
    feed_the_command(data, size);
    return 0;
}
