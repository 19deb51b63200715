#include "enemy.h"

WILE_CHART(grunt,
    WILE_AGENT(enemy, brain),
    WILE_FIELD(enemy, distance), WILE_FIELD(enemy, hp), WILE_FIELD(enemy, wait_time),
    WILE_FIELD(enemy, weakened), WILE_FIELD(enemy, executed),
    WILE_EVENT(EV_HIT, "hit", hit),

    WILE_NEVER("hp <= 0 && in(Alive)"),

    WILE_STATE("Alive",
        WILE_PAUSE("weakened || executed"),
        WILE_GO("Dead", WILE_ON(EV_HIT), WILE_ON(WILE_EVENT_TICK), WILE_WHEN("hp <= 0"),
                WILE_PRIORITY(100)),

        WILE_STATE("Active",
            WILE_GO("Hurt", WILE_ON(EV_HIT)),
            WILE_STATE("Patrol",
                WILE_ENTER(set_speed, 2),
                WILE_GO("Combat", WILE_WHEN("distance < 15"), WILE_IF(sees_player)),
                WILE_STATE("Walk",
                    WILE_ENTER(pick_point), WILE_UPDATE(walk),
                    WILE_GO("Wait", WILE_IF(arrived), WILE_DO(plan_wait, 2))),
                WILE_STATE("Wait",
                    WILE_GO("Walk", WILE_AFTER_COMPUTED("wait_time")))),
            WILE_STATE("Combat",
                WILE_USE(combat),
                WILE_GO("Patrol", WILE_WHEN("distance > 20")))),
        WILE_STATE("Hurt",
            WILE_GO("Active", WILE_AFTER(WILE_MS(400)), WILE_DEEP_HISTORY))),
    WILE_FINAL("Dead"));
