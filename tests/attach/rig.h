/* A game with a crowd of sentries, and a stand-in for `wile live --attach` on a free port. */
#ifndef RIG_H
#define RIG_H

#include "base/text.h"
#include "live/loopback.h"

#include <wile/live.h>
#include <wile/wile.h>

enum { EV_HIT, EV_GRAB };

typedef struct sentry {
    float distance, speed;
    int hp, exits;
    bool jittery, immortal;
    WILE_BRAIN(48) brain;
} sentry;

typedef struct rig {
    wile_env env;
    wile_chart *chart;
    wile_live *live;
    sentry *sentries;
    size_t count;
    int port, frames;
    wile__socket peer;
    bool hung_up;
    size_t parsed;
    wile__text received, status, recording;
} rig;

extern const wile_row sentry_outline[];

/* These stop the program if they cannot. */
rig *rig_create(size_t count);
rig *rig_create_with(const wile_row *outline, size_t count);
void rig_attach(rig *r);
void rig_destroy(rig *r);

/* Connects, and says this in place of the hello. */
void rig_call(rig *r, const char *greeting);
/* Takes in what the game has sent. */
void rig_read(rig *r);
/* One frame of the game, unless it is paused. */
void rig_frame(rig *r);
/* That many, reading after each. */
void rig_play(rig *r, int frames);
/* Sends orders, and plays until the status that answers them has come. */
void rig_order(rig *r, const char *lines);

#endif
