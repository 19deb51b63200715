/* W4 by hand: for each region, a switch when its timer runs out, one to poll, and one to update. A
 * timer that runs out hands its overshoot to the next, which is all that exact time asks here. */
#include "w4.h"

#include <stdbool.h>

enum { ALIVE, STUNNED, DEAD };
enum { LEGS, ARMS, MAGIC, MOOD, REGIONS };
enum { LEAP, ATTACK, WARD, ROAR, COOLDOWNS };

typedef struct switch_boss {
    w4_boss b;
    int64_t timers[REGIONS], cooldowns[COOLDOWNS];
    uint64_t generator;
    unsigned char life, leaves[REGIONS];
} switch_boss;

#define MS(n) ((int64_t)(n)*1000000)
#define FOR_EVER (INT64_MAX / 2)

/* clang-format off */
static const int64_t durations[] = {
    [Stand] = MS(1200), [Pace] = MS(2100), [Turn] = MS(450), [Stalk] = MS(1300), [Run] = FOR_EVER, [Leap] = MS(420),
    [Land] = MS(310), [Left] = MS(1150), [Right] = MS(1250), [Feint] = MS(380), [Back] = MS(1400), [Vault] = MS(520),
    [Ready] = FOR_EVER, [Wind] = MS(430), [Hit] = MS(160), [Follow] = MS(340), [Raise] = MS(710), [Drop] = MS(190),
    [Shake] = MS(620), [Draw] = MS(530), [Loose] = MS(140), [Nock] = MS(470), [Crouch] = MS(360), [Spin] = MS(830),
    [Recover] = MS(640), [Dormant] = FOR_EVER, [Gather] = MS(1100), [Focus] = MS(730), [Bolt] = MS(410),
    [Nova] = MS(570), [Summon] = MS(1350), [Rise] = MS(330), [Hold] = MS(1700), [Drained] = MS(1900),
    [Watch] = MS(2700), [Taunt] = MS(950), [Growl] = MS(1600), [Roar] = MS(870), [Pant] = MS(1050),
    [Rage] = MS(2300), [Plead] = MS(1450)};

/* `late` is how long ago the leaf was entered, as a number that is not above zero. */
#define ENTER(region, leaf, late) (m->leaves[region] = (leaf), m->timers[region] = durations[leaf] + (late), w4_enter_##leaf(&m->b))
#define THEN(region, from, to) case from: ENTER(region, to, m->timers[region]); break;

BENCH_INLINE void expire(switch_boss *m)
{
    if (m->timers[LEGS] <= 0) switch (m->leaves[LEGS]) {
        THEN(LEGS, Stand, Pace) THEN(LEGS, Pace, Turn) THEN(LEGS, Turn, Stand) THEN(LEGS, Stalk, Run)
        THEN(LEGS, Leap, Land) THEN(LEGS, Land, Stalk) THEN(LEGS, Left, Right) THEN(LEGS, Right, Feint)
        THEN(LEGS, Feint, Left) THEN(LEGS, Back, Vault) THEN(LEGS, Vault, Back)
        default: break;
    }
    if (m->timers[ARMS] <= 0) switch (m->leaves[ARMS]) {
        THEN(ARMS, Wind, Hit) THEN(ARMS, Hit, Follow) THEN(ARMS, Follow, Recover) THEN(ARMS, Raise, Drop)
        THEN(ARMS, Drop, Shake) THEN(ARMS, Shake, Recover) THEN(ARMS, Draw, Loose) THEN(ARMS, Loose, Nock)
        THEN(ARMS, Nock, Ready) THEN(ARMS, Crouch, Spin) THEN(ARMS, Spin, Recover) THEN(ARMS, Recover, Ready)
        default: break;
    }
    if (m->timers[MAGIC] <= 0) switch (m->leaves[MAGIC]) {
        THEN(MAGIC, Gather, Focus) THEN(MAGIC, Focus, Bolt) THEN(MAGIC, Bolt, Summon) THEN(MAGIC, Nova, Drained)
        THEN(MAGIC, Summon, Drained) THEN(MAGIC, Rise, Hold) THEN(MAGIC, Hold, Dormant) THEN(MAGIC, Drained, Dormant)
        default: break;
    }
    if (m->timers[MOOD] <= 0) switch (m->leaves[MOOD]) {
        THEN(MOOD, Watch, Taunt) THEN(MOOD, Taunt, Watch) THEN(MOOD, Growl, Pant) THEN(MOOD, Roar, Pant)
        THEN(MOOD, Pant, Growl) THEN(MOOD, Rage, Plead) THEN(MOOD, Plead, Rage)
        default: break;
    }
}

/* Starts a cooldown, if it is over. */
BENCH_INLINE bool use(switch_boss *m, int cooldown, int64_t duration)
{
    if (m->cooldowns[cooldown] > 0)
        return false;
    m->cooldowns[cooldown] = duration;
    return true;
}

/* From 0 up to 1, by splitmix64, as a brain draws it. */
static double draw(switch_boss *m)
{
    uint64_t value = m->generator += 0x9E3779B97F4A7C15U;
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return (double)((value ^ value >> 31) >> 11) * 0x1p-53;
}

