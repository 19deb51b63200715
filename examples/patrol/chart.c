#include "npc.h"

WILE_CHART(patrol,
    WILE_AGENT(npc, brain),
    WILE_EVENT(EV_SEE_PLAYER, "SeePlayer"),
    WILE_EVENT(EV_LOST_PLAYER, "LostPlayer"),

    WILE_STATE("Patrol",
        WILE_UPDATE(follow_path, 3),
        WILE_GO("Chase", WILE_ON(EV_SEE_PLAYER))),
    WILE_STATE("Chase",
        WILE_UPDATE(chase_player, 2),
        WILE_GO("Patrol", WILE_ON(EV_LOST_PLAYER))));
