/* W1, a crowd tick: the enemy and its actions, which every implementation shares. */
#ifndef W1_H
#define W1_H

#include "bench.h"

typedef struct w1_enemy {
    int32_t hp, dist, timer, hit, x, y;
    uint32_t rng, acc;
} w1_enemy;

enum { ALIVE, CALM, IDLE, PATROL, COMBAT, CHASE, ATTACK, RANGED, MELEE, FLEE, HURT, DEAD };

static inline void w1_spawn(void *agent, uint32_t *seed)
{
    w1_enemy *e = (w1_enemy *)agent;
    e->hp = (int32_t)(100 + xorshift(seed) % 900);
    e->dist = (int32_t)(xorshift(seed) % 600);
    e->rng = xorshift(seed);
}

BENCH_INLINE int32_t w1_roll(const w1_enemy *e, uint32_t mask)
{
    return (int32_t)(e->rng >> 8 & mask);
}

/* `state` is always a constant, so each of these inlines to one case. */

BENCH_INLINE void w1_enter(w1_enemy *e, unsigned state)
{
    e->acc = e->acc * 31 + 2 * state + 1;
    /* clang-format off */
    switch (state) {
    case IDLE: e->timer = 20 + w1_roll(e, 63); break;
    case PATROL: e->timer = 40 + w1_roll(e, 63); break;
    case RANGED: e->timer = 30; break;
    case HURT: e->hp -= 150; e->hit = 0; e->timer = 12; break;
    case DEAD: e->timer = 60; break;
    default: break;
    }
    /* clang-format on */
}

BENCH_INLINE void w1_exit(w1_enemy *e, unsigned state)
{
    e->acc = e->acc * 31 + 2 * state + 2;
    if (state == DEAD) {
        e->hp = 1000;
        e->hit = 0;
        e->dist = 300 + w1_roll(e, 255);
    }
}

BENCH_INLINE void w1_update(w1_enemy *e, unsigned state)
{
    /* clang-format off */
    switch (state) {
    case ALIVE:
        e->rng = e->rng * 1664525 + 1013904223;
        e->hit = e->rng >> 24 == 0;
        e->dist += (int32_t)(e->rng >> 16 & 7) - 3;
        break;
    case CALM: e->hp += e->hp < 1000; break;
    case PATROL: e->timer -= 1; e->x += 1; e->dist -= 4; break;
    case COMBAT: e->y += 1; break;
    case CHASE: e->x += 2; e->dist -= 4; break;
    case ATTACK: e->hp -= 3; break;
    case RANGED: e->timer -= 1; e->dist -= 2; break;
    case MELEE: e->hp -= 4; break;
    case FLEE: e->x -= 3; e->dist += 5; e->hp -= 1; break;
    case HURT: e->timer -= 1; e->dist += 2; break;
    default: e->timer -= 1; break;
    }
    /* clang-format on */
}

/* The updates of a leaf and its ancestors, outermost first. */
BENCH_INLINE void w1_update_path(w1_enemy *e, unsigned leaf)
{
    if (leaf < HURT)
        w1_update(e, ALIVE);
    if (leaf < FLEE)
        w1_update(e, leaf < COMBAT ? CALM : COMBAT);
    if (leaf == RANGED || leaf == MELEE)
        w1_update(e, ATTACK);
    w1_update(e, leaf);
}

#endif
