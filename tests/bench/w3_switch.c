/* W3 by hand: a switch for each region. The regions keep their values as the history. */
#include "w3.h"

enum { ALIVE, STAGGER, DEAD };
enum { IDLE, PATROL, CHASE, STRAFE, FLEE };
enum { READY, FIRING, RELOADING };

typedef struct switch_soldier {
    w3_soldier s;
    int64_t legs_timer, arms_timer;
    unsigned char life, legs, arms;
    unsigned char unused[13];
} switch_soldier;

_Static_assert(sizeof(switch_soldier) == 128, "W3's enemy is 128 bytes");

#define MS(n) ((int64_t)(n)*1000000)

BENCH_INLINE bool in_combat(int legs)
{
    return legs == CHASE || legs == STRAFE;
}

BENCH_INLINE void set_legs(switch_soldier *m, int legs)
{
    m->legs = (unsigned char)legs;
    m->legs_timer = legs == IDLE ? MS(1500) : MS(3000);
}

BENCH_INLINE void think_legs(switch_soldier *m)
{
    w3_soldier *s = &m->s;
    switch (m->legs) {
    case IDLE:
    case PATROL:
        if (m->legs_timer <= 0) {
            set_legs(m, m->legs == IDLE ? PATROL : IDLE);
        } else if (w3_sees_player(s)) {
            w3_alert(s);
            m->legs = CHASE;
        }
        break;
    case CHASE:
    case STRAFE:
        if (m->legs == CHASE ? s->distance < 6 : s->distance > 9) {
            m->legs = m->legs == CHASE ? STRAFE : CHASE;
        } else if ((s->health < 25 && s->distance < 8) || s->distance > 30) {
            w3_relax(s);
            set_legs(m, s->distance > 30 ? IDLE : FLEE);
        }
        break;
    default:
        if (s->distance > 35)
            set_legs(m, IDLE);
        break;
    }
}

BENCH_INLINE void think_arms(switch_soldier *m)
{
    switch (m->arms) {
    case READY:
        if (in_combat(m->legs) && w3_has_shot(&m->s))
            m->arms = FIRING;
        break;
    case FIRING:
        if (m->s.ammo <= 0) {
            m->arms = RELOADING;
            m->arms_timer = MS(1200);
        } else if (!in_combat(m->legs)) {
            m->arms = READY;
        }
        break;
    default:
        if (m->arms_timer <= 0) {
            w3_reload(&m->s);
            m->arms = READY;
        }
        break;
    }
}

BENCH_INLINE void act(switch_soldier *m)
{
    w3_sense(&m->s);
    /* clang-format off */
    switch (m->legs) {
    case IDLE: w3_rest(&m->s); break;
    case PATROL: w3_walk(&m->s); break;
    case CHASE: w3_chase(&m->s); break;
    case STRAFE: w3_strafe(&m->s); break;
    default: w3_flee(&m->s); break;
    }
    /* clang-format on */
    if (m->arms == READY)
        w3_cool(&m->s);
    else if (m->arms == FIRING)
        w3_fire(&m->s);
}

static void fall(switch_soldier *m)
{
    if (m->arms == RELOADING)
        w3_reload(&m->s);
    if (in_combat(m->legs))
        w3_relax(&m->s);
    m->life = m->s.health <= 0 ? DEAD : STAGGER;
    m->legs_timer = m->life == DEAD ? MS(2000) : MS(400);
    if (m->life == STAGGER)
        w3_flinch(&m->s);
}

static void rise(switch_soldier *m)
{
    if (m->life == DEAD) {
        w3_respawn(&m->s);
        m->legs = IDLE;
        m->arms = READY;
    }
    if (in_combat(m->legs))
        w3_alert(&m->s);
    set_legs(m, m->legs);
    m->arms_timer = MS(1200);
    m->life = ALIVE;
}

BENCH_INLINE void tick(switch_soldier *m)
{
    m->legs_timer -= BENCH_FRAME_NS;
    m->arms_timer -= BENCH_FRAME_NS;
    if (m->life != ALIVE) {
        if (m->legs_timer > 0)
            return;
        rise(m);
    } else if (m->s.health <= 0 || m->s.damage > 0) {
        fall(m);
        return;
    } else {
        /* Arms first, since they look at the legs as they were. */
        think_arms(m);
        think_legs(m);
    }
    act(m);
}

static void start(bench_world *world)
{
    for (switch_soldier *m = world->agents, *end = m + world->count; m < end; m++)
        set_legs(m, IDLE);
}

static void run(bench_world *world, size_t from, size_t to)
{
    for (size_t frame = from; frame < to; frame++)
        for (switch_soldier *m = world->agents, *end = m + world->count; m < end; m++)
            tick(m);
}

const bench_impl w3_switch = {"switch", sizeof(switch_soldier), start, run, NULL};
