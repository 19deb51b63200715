#include "rig.h"

#include "live/protocol.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct hit {
    int damage;
} hit;

typedef struct grab {
    sentry *by;
} grab;

static void approach(const wile_call *call)
{
    sentry *self = call->agent;
    self->distance -= self->speed * (float)call->argument;
}

static void count_exit(const wile_call *call)
{
    ((sentry *)call->agent)->exits++;
}

/* clang-format off */
WILE_CHART(sentry_outline,
    WILE_AGENT(sentry, brain), WILE_FIELD(sentry, distance), WILE_FIELD(sentry, hp),
    WILE_FIELD(sentry, jittery), WILE_FIELD(sentry, immortal), WILE_VARIABLE("anger", "0"),
    WILE_EVENT(EV_HIT, "hit", hit), WILE_PAYLOAD(EV_HIT, hit, damage),
    WILE_EVENT(EV_GRAB, "grab", grab),
    WILE_PARALLEL("Alive",
        WILE_WHENEVER("hp <= 0", "Dead", WILE_MS(100)),
        WILE_GO("Dead", WILE_WHEN("hp <= 0 && !immortal")),
        WILE_STATE("Body",
            WILE_STATE("Patrol", WILE_UPDATE(approach, 0.05), WILE_EXIT(count_exit),
                WILE_GO("Chase", WILE_WHEN("distance < 10 || jittery"))),
            WILE_STATE("Chase", WILE_UPDATE(approach, 0.1),
                WILE_GO("Patrol", WILE_WHEN("jittery")),
                WILE_GO("Flee", WILE_WHEN("distance < 1"))),
            WILE_STATE("Flee", WILE_UPDATE(approach, -0.2),
                WILE_GO("Patrol", WILE_WHEN("distance > 30")))),
        WILE_STATE("Mood",
            WILE_STATE("Calm", WILE_GO("Angry", WILE_ON(EV_HIT), WILE_SET("anger", "event.damage"))),
            WILE_STATE("Angry", WILE_GO("Calm", WILE_AFTER(WILE_SECONDS(60)))))),
    WILE_FINAL("Dead"));
/* clang-format on */

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    (void)fprintf(stderr, "cannot %s\n", what);
    abort();
}

static int free_port(void)
{
    wile__socket probe = wile__loopback_listen(0);
    int port = wile__loopback_port(probe);
    wile__loopback_close(&probe);
    require(port > 0, "find a free port");
    return port;
}

rig *rig_create(size_t count)
{
    return rig_create_with(sentry_outline, count);
}

rig *rig_create_with(const wile_row *outline, size_t count)
{
    rig *r = calloc(1, sizeof *r);
    require(r != NULL, "allocate");
    wile_report report;
    r->chart = wile_chart_create(outline, NULL, &report);
    require(r->chart != NULL, report.text);
    r->peer = WILE_NO_SOCKET;
    r->port = free_port();
    r->live = wile_live_create(&r->env, &(wile_live_options){.port = r->port});
    r->count = count;
    r->sentries = calloc(count, sizeof(sentry));
    require(r->live && r->sentries, "make the game");
    for (size_t i = 0; i < count; i++) {
        r->sentries[i] = (sentry){.distance = 20, .hp = 10};
        wile_start(&r->env, r->chart, &r->sentries[i]);
    }
    require(wile_live_name(r->live, "sentry", r->chart, r->sentries, count, sizeof(sentry)) >= 0,
            "name the crowd");
    return r;
}

void rig_destroy(rig *r)
{
    wile__loopback_close(&r->peer);
    wile_live_destroy(r->live);
    wile_chart_destroy(r->chart);
    wile__text_free(&r->received);
    wile__text_free(&r->status);
    wile__text_free(&r->recording);
    free(r->sentries);
    free(r);
}

static void say(const rig *r, const char *text)
{
    int size = (int)strlen(text);
    for (int sent = 0; size > 0 && sent >= 0; text += sent, size -= sent)
        if ((sent = wile__loopback_send(r->peer, text, size)) < 0)
            return;
}

void rig_call(rig *r, const char *greeting)
{
    wile__loopback_close(&r->peer);
    wile__text_clear(&r->received);
    wile__text_clear(&r->status);
    r->parsed = strlen(WILE_LIVE_WELCOME);
    r->hung_up = false;
    r->peer = wile__loopback_connect(r->port);
    say(r, greeting);
}

void rig_read(rig *r)
{
    char bytes[4096];
    int size = 0;
    while (r->peer != WILE_NO_SOCKET &&
           (size = wile__loopback_receive(r->peer, bytes, sizeof bytes)) > 0)
        wile__text_append(&r->received, bytes, (size_t)size);
    r->hung_up |= size < 0;
    while (r->parsed + WILE_LIVE_HEADER <= r->received.length) {
        const unsigned char *header = (unsigned char *)r->received.bytes + r->parsed;
        size_t length = header[1] | (size_t)header[2] << 8 | (size_t)header[3] << 16;
        if (r->parsed + WILE_LIVE_HEADER + length > r->received.length)
            return;
        wile__text *into = header[0] == WILE_LIVE_STATUS ? &r->status : &r->recording;
        if (header[0] != WILE_LIVE_RECORDING)
            wile__text_clear(into);
        wile__text_append(into, (const char *)header + WILE_LIVE_HEADER, length);
        r->parsed += WILE_LIVE_HEADER + length;
    }
}

void rig_frame(rig *r)
{
    if (!wile_live_frame(r->live, WILE_MS(20)))
        return;
    wile_tick_all(&r->env, r->chart, r->sentries, r->count, sizeof(sentry), WILE_MS(20));
    r->frames++;
}

void rig_play(rig *r, int frames)
{
    while (frames-- > 0) {
        rig_frame(r);
        rig_read(r);
    }
}

static void await_status(rig *r)
{
    wile__text_clear(&r->status);
    for (int i = 0; i < 1000000 && !r->status.length && !r->hung_up; i++) {
        rig_play(r, 1);
    }
    require(r->status.length, "get a status");
}

void rig_attach(rig *r)
{
    rig_call(r, WILE_LIVE_HELLO);
    await_status(r);
}

void rig_order(rig *r, const char *lines)
{
    say(r, lines);
    await_status(r);
}
