/* W3 as a chart. */
#include "w3_chart.h"

_Static_assert(sizeof(chart_soldier) == 128, "W3's enemy is 128 bytes");

/* clang-format off */
#define ACTION(name) static inline void name(const wile_call *call) { w3_##name(call->agent); }
#define UPDATE(name) ACTION(name) static WILE_BATCH(name);
#define GUARD(name) static bool name(const wile_call *call) { return w3_##name(call->agent); }

UPDATE(sense) UPDATE(rest) UPDATE(walk) UPDATE(chase) UPDATE(strafe) UPDATE(flee) UPDATE(cool) UPDATE(fire)
ACTION(reload) ACTION(alert) ACTION(relax) ACTION(flinch) ACTION(respawn)
GUARD(sees_player) GUARD(has_shot)

WILE_CHART(w3,
    WILE_AGENT(chart_soldier, brain),
    WILE_FIELD(w3_soldier, health), WILE_FIELD(w3_soldier, distance),
    WILE_FIELD(w3_soldier, damage), WILE_FIELD(w3_soldier, ammo),
    WILE_PARALLEL("Alive", WILE_UPDATE_BATCH(sense),
        WILE_GO("Dead", WILE_WHEN("health <= 0"), WILE_PRIORITY(100)),
        WILE_GO("Stagger", WILE_WHEN("damage > 0"), WILE_PRIORITY(50)),
        WILE_STATE("Legs",
            WILE_STATE("Calm", WILE_GO("Combat", WILE_IF(sees_player)),
                WILE_STATE("Idle", WILE_UPDATE_BATCH(rest), WILE_GO("Patrol", WILE_AFTER(WILE_MS(1500)))),
                WILE_STATE("Patrol", WILE_UPDATE_BATCH(walk), WILE_GO("Idle", WILE_AFTER(WILE_MS(3000))))),
            WILE_STATE("Combat", WILE_ENTER(alert), WILE_EXIT(relax),
                WILE_GO("Flee", WILE_WHEN("health < 25 && distance < 8")),
                WILE_GO("Calm", WILE_WHEN("distance > 30")),
                WILE_STATE("Chase", WILE_UPDATE_BATCH(chase), WILE_GO("Strafe", WILE_WHEN("distance < 6"))),
                WILE_STATE("Strafe", WILE_UPDATE_BATCH(strafe), WILE_GO("Chase", WILE_WHEN("distance > 9")))),
            WILE_STATE("Flee", WILE_UPDATE_BATCH(flee), WILE_GO("Calm", WILE_WHEN("distance > 35")))),
        WILE_STATE("Arms",
            WILE_STATE("Ready", WILE_UPDATE_BATCH(cool),
                WILE_GO("Firing", WILE_WHEN("In('Combat')"), WILE_IF(has_shot))),
            WILE_STATE("Firing", WILE_UPDATE_BATCH(fire),
                WILE_GO("Reloading", WILE_WHEN("ammo <= 0")),
                WILE_GO("Ready", WILE_WHEN("!In('Combat')"))),
            WILE_STATE("Reloading", WILE_EXIT(reload), WILE_GO("Ready", WILE_AFTER(WILE_MS(1200)))))),
    WILE_STATE("Stagger", WILE_ENTER(flinch), WILE_GO("Alive", WILE_AFTER(WILE_MS(400)), WILE_DEEP_HISTORY)),
    WILE_STATE("Dead", WILE_EXIT(respawn), WILE_GO("Alive", WILE_AFTER(WILE_MS(2000)))));
/* clang-format on */

static void start(bench_world *world)
{
    drive_start(world, w3, world->count);
}

const bench_impl w3_wile_single = {"wile-single", sizeof(chart_soldier), start, drive_singly,
                                   drive_stop};
const bench_impl w3_wile_batch = {"wile-batch", sizeof(chart_soldier), start, drive_batch,
                                  drive_stop};
