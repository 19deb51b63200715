/* A part. Whoever mounts it decides when a fight begins and ends, and declares `distance`. */
#include "enemy.h"

enum { CHASE_SPEED = 4 };

WILE_CHART(combat,
    WILE_ENTER(draw_weapon), WILE_EXIT(sheathe),

    WILE_STATE("Chase",
        WILE_ENTER(set_speed, CHASE_SPEED), WILE_UPDATE(chase),
        WILE_GO("Attack", WILE_WHEN("distance < 8"))),
    WILE_STATE("Attack",
        WILE_ENTER(set_speed, 0), WILE_UPDATE(face_player), WILE_EXIT(set_speed, CHASE_SPEED),
        WILE_GO("Chase", WILE_WHEN("distance > 10")),

        WILE_CHOICE("Pick",
            WILE_GO("Melee", WILE_WHEN("distance < 2")),
            WILE_GO("Ranged")),
        WILE_STATE("Melee",
            WILE_UPDATE(swing, 0.5),
            WILE_GO("Ranged", WILE_WHEN("distance > 3"))),
        WILE_STATE("Ranged",
            WILE_UPDATE(shoot, 1),
            WILE_GO("Melee", WILE_WHEN("distance < 2")))));
