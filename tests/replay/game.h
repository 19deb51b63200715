/* A small game for the tests to record. */
#ifndef GAME_H
#define GAME_H

#include "base/text.h"

#include <wile/wile.h>

typedef struct guard {
    float distance;
    int hp;
    bool noisy;
    struct guard *partner; /* hears its shout */
    WILE_BRAIN(96) brain;
} guard;

typedef struct blow {
    int damage;
} blow;

enum { EV_HIT, EV_ALARM, EV_ORDER };

WILE_DECLARE(guard_outline);
/* As after an edit: Patrol is gone, and Sleep is new. */
WILE_DECLARE(edited_outline);

typedef struct game {
    wile_env env;
    wile_chart *chart;
    wile_recorder *recorder;
    wile__text recording;
    guard guards[2];
} game;

/* The recorder writes to `recording`, or has a ring of this size. No guard is attached or started.
 */
game *game_open(size_t ring_size);
void game_close(game *play);

void game_tick(game *play, guard *who, int milliseconds);
void game_hit(game *play, guard *who, int damage);

/* Two guards, and every kind of step. It is the golden recording. */
void game_skirmish(game *play);
/* A third guard, with a chart of its own, is hit and draws its answer by weight. */
void game_duel(game *play);
/* A guard whose chart has exact time, a part, a sequence, and all else that composing adds. */
void game_siege(game *play);
/* One guard at 60 Hz whose distance changes on every frame, and who is hit now and then. */
void game_wander(game *play, guard *who, int first_frame, int frames);

#endif
