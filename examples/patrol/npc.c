/* Each update acts, then raises what it has noticed. The chart decides what follows from that. */
#include "npc.h"

#include <math.h>

static float distance(point a, point b)
{
    return hypotf(b.x - a.x, b.y - a.y);
}

static void move_toward(const wile_call *call, point goal)
{
    npc *self = call->agent;
    float step = (float)(call->argument * wile_time_to_seconds(call->dt));
    float gap = distance(self->position, goal);
    float share = gap > step ? step / gap : 1;
    self->position.x += (goal.x - self->position.x) * share;
    self->position.y += (goal.y - self->position.y) * share;
}

void follow_path(const wile_call *call)
{
    npc *self = call->agent;
    const level *world = call->world;
    if (distance(self->position, world->waypoints[self->waypoint]) < 1)
        self->waypoint = (self->waypoint + 1) % world->waypoint_count;
    move_toward(call, world->waypoints[self->waypoint]);

    if (distance(self->position, world->player) < 3)
        wile_raise(call, EV_SEE_PLAYER, NULL, 0);
}

void chase_player(const wile_call *call)
{
    npc *self = call->agent;
    const level *world = call->world;
    move_toward(call, world->player);

    if (distance(self->position, world->player) > 6)
        wile_raise(call, EV_LOST_PLAYER, NULL, 0);
}
