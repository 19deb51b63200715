#include "zombie.h"

WILE_CHART(horde,
    WILE_AGENT(zombie, brain), WILE_FIELD(zombie, distance), WILE_FIELD(zombie, hunger),

    WILE_WHENEVER("distance < 2 && hunger > 3", "Feed", "2s"),

    WILE_STATE("Awake",
        WILE_UPDATE_BATCH(sniff),
        WILE_STATE("Shamble",
            WILE_UPDATE_BATCH(shamble),
            WILE_GO("Hunt", WILE_WHEN("distance < 40 && hunger > 3"))),
        WILE_STATE("Hunt",
            WILE_UPDATE_BATCH(hunt, 12),
            WILE_GO("Feed", WILE_WHEN("distance < 2")),
            WILE_GO("Shamble", WILE_WHEN("distance > 45"))),
        WILE_STATE("Feed",
            WILE_UPDATE_BATCH(feed),
            WILE_GO("Sleep", WILE_WHEN("hunger <= 0")))),
    WILE_STATE("Sleep", WILE_GO("Awake", WILE_AFTER(WILE_SECONDS(1)))));
