/* An NPC that walks a loop of waypoints, and chases the player on sight. */
#ifndef NPC_H
#define NPC_H

#include <wile/wile.h>

enum { EV_SEE_PLAYER, EV_LOST_PLAYER };

typedef struct point {
    float x, y;
} point;

typedef struct level {
    point player;
    const point *waypoints;
    int waypoint_count;
} level;

typedef struct npc {
    point position;
    int waypoint; /* the one that it is heading for */
    WILE_BRAIN(4) brain;
} npc;

/* Each takes its speed as the argument. */
wile_action_fn follow_path, chase_player;

WILE_DECLARE(patrol);

#endif
