/* The game's side. The getters read the components where they are, so nothing is mirrored. */
#include "level.h"

#include <math.h>

static const float sight = 12, earshot = 15;

void build_level(level *world)
{
    *world = (level){.player = -40, .tokens = 2};
    for (int entity = 0; entity < GUARD_COUNT; entity++) {
        world->position[entity] = world->goal[entity] = 10 * (float)entity;
        world->health[entity] = 100;
        world->guards[entity].entity = entity;
    }
}

static int entity_of(const wile_call *call)
{
    return ((const guard *)call->agent)->entity;
}

double get_health(const wile_call *call)
{
    const level *world = call->world;
    return world->health[entity_of(call)];
}

double get_distance(const wile_call *call)
{
    const level *world = call->world;
    return fabsf(world->player - world->position[entity_of(call)]);
}

double get_sees(const wile_call *call)
{
    const level *world = call->world;
    return !world->player_hidden && get_distance(call) < sight;
}

/* WILE_NEEDS makes sure that there is a payload. */
void remember(const wile_call *call)
{
    level *world = call->world;
    world->goal[entity_of(call)] = ((const spot *)call->payload)->x;
}

void track(const wile_call *call)
{
    level *world = call->world;
    if (get_sees(call) != 0)
        world->goal[entity_of(call)] = world->player;
}

void wander(const wile_call *call)
{
    level *world = call->world;
    world->goal[entity_of(call)] += (float)wile_number(call, 0);
}

void move(const wile_call *call)
{
    level *world = call->world;
    float *x = &world->position[entity_of(call)];
    float goal = world->goal[entity_of(call)];
    float stride = (float)(wile_number(call, 0) * wile_time_to_seconds(call->dt));
    *x = fabsf(goal - *x) <= stride ? goal : *x + copysignf(stride, goal - *x);
}

bool arrived(const wile_call *call)
{
    const level *world = call->world;
    return world->position[entity_of(call)] == world->goal[entity_of(call)];
}

/* Each guard who hears it passes it on. Posts let that spread through a squad of any size. */
void alert_squad(const wile_call *call)
{
    level *world = call->world;
    int caller = entity_of(call);
    spot seen = {.x = world->goal[caller]};
    for (int other = 0; other < GUARD_COUNT; other++)
        if (other != caller && fabsf(world->position[other] - world->position[caller]) < earshot)
            wile_post(call->env, call->chart, &world->guards[other], EV_ALERT, &seen, sizeof seen);
}

void bark(const wile_call *call)
{
    level *world = call->world;
    world->saying[entity_of(call)] = wile_string(call, 0);
}
