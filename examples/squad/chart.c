#include "level.h"

static WILE_CHART(bindings,
    WILE_AGENT(guard, brain),
    WILE_GETTER("hp", WILE_TYPE_FLOAT, get_health), WILE_SIMULATE("hp", "100"),
    WILE_GETTER("distance", WILE_TYPE_FLOAT, get_distance), WILE_SIMULATE("distance", "30"),
    WILE_GETTER("sees", WILE_TYPE_BOOL, get_sees),
    WILE_WORLD_FIELD(level, tokens), WILE_SIMULATE("tokens", "2"),
    WILE_RANGE("distance", "0, 60"), WILE_RANGE("tokens", "0, 2"),
    WILE_EVENT(EV_NOISE, "noise", spot), WILE_PAYLOAD(EV_NOISE, spot, loudness),
    WILE_EVENT(EV_ALERT, "alert", spot), WILE_EVENT(EV_HIT, "hit"),
    WILE_NEEDS("remember", spot), WILE_TAKES("bark", "string"), WILE_TAKES("move", "speed: number"));

/* Done after a while. */
static WILE_PART(Wait, "time",
    WILE_STAY(WILE_AFTER("time"), WILE_FINISH));

WILE_CHART(guard_chart,
    WILE_EXACT_TIME, WILE_USE(bindings),
    WILE_CONSTANT("WALK", 2), WILE_CONSTANT("RUN", 5), WILE_CONSTANT("REACH", 4),
    WILE_CONSTANT("MEMORY", "8s"), WILE_CONSTANT("SPOTS_TO_SEARCH", 3),
    WILE_VARIABLE("suspicion", "0"),

    WILE_WHENEVER("hp <= 0", "Dead", "100ms"),
    WILE_WHENEVER("sees && distance < 3 && hp > 0", "Combat", "1s"),
    WILE_WHENEVER("!sees && in(Combat)", "Unaware", "MEMORY + 1s"),

    WILE_STATE("Alive",
        WILE_ON_UPDATE(WILE_DO(track),
            WILE_SET("suspicion", "clamp(suspicion + dt * (sees ? 12 / (distance + 1) : -0.2), 0, 1)")),
        WILE_GO("Dead", WILE_WHEN("hp <= 0"), WILE_PRIORITY(100)),

        WILE_STATE("Unaware",
            WILE_GO("Combat", WILE_WHEN("sees && suspicion >= 1"), WILE_PRIORITY(10), WILE_DO(alert_squad)),
            WILE_GO("Combat", WILE_ON(EV_ALERT), WILE_DO(remember), WILE_DO(alert_squad)),
            WILE_GO("Investigate", WILE_ON(EV_NOISE), WILE_WHEN("event.loudness > 3"), WILE_DO(remember)),
            WILE_STATE("Patrol", WILE_GO("Suspicious", WILE_WHEN("suspicion > 0.3"))),
            WILE_STATE("Suspicious",
                WILE_ENTER(bark, "'Huh?'"),
                WILE_GO("Investigate", WILE_WHEN("suspicion > 0.6")),
                WILE_GO("Patrol", WILE_WHEN("suspicion < 0.1"))),
            WILE_STATE("Investigate", WILE_UPDATE(move, "WALK"), WILE_GO("Search", WILE_IF(arrived))),
            WILE_STATE("Search",
                WILE_STATE_VARIABLE("spots", "0"),
                WILE_GO("Patrol", WILE_WHEN("spots > SPOTS_TO_SEARCH"), WILE_DO(bark, "'Just rats.'")),
                WILE_STATE("LookAround",
                    WILE_GO("NextSpot", WILE_AFTER_BETWEEN("1s", "3s"), WILE_SET("spots", "spots + 1"))),
                WILE_STATE("NextSpot",
                    WILE_ENTER(wander, "spots % 2 ? spots : -spots"), WILE_UPDATE(move, "WALK"),
                    WILE_GO("LookAround", WILE_IF(arrived))))),

        WILE_STATE("Combat",
            WILE_ENTER(bark, "sees ? 'There!' : 'Coming!'"),
            WILE_GO("Investigate", WILE_WHEN("!sees"), WILE_HELD("MEMORY")),
            WILE_GO("Flinch", WILE_ON(EV_HIT), WILE_LOCAL),
            WILE_STATE("Close", WILE_UPDATE(move, "RUN"), WILE_GO("Circle", WILE_WHEN("sees && distance < REACH"))),
            WILE_STATE("Circle",
                WILE_GO("Close", WILE_WHEN("!sees || distance > REACH + 2")),
                WILE_GO("Attack", WILE_AFTER_BETWEEN("200ms", "600ms"), WILE_WHEN("tokens > 0"))),
            WILE_SEQUENCE("Attack",
                WILE_ON_ENTER(WILE_SET("tokens", "tokens - 1")),
                WILE_ON_EXIT(WILE_SET("tokens", "tokens + 1")),
                WILE_GO("Circle", WILE_ON_DONE),
                WILE_STATE("Windup", WILE_MOUNT(Wait, "500ms")),
                WILE_STATE("Strike", WILE_MOUNT(Wait, "700ms"))),
            WILE_STATE("Flinch", WILE_GO("Circle", WILE_AFTER("300ms"))))),

    WILE_FINAL("Dead"));
