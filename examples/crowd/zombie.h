/* One of a horde. It reads the world and writes only to itself, so any thread may tick it. */
#ifndef ZOMBIE_H
#define ZOMBIE_H

#include <wile/wile.h>

typedef struct town {
    float bait_x, bait_y;
} town;

typedef struct zombie {
    float x, y;
    float distance; /* to the bait */
    float hunger;
    uint32_t rng;
    WILE_BRAIN(12) brain;
} zombie;

wile_action_fn sniff, shamble, hunt, feed;
wile_batch_fn sniff_batch, shamble_batch, hunt_batch, feed_batch;

WILE_DECLARE(horde);

#endif
