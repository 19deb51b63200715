/* A second type of enemy. It keeps to its post, shrugs off hits, and fights as a grunt does. */
#include "enemy.h"

WILE_CHART(sentry,
    WILE_AGENT(enemy, brain),
    WILE_FIELD(enemy, distance), WILE_FIELD(enemy, hp), WILE_FIELD(enemy, wait_time),
    WILE_FIELD(enemy, weakened), WILE_FIELD(enemy, executed),
    WILE_EVENT(EV_HIT, "hit", hit), WILE_PAYLOAD(EV_HIT, hit, damage),

    WILE_NEVER("hp <= 0 && in(Alive)"),
    WILE_WHENEVER("distance > 14 && hp > 0", "Post", "2s"),

    WILE_STATE("Alive",
        WILE_PAUSE("weakened || executed"),
        WILE_GO("Dead", WILE_WHEN("hp <= 0"), WILE_PRIORITY(100)),

        WILE_STATE("Post",
            WILE_ENTER(set_speed, 0), WILE_ENTER(plan_wait, 6),
            WILE_GO("Combat", WILE_WHEN("distance < 12"), WILE_IF(sees_player)),
            WILE_GO("Combat", WILE_ON(EV_HIT), WILE_WHEN("_event.data.damage >= 10")),
            WILE_STATE("Watch",
                WILE_GO("Watch", WILE_AFTER_COMPUTED("wait_time"),
                        WILE_DO(turn_around), WILE_DO(plan_wait, 6)))),
        WILE_STATE("Combat",
            WILE_USE(combat),
            WILE_GO("Post", WILE_WHEN("distance > 14"), WILE_HELD(WILE_SECONDS(1))))),
    WILE_FINAL("Dead"));
