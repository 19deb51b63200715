/* A stealth level with a squad of guards. As in an ECS, each component is an array of its own, and
 * the agent holds only an entity's number and its brain. The map is a line. */
#ifndef LEVEL_H
#define LEVEL_H

#include <wile/wile.h>

enum { EV_NOISE, EV_ALERT, EV_HIT };
enum { GUARD_COUNT = 4 };

/* Where something was heard or seen. */
typedef struct spot {
    float x, loudness;
} spot;

typedef struct guard {
    int entity;
    WILE_BRAIN(56) brain;
} guard;

typedef struct level {
    float player;
    bool player_hidden;
    int tokens; /* how many more guards may attack at once */

    float position[GUARD_COUNT];
    float goal[GUARD_COUNT];
    float health[GUARD_COUNT];
    const char *saying[GUARD_COUNT];
    guard guards[GUARD_COUNT];
} level;

wile_getter_fn get_health, get_distance, get_sees;
wile_action_fn remember, track, wander, move, alert_squad, bark;
wile_guard_fn arrived;

/* Puts the guards 10 m apart, from 0 on, and the player out of their sight. It starts nobody. */
void build_level(level *world);

WILE_DECLARE(guard_chart);

#endif
