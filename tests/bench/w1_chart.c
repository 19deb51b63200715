/* W1 as a chart. */
#include "w1_chart.h"

/* clang-format off */
#define CALLBACKS(state) \
    static void enter_##state(const wile_call *call) { w1_enter(call->agent, state); } \
    static void exit_##state(const wile_call *call) { w1_exit(call->agent, state); } \
    static inline void update_##state(const wile_call *call) { w1_update(call->agent, state); } \
    static WILE_BATCH(update_##state)

CALLBACKS(ALIVE); CALLBACKS(CALM); CALLBACKS(IDLE); CALLBACKS(PATROL); CALLBACKS(COMBAT); CALLBACKS(CHASE);
CALLBACKS(ATTACK); CALLBACKS(RANGED); CALLBACKS(MELEE); CALLBACKS(FLEE); CALLBACKS(HURT); CALLBACKS(DEAD);
/* clang-format on */

#define ACTS(state)                                                                                \
    WILE_ENTER(enter_##state), WILE_EXIT(exit_##state), WILE_UPDATE_BATCH(update_##state)

WILE_CHART(w1,
    WILE_AGENT(chart_enemy, brain),
    WILE_FIELD(w1_enemy, hp), WILE_FIELD(w1_enemy, dist),
    WILE_FIELD(w1_enemy, timer), WILE_FIELD(w1_enemy, hit),
    WILE_STATE("Alive", ACTS(ALIVE),
        WILE_GO("Dead", WILE_WHEN("hp <= 0")),
        WILE_GO("Hurt", WILE_WHEN("hit > 0")),
        WILE_STATE("Calm", ACTS(CALM),
            WILE_GO("Combat", WILE_WHEN("dist < 300")),
            WILE_STATE("Idle", ACTS(IDLE), WILE_GO("Patrol", WILE_WHEN("timer <= 0"))),
            WILE_STATE("Patrol", ACTS(PATROL), WILE_GO("Idle", WILE_WHEN("timer <= 0")))),
        WILE_STATE("Combat", ACTS(COMBAT),
            WILE_GO("Flee", WILE_WHEN("hp < 250 && dist < 120")),
            WILE_GO("Calm", WILE_WHEN("dist > 400")),
            WILE_STATE("Chase", ACTS(CHASE), WILE_GO("Attack", WILE_WHEN("dist < 150"))),
            WILE_STATE("Attack", ACTS(ATTACK),
                WILE_GO("Chase", WILE_WHEN("dist > 220")),
                WILE_STATE("Ranged", ACTS(RANGED),
                    WILE_GO("Melee", WILE_WHEN("dist < 60")),
                    WILE_GO("Ranged", WILE_WHEN("timer <= 0"))),
                WILE_STATE("Melee", ACTS(MELEE), WILE_GO("Ranged", WILE_WHEN("dist > 100"))))),
        WILE_STATE("Flee", ACTS(FLEE), WILE_GO("Calm", WILE_WHEN("dist > 500")))),
    WILE_STATE("Hurt", ACTS(HURT),
        WILE_GO("Dead", WILE_WHEN("hp <= 0")),
        WILE_GO("Alive", WILE_WHEN("timer <= 0"))),
    WILE_STATE("Dead", ACTS(DEAD), WILE_GO("Alive", WILE_WHEN("timer <= 0"))));

static void start(bench_world *world)
{
    drive_start(world, w1, world->count);
}

const bench_impl w1_wile_single = {"wile-single", sizeof(chart_enemy), start, drive_singly,
                                   drive_stop};
const bench_impl w1_wile_batch = {"wile-batch", sizeof(chart_enemy), start, drive_batch,
                                  drive_stop};
