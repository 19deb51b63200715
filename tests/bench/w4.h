/* W4, a boss: 63 states in four regions, in exact time, with timers, cooldowns, a deep history and
 * a weighted choice. Here are its data and its actions; w4_chart.c has the chart. */
#ifndef W4_H
#define W4_H

#include "bench.h"

typedef struct w4_boss {
    float x, y, heading;
    float health, distance;
    float stamina, mana, anger;
    int32_t stun;
    uint32_t rng;
    uint32_t animation[4]; /* for each region, a digest of the leaves that it has entered */
    uint32_t deaths, stuns;
} w4_boss;

/* Each leaf: its region, and by how much its update changes two of the boss's numbers. */
/* clang-format off */
#define W4_LEGS(X) \
    X(Stand, 0, stamina, 0.05F, distance, 0.01F)  X(Pace, 0, x, 0.03F, distance, -0.06F) \
    X(Turn, 0, heading, 0.05F, y, 0.01F)          X(Stalk, 0, x, 0.04F, distance, -0.05F) \
    X(Run, 0, stamina, -0.1F, distance, -0.14F)   X(Leap, 0, y, 0.2F, distance, -0.2F) \
    X(Land, 0, y, -0.2F, stamina, -0.05F)         X(Left, 0, heading, -0.03F, health, -0.08F) \
    X(Right, 0, heading, 0.03F, health, -0.09F)   X(Feint, 0, x, 0.1F, distance, 0.04F) \
    X(Back, 0, stamina, 0.08F, distance, 0.12F)   X(Vault, 0, y, 0.1F, distance, 0.3F)
#define W4_ARMS(X) \
    X(Ready, 1, stamina, 0.02F, anger, 0.01F)     X(Wind, 1, heading, 0.01F, stamina, -0.02F) \
    X(Hit, 1, x, 0.05F, anger, -0.1F)             X(Follow, 1, heading, -0.02F, x, 0.01F) \
    X(Raise, 1, y, 0.02F, stamina, -0.04F)        X(Drop, 1, y, -0.06F, anger, -0.2F) \
    X(Shake, 1, x, -0.01F, health, -0.05F)        X(Draw, 1, heading, 0.02F, mana, -0.01F) \
    X(Loose, 1, x, -0.03F, anger, -0.05F)         X(Nock, 1, stamina, -0.01F, mana, 0.01F) \
    X(Crouch, 1, y, -0.02F, stamina, -0.03F)      X(Spin, 1, heading, 0.3F, stamina, -0.1F) \
    X(Recover, 1, stamina, 0.1F, health, -0.03F)
#define W4_MAGIC(X) \
    X(Dormant, 2, mana, 0.12F, anger, 0.005F)     X(Gather, 2, mana, 0.2F, stamina, -0.01F) \
    X(Focus, 2, mana, 0.1F, heading, 0.004F)      X(Bolt, 2, mana, -1.0F, x, -0.02F) \
    X(Nova, 2, mana, -1.2F, distance, 0.1F)       X(Summon, 2, mana, -0.6F, anger, -0.1F) \
    X(Rise, 2, mana, -0.3F, y, 0.01F)             X(Hold, 2, mana, -0.4F, health, 0.1F) \
    X(Drained, 2, mana, 0.05F, stamina, -0.02F)
#define W4_MOOD(X) \
    X(Watch, 3, anger, 0.06F, heading, 0.002F)    X(Taunt, 3, anger, 0.15F, health, -0.02F) \
    X(Growl, 3, anger, -0.04F, stamina, 0.03F)    X(Roar, 3, anger, -0.3F, distance, 0.02F) \
    X(Pant, 3, anger, -0.08F, stamina, 0.06F)     X(Rage, 3, stamina, 0.1F, health, -0.04F) \
    X(Plead, 3, mana, 0.1F, health, -0.01F)
#define W4_LEAVES(X) W4_LEGS(X) W4_ARMS(X) W4_MAGIC(X) W4_MOOD(X)

#define W4_NAME(leaf, ...) leaf,
enum { W4_LEAVES(W4_NAME) };

#define W4_ACTIONS(leaf, region, first, by, second, and_by) \
    BENCH_INLINE void w4_enter_##leaf(w4_boss *b) { b->animation[region] = b->animation[region] * 31 + (leaf); } \
    BENCH_INLINE void w4_update_##leaf(w4_boss *b) { b->first += (by); b->second += (and_by); }
W4_LEAVES(W4_ACTIONS)
/* clang-format on */

static inline void w4_spawn(void *agent, uint32_t *seed)
{
    w4_boss *b = agent;
    b->health = (float)(20 + xorshift(seed) % 80);
    b->distance = (float)(xorshift(seed) % 4000) / 100;
    b->stamina = (float)(xorshift(seed) % 50);
    b->mana = (float)(xorshift(seed) % 60);
    b->anger = (float)(xorshift(seed) % 30);
    b->rng = xorshift(seed);
}

BENCH_INLINE void w4_sense(w4_boss *b)
{
    b->rng = b->rng * 1664525 + 1013904223;
    b->distance += (float)((int)(b->rng >> 12 & 255) - 128) / 1024;
    b->stun = b->rng >> 22 == 0;
}

BENCH_INLINE void w4_reel(w4_boss *b)
{
    b->stun = 0;
    b->health -= 5;
    b->stuns++;
}

BENCH_INLINE void w4_revive(w4_boss *b)
{
    b->health = 100;
    b->distance = 30;
    b->stun = 0;
    b->deaths++;
}

#endif
