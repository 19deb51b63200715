/* The simulation. A world holds no pointers, brains included, so assigning one is a snapshot. */
#ifndef WORLD_H
#define WORLD_H

#include <wile/wile.h>

enum { FRAME_RATE = 60, MAX_ENEMIES = 6, MAX_MISSILES = 48, PLAYER_HP = 100 };
enum { EV_HIT };

/* The floor, in tiles. */
#define FLOOR_LEFT 1.0F
#define FLOOR_RIGHT 19.0F
#define FLOOR_TOP 2.6F
#define FLOOR_BOTTOM 10.2F

typedef struct point {
    float x, y;
} point;

typedef enum kind { GRUNT, BRUTE, ARCHER, BOSS, KINDS } kind;

typedef struct body {
    point at, facing;
    int hp, full_hp;
    int flash, swing; /* frames left of being hit, and of striking */
    int steps;        /* frames walked, for the animation */
} body;

typedef struct enemy {
    body body;
    kind kind;
    float distance; /* to the player */
    float pace;     /* multiplies its speeds */
    float warning;  /* the radius of the coming blow; updates renew it each frame */
    bool aiming;    /* likewise */
    int dead_for;   /* frames */
    /* Roomy, so that an edit can add timers. One that needs more is refused. */
    WILE_BRAIN(128) brain;
} enemy;

typedef struct missile {
    point at, velocity;
    kind owner;
    bool flying;
} missile;

typedef struct world {
    int frame, wave;
    uint32_t random;
    body player;
    enemy enemies[MAX_ENEMIES];
    missile missiles[MAX_MISSILES];
} world;

typedef struct input {
    bool left, right, up, down, strike;
} input;

/* `charts` has one for each kind. Both set env->world, and errors go to env->on_error. */
void world_begin(world *w, wile_env *env, wile_chart *const *charts);
void world_step(world *w, wile_env *env, wile_chart *const *charts, input keys);

point direction(point from, point to);
float distance(point a, point b);
point from_angle(float angle);
/* Moves for one frame, and stops at the walls. */
void body_move(body *b, point way, float speed);
void world_hurt_player(world *w, int damage);

/* All that the chart files may name. */
WILE_DECLARE(arena_bindings);

#endif
