#include "guard.h"

WILE_CHART(watchman, WILE_EXACT_TIME,
    WILE_AGENT(guard, brain), WILE_FIELD(guard, distance), WILE_FIELD(guard, hp),
    WILE_SIMULATE("distance", "20"), WILE_SIMULATE("hp", "10"),
    WILE_EVENT(EV_NOISE, "noise", noise), WILE_PAYLOAD(EV_NOISE, noise, loudness),

    WILE_STATE("Alive",
        WILE_GO("Dead", WILE_WHEN("hp <= 0"), WILE_PRIORITY(100)),
        WILE_STATE("Idle",
            WILE_GO("Alert", WILE_ON(EV_NOISE), WILE_WHEN("event.loudness > 3"))),
        WILE_STATE("Alert",
            WILE_ENTER(shout),
            WILE_GO("Chase", WILE_WHEN("distance < 10")),
            WILE_GO("Idle", WILE_AFTER(WILE_SECONDS(2)))),
        WILE_STATE("Chase",
            WILE_UPDATE(run, 4),
            WILE_GO("Alert", WILE_WHEN("distance > 15")))),
    WILE_FINAL("Dead"));