BENCH_INLINE void poll_legs(switch_boss *m, const w4_boss *b)
{
    switch (m->leaves[LEGS]) {
    case Stand: case Pace: case Turn:
        if (b->distance < 22) ENTER(LEGS, Stalk, 0);
        break;
    case Run:
        if (b->distance < 12 && use(m, LEAP, MS(6000))) { ENTER(LEGS, Leap, 0); break; }
        /* fall through */
    case Stalk: case Leap: case Land:
        if (b->distance < 4) ENTER(LEGS, Left, 0);
        else if (b->distance > 30) ENTER(LEGS, Stand, 0);
        break;
    case Left: case Right: case Feint:
        if (b->stamina < 5) ENTER(LEGS, Back, 0);
        else if (b->distance > 8) ENTER(LEGS, Stalk, 0);
        break;
    default:
        if (b->distance > 26) ENTER(LEGS, Stand, 0);
        break;
    }
}

BENCH_INLINE void poll_arms(switch_boss *m, const w4_boss *b)
{
    if (m->leaves[ARMS] != Ready || b->distance >= 15 || !use(m, ATTACK, MS(2500)))
        return;
    double mark = draw(m) * 10;
    if (mark < 4) ENTER(ARMS, Wind, 0);
    else if (mark < 6) ENTER(ARMS, Raise, 0);
    else if (mark < 9) ENTER(ARMS, Draw, 0);
    else ENTER(ARMS, Crouch, 0);
}

BENCH_INLINE void poll_magic(switch_boss *m, const w4_boss *b)
{
    switch (m->leaves[MAGIC]) {
    case Dormant:
        if (b->health < 50 && use(m, WARD, MS(9000))) ENTER(MAGIC, Rise, 0);
        else if (b->mana > 60) ENTER(MAGIC, Gather, 0);
        break;
    case Gather: case Focus:
        if (b->distance < 3) ENTER(MAGIC, Nova, 0);
        break;
    case Bolt: case Nova: case Summon:
        if (b->mana < 0) ENTER(MAGIC, Drained, 0);
        break;
    default:
        break;
    }
}

BENCH_INLINE void poll_mood(switch_boss *m, const w4_boss *b)
{
    switch (m->leaves[MOOD]) {
    case Watch: case Taunt:
        if (b->anger > 30) ENTER(MOOD, Growl, 0);
        break;
    case Growl:
        if (b->distance < 10 && use(m, ROAR, MS(7000))) { ENTER(MOOD, Roar, 0); break; }
        /* fall through */
    case Roar: case Pant:
        if (b->health < 20) ENTER(MOOD, Rage, 0);
        else if (b->anger < 5) ENTER(MOOD, Watch, 0);
        break;
    default:
        break;
    }
}

#define UPDATE(leaf, ...) case leaf: w4_update_##leaf(&m->b); break;
#define RESTORE(leaf, region, ...) case leaf: ENTER(region, leaf, late); break;

BENCH_INLINE void act(switch_boss *m)
{
    w4_sense(&m->b);
    switch (m->leaves[LEGS]) { W4_LEGS(UPDATE) default: break; }
    switch (m->leaves[ARMS]) { W4_ARMS(UPDATE) default: break; }
    switch (m->leaves[MAGIC]) { W4_MAGIC(UPDATE) default: break; }
    switch (m->leaves[MOOD]) { W4_MOOD(UPDATE) default: break; }
}

/* Enters the leaves that the regions hold. */
static void rise(switch_boss *m, int64_t late)
{
    m->life = ALIVE;
    for (int region = 0; region < REGIONS; region++)
        switch (m->leaves[region]) { W4_LEAVES(RESTORE) default: break; }
}
/* clang-format on */

static void forget(switch_boss *m)
{
    m->leaves[LEGS] = Stand;
    m->leaves[ARMS] = Ready;
    m->leaves[MAGIC] = Dormant;
    m->leaves[MOOD] = Watch;
}

static void fall(switch_boss *m)
{
    m->life = m->b.health <= 0 ? DEAD : STUNNED;
    m->timers[0] = m->life == DEAD ? MS(1800) : MS(500);
    if (m->life == DEAD)
        forget(m);
    else
        w4_reel(&m->b);
}

BENCH_INLINE void tick(switch_boss *m)
{
    for (int i = 0; i < REGIONS; i++)
        m->timers[i] -= BENCH_FRAME_NS;
    for (int i = 0; i < COOLDOWNS; i++)
        m->cooldowns[i] -= BENCH_FRAME_NS;
    if (m->life != ALIVE) {
        if (m->timers[0] > 0)
            return;
        if (m->life == DEAD)
            w4_revive(&m->b);
        rise(m, m->timers[0]);
    }
    if (m->b.health <= 0 || m->b.stun > 0) {
        fall(m);
        return;
    }
    expire(m);
    poll_legs(m, &m->b);
    poll_arms(m, &m->b);
    poll_magic(m, &m->b);
    poll_mood(m, &m->b);
    act(m);
}

static void start(bench_world *world)
{
    switch_boss *all = world->agents;
    for (size_t i = 0; i < world->count; i++) {
        all[i].generator = i;
        forget(&all[i]);
        rise(&all[i], 0);
    }
}

static void run(bench_world *world, size_t from, size_t to)
{
    for (size_t frame = from; frame < to; frame++)
        for (switch_boss *m = world->agents, *end = m + world->count; m < end; m++)
            tick(m);
}

const bench_impl w4_switch = {"switch", sizeof(switch_boss), start, run, NULL};
