/* The game's side of an enemy: its data, and the functions that charts can name. */
#ifndef ENEMY_H
#define ENEMY_H

#include <wile/wile.h>

enum { EV_HIT };

typedef struct point {
    float x, y;
} point;

typedef struct level {
    point player;
    int melee_hits, ranged_hits; /* that the player has taken */
} level;

typedef struct enemy {
    /* What the charts read. */
    float distance;  /* to the player */
    float wait_time; /* in seconds */
    int hp;
    bool weakened, executed;

    bool armed, has_waited;
    point position, spawn, goal;
    float heading, speed;
    float wind_up; /* the seconds spent on the next strike */
    uint32_t random;

    WILE_BRAIN(32) brain;
} enemy;

typedef struct hit {
    int damage;
} hit;

enemy enemy_spawn(point at, uint32_t seed);
/* Call it before each tick. It is no update action, so that a paused enemy still notices. */
void enemy_sense(enemy *self, const level *world);
wile_status enemy_hit(wile_env *env, const wile_chart *chart, enemy *self, int damage);

wile_guard_fn arrived, sees_player;
wile_action_fn pick_point, walk, turn_around, draw_weapon, sheathe, chase, face_player;
wile_action_fn set_speed;    /* (units a second) */
wile_action_fn plan_wait;    /* (seconds) */
wile_action_fn swing, shoot; /* (seconds between strikes) */

WILE_DECLARE(combat);
WILE_DECLARE(grunt);
WILE_DECLARE(sentry);
WILE_DECLARE(enemy_bindings);

#endif
