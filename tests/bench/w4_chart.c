/* W4 as a chart. */
#include "w4_chart.h"

/* clang-format off */
#define CALLBACKS(leaf, ...) \
    static void enter_##leaf(const wile_call *call) { w4_enter_##leaf(call->agent); } \
    static inline void update_##leaf(const wile_call *call) { w4_update_##leaf(call->agent); } \
    static WILE_BATCH(update_##leaf);
W4_LEAVES(CALLBACKS)

static inline void sense(const wile_call *call) { w4_sense(call->agent); }
static WILE_BATCH(sense);
static void reel(const wile_call *call) { w4_reel(call->agent); }
static void revive(const wile_call *call) { w4_revive(call->agent); }

#define LEAF(leaf, ...) WILE_STATE(#leaf, WILE_ENTER(enter_##leaf), WILE_UPDATE_BATCH(update_##leaf), __VA_ARGS__)
#define TIMED(leaf, ms, next) LEAF(leaf, AFTER(ms, next))
#define AFTER(ms, next) WILE_GO(#next, WILE_AFTER(WILE_MS(ms)))
#define WHEN(guard, next) WILE_GO(#next, WILE_WHEN(guard))
#define COOLED(guard, ms, next) WILE_GO(#next, WILE_WHEN(guard), WILE_COOLDOWN(WILE_MS(ms)))
#define WEIGHED(weight, next) WILE_GO(#next, WILE_WEIGHT(weight))

WILE_CHART(w4,
    WILE_AGENT(chart_boss, brain), WILE_EXACT_TIME,
    WILE_FIELD(w4_boss, health), WILE_FIELD(w4_boss, distance), WILE_FIELD(w4_boss, stamina),
    WILE_FIELD(w4_boss, mana), WILE_FIELD(w4_boss, anger), WILE_FIELD(w4_boss, stun),
    WILE_PARALLEL("Alive", WILE_UPDATE_BATCH(sense),
        WILE_GO("Dead", WILE_WHEN("health <= 0"), WILE_PRIORITY(100)),
        WILE_GO("Stunned", WILE_WHEN("stun > 0"), WILE_PRIORITY(50)),
        WILE_STATE("Legs",
            WILE_STATE("Roam", WHEN("distance < 22", Pursue),
                TIMED(Stand, 1200, Pace), TIMED(Pace, 2100, Turn), TIMED(Turn, 450, Stand)),
            WILE_STATE("Pursue", WHEN("distance < 4", Circle), WHEN("distance > 30", Roam),
                TIMED(Stalk, 1300, Run), LEAF(Run, COOLED("distance < 12", 6000, Leap)),
                TIMED(Leap, 420, Land), TIMED(Land, 310, Stalk)),
            WILE_STATE("Circle", WHEN("stamina < 5", Retreat), WHEN("distance > 8", Pursue),
                TIMED(Left, 1150, Right), TIMED(Right, 1250, Feint), TIMED(Feint, 380, Left)),
            WILE_STATE("Retreat", WHEN("distance > 26", Roam),
                TIMED(Back, 1400, Vault), TIMED(Vault, 520, Back))),
        WILE_STATE("Arms",
            LEAF(Ready, COOLED("distance < 15", 2500, Pick)),
            WILE_CHOICE("Pick", WEIGHED("4", Slash), WEIGHED("2", Slam), WEIGHED("3", Volley), WEIGHED("1", Sweep)),
            WILE_STATE("Slash", TIMED(Wind, 430, Hit), TIMED(Hit, 160, Follow), TIMED(Follow, 340, Recover)),
            WILE_STATE("Slam", TIMED(Raise, 710, Drop), TIMED(Drop, 190, Shake), TIMED(Shake, 620, Recover)),
            WILE_STATE("Volley", TIMED(Draw, 530, Loose), TIMED(Loose, 140, Nock), TIMED(Nock, 470, Ready)),
            WILE_STATE("Sweep", TIMED(Crouch, 360, Spin), TIMED(Spin, 830, Recover)),
            TIMED(Recover, 640, Ready)),
        WILE_STATE("Magic",
            LEAF(Dormant, COOLED("health < 50", 9000, Ward), WHEN("mana > 60", Charge)),
            WILE_STATE("Charge", WHEN("distance < 3", Nova), TIMED(Gather, 1100, Focus), TIMED(Focus, 730, Cast)),
            WILE_STATE("Cast", WHEN("mana < 0", Drained),
                TIMED(Bolt, 410, Summon), TIMED(Nova, 570, Drained), TIMED(Summon, 1350, Drained)),
            WILE_STATE("Ward", TIMED(Rise, 330, Hold), TIMED(Hold, 1700, Dormant)),
            TIMED(Drained, 1900, Dormant)),
        WILE_STATE("Mood",
            WILE_STATE("Calm", WHEN("anger > 30", Angry), TIMED(Watch, 2700, Taunt), TIMED(Taunt, 950, Watch)),
            WILE_STATE("Angry", WHEN("health < 20", Desperate), WHEN("anger < 5", Calm),
                LEAF(Growl, AFTER(1600, Pant), COOLED("distance < 10", 7000, Roar)),
                TIMED(Roar, 870, Pant), TIMED(Pant, 1050, Growl)),
            WILE_STATE("Desperate", TIMED(Rage, 2300, Plead), TIMED(Plead, 1450, Rage)))),
    WILE_STATE("Stunned", WILE_ENTER(reel), WILE_GO("Alive", WILE_AFTER(WILE_MS(500)), WILE_DEEP_HISTORY)),
    WILE_STATE("Dead", WILE_EXIT(revive), AFTER(1800, Alive)));
/* clang-format on */

static void start(bench_world *world)
{
    drive_start(world, w4, world->count);
}

const bench_impl w4_wile_single = {"wile-single", sizeof(chart_boss), start, drive_singly,
                                   drive_stop};
const bench_impl w4_wile_batch = {"wile-batch", sizeof(chart_boss), start, drive_batch, drive_stop};
