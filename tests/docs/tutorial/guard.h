#ifndef GUARD_H
#define GUARD_H

#include <wile/wile.h>

enum { EV_NOISE };

typedef struct noise {
    float loudness;
} noise;

typedef struct guard {
    float distance; /* to the player */
    int hp;
    WILE_BRAIN(32) brain;
} guard;

wile_action_fn shout, run;
WILE_DECLARE(watchman);

#endif
