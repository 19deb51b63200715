/* All that a chart file may name. */
#include "enemy.h"

WILE_CHART(enemy_bindings,
    WILE_AGENT(enemy, brain),
    WILE_FIELD(enemy, distance), WILE_FIELD(enemy, hp), WILE_FIELD(enemy, wait_time),
    WILE_FIELD(enemy, weakened), WILE_FIELD(enemy, executed),
    WILE_EVENT(EV_HIT, "hit", hit), WILE_PAYLOAD(EV_HIT, hit, damage),

    WILE_BIND_GUARD(arrived), WILE_BIND_GUARD(sees_player),
    WILE_BIND_ACTION(set_speed), WILE_BIND_ACTION(pick_point), WILE_BIND_ACTION(walk),
    WILE_BIND_ACTION(plan_wait), WILE_BIND_ACTION(turn_around), WILE_BIND_ACTION(draw_weapon),
    WILE_BIND_ACTION(sheathe), WILE_BIND_ACTION(chase), WILE_BIND_ACTION(face_player),
    WILE_BIND_ACTION(swing), WILE_BIND_ACTION(shoot));
