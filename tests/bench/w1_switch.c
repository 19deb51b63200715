/* W1 by hand: one switch on the leaf, with everything inlined; and the same, grouped by leaf. */
#include "w1.h"

#include <stdbool.h>

typedef struct switch_enemy {
    w1_enemy e;
    unsigned char leaf;
} switch_enemy;

enum { TOP = DEAD + 1 };

/* Exits the leaf and its ancestors below `top`. */
BENCH_INLINE void leave(w1_enemy *e, unsigned leaf, unsigned top)
{
    w1_exit(e, leaf);
    if ((leaf == RANGED || leaf == MELEE) && top != ATTACK)
        w1_exit(e, ATTACK);
    if (leaf < FLEE && (top == ALIVE || top == TOP))
        w1_exit(e, leaf < COMBAT ? CALM : COMBAT);
    if (leaf < HURT && top == TOP)
        w1_exit(e, ALIVE);
}

BENCH_INLINE bool go(switch_enemy *s, unsigned leaf, unsigned top, unsigned target)
{
    leave(&s->e, leaf, top);
    if (target < HURT && top == TOP)
        w1_enter(&s->e, ALIVE);
    if (target < FLEE && (top == ALIVE || top == TOP))
        w1_enter(&s->e, target < COMBAT ? CALM : COMBAT);
    if ((target == RANGED || target == MELEE) && top != ATTACK)
        w1_enter(&s->e, ATTACK);
    w1_enter(&s->e, target);
    s->leaf = (unsigned char)target;
    w1_update_path(&s->e, target);
    return true;
}

/* Each of these says whether it took a transition, and with it the frame's updates. */

BENCH_INLINE bool think_alive(switch_enemy *s, unsigned leaf)
{
    return s->e.hp <= 0 ? go(s, leaf, TOP, DEAD) : s->e.hit > 0 && go(s, leaf, TOP, HURT);
}

BENCH_INLINE bool think_calm(switch_enemy *s, unsigned leaf)
{
    return s->e.dist < 300 ? go(s, leaf, ALIVE, CHASE) : think_alive(s, leaf);
}

BENCH_INLINE bool think_combat(switch_enemy *s, unsigned leaf)
{
    if (s->e.hp < 250 && s->e.dist < 120)
        return go(s, leaf, ALIVE, FLEE);
    return s->e.dist > 400 ? go(s, leaf, ALIVE, IDLE) : think_alive(s, leaf);
}

BENCH_INLINE bool think_attack(switch_enemy *s, unsigned leaf)
{
    return s->e.dist > 220 ? go(s, leaf, COMBAT, CHASE) : think_combat(s, leaf);
}

BENCH_INLINE bool think(switch_enemy *s, unsigned leaf)
{
    const w1_enemy *e = &s->e;
    switch (leaf) {
    case IDLE:
        return e->timer <= 0 ? go(s, IDLE, CALM, PATROL) : think_calm(s, IDLE);
    case PATROL:
        return e->timer <= 0 ? go(s, PATROL, CALM, IDLE) : think_calm(s, PATROL);
    case CHASE:
        return e->dist < 150 ? go(s, CHASE, COMBAT, RANGED) : think_combat(s, CHASE);
    case RANGED:
        if (e->dist < 60)
            return go(s, RANGED, ATTACK, MELEE);
        return e->timer <= 0 ? go(s, RANGED, ATTACK, RANGED) : think_attack(s, RANGED);
    case MELEE:
        return e->dist > 100 ? go(s, MELEE, ATTACK, RANGED) : think_attack(s, MELEE);
    case FLEE:
        return e->dist > 500 ? go(s, FLEE, ALIVE, IDLE) : think_alive(s, FLEE);
    case HURT:
        return e->hp <= 0 ? go(s, HURT, TOP, DEAD) : e->timer <= 0 && go(s, HURT, TOP, IDLE);
    default:
        return e->timer <= 0 && go(s, DEAD, TOP, IDLE);
    }
}

BENCH_INLINE void tick_leaf(switch_enemy *s, unsigned leaf)
{
    if (!think(s, leaf))
        w1_update_path(&s->e, leaf);
}

#define EACH_LEAF(X) X(IDLE) X(PATROL) X(CHASE) X(RANGED) X(MELEE) X(FLEE) X(HURT) X(DEAD)

static void start(bench_world *world)
{
    for (switch_enemy *s = world->agents, *end = s + world->count; s < end; s++) {
        w1_enter(&s->e, ALIVE);
        w1_enter(&s->e, CALM);
        w1_enter(&s->e, IDLE);
        s->leaf = IDLE;
    }
}

#define CASE(leaf)                                                                                 \
    case leaf:                                                                                     \
        tick_leaf(s, leaf);                                                                        \
        break;

static void run_switch(bench_world *world, size_t from, size_t to)
{
    for (size_t frame = from; frame < to; frame++)
        for (switch_enemy *s = world->agents, *end = s + world->count; s < end; s++)
            switch (s->leaf) {
                EACH_LEAF(CASE)
            default:
                break;
            }
}

#define LOOP(leaf)                                                                                 \
    for (size_t i = 0; i < counts[leaf]; i++)                                                      \
        tick_leaf(chunk + groups[leaf][i], leaf);

static void run_grouped(bench_world *world, size_t from, size_t to)
{
    enum { CHUNK = 1024 };
    uint16_t groups[DEAD + 1][CHUNK] = {{0}};
    for (size_t frame = from; frame < to; frame++) {
        for (size_t first = 0; first < world->count; first += CHUNK) {
            switch_enemy *chunk = (switch_enemy *)world->agents + first;
            size_t size = world->count - first < CHUNK ? world->count - first : CHUNK;
            size_t counts[DEAD + 1] = {0};
            for (size_t i = 0; i < size; i++)
                groups[chunk[i].leaf][counts[chunk[i].leaf]++] = (uint16_t)i;
            EACH_LEAF(LOOP)
        }
    }
}

const bench_impl w1_switch = {"switch", sizeof(switch_enemy), start, run_switch, NULL};
const bench_impl w1_switch_grouped = {"switch-grouped", sizeof(switch_enemy), start, run_grouped,
                                      NULL};
