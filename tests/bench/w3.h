/* W3, an enemy as games have them: 128 bytes with its brain, and floats scattered through it. Its
 * chart, in w3_chart.c, has two regions, timers, a deep history and guards in C. */
#ifndef W3_H
#define W3_H

#include "bench.h"

#include <stdbool.h>

typedef struct w3_soldier {
    float x, y, z;
    float health;
    float facing_x, facing_y;
    float goal_x, goal_y;
    uint32_t rng;
    float distance;
    float speed, stride, cover;
    uint32_t model, team;
    float damage;
    float muzzle[3];
    float heat;
    int32_t ammo;
    uint32_t shots, deaths, flinches;
} w3_soldier;

static inline void w3_spawn(void *agent, uint32_t *seed)
{
    w3_soldier *s = agent;
    s->health = (float)(30 + xorshift(seed) % 70);
    s->distance = (float)(xorshift(seed) % 4000) / 100;
    s->facing_x = (float)(xorshift(seed) % 200) / 100 - 1;
    s->facing_y = (float)(xorshift(seed) % 200) / 100 - 1;
    s->rng = xorshift(seed);
    s->ammo = 30;
}

BENCH_INLINE float w3_noise(const w3_soldier *s, int shift)
{
    return (float)(int)(s->rng >> shift & 255) / 128 - 1;
}

BENCH_INLINE void w3_sense(w3_soldier *s)
{
    s->rng = s->rng * 1664525 + 1013904223;
    s->distance += w3_noise(s, 16) * 0.1F;
    s->goal_x = w3_noise(s, 8);
    s->goal_y = w3_noise(s, 12);
    s->damage = (float)(s->rng >> 23 == 0) * 20;
}

BENCH_INLINE void w3_move(w3_soldier *s, float speed, float closing)
{
    s->x += s->facing_x * speed;
    s->y += s->facing_y * speed;
    s->stride += speed;
    s->distance -= closing;
}

/* clang-format off */
BENCH_INLINE void w3_rest(w3_soldier *s) { s->health += 0.02F; }
BENCH_INLINE void w3_walk(w3_soldier *s) { w3_move(s, 0.03F, 0.05F); }
BENCH_INLINE void w3_chase(w3_soldier *s) { w3_move(s, 0.08F, 0.12F); }
BENCH_INLINE void w3_strafe(w3_soldier *s) { w3_move(s, 0.05F, -0.03F); s->health -= 0.25F; }
BENCH_INLINE void w3_flee(w3_soldier *s) { w3_move(s, -0.1F, -0.25F); }
BENCH_INLINE void w3_cool(w3_soldier *s) { s->heat = s->heat * 0.9F + 0.01F; }
BENCH_INLINE void w3_fire(w3_soldier *s) { s->ammo--; s->shots++; s->heat += 1; }
BENCH_INLINE void w3_reload(w3_soldier *s) { s->ammo = 30; }
BENCH_INLINE void w3_alert(w3_soldier *s) { s->speed = 5; }
BENCH_INLINE void w3_relax(w3_soldier *s) { s->speed = 2; }
BENCH_INLINE void w3_flinch(w3_soldier *s) { s->health -= s->damage; s->damage = 0; s->flinches++; }
BENCH_INLINE void w3_respawn(w3_soldier *s) { s->health = 100; s->distance = 30 + 8 * w3_noise(s, 4); s->damage = 0; s->deaths++; }
/* clang-format on */

BENCH_INLINE bool w3_sees_player(const w3_soldier *s)
{
    return s->distance < 20 && s->facing_x * s->goal_x + s->facing_y * s->goal_y > 0.2F;
}

BENCH_INLINE bool w3_has_shot(const w3_soldier *s)
{
    return s->heat < 2 && s->goal_x * s->goal_x + s->goal_y * s->goal_y < 0.05F;
}

#endif
