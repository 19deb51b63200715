/* What an enemy can do. When it does so is up to its chart file. */
#include "world.h"

#define TURN 6.2831853F

static point toward_player(const wile_call *call)
{
    const enemy *self = call->agent;
    const world *w = call->world;
    return direction(self->body.at, w->player.at);
}

/* Every move takes its speed, in tiles a second, as the argument. */
static void move(const wile_call *call, point way)
{
    enemy *self = call->agent;
    body_move(&self->body, way, (float)call->argument * self->pace);
}

static void face(const wile_call *call)
{
    enemy *self = call->agent;
    self->body.facing = toward_player(call);
}

static void turn_at_random(const wile_call *call)
{
    enemy *self = call->agent;
    world *w = call->world;
    w->random = w->random * 1103515245U + 12345U;
    self->body.facing = from_angle(TURN * (float)(w->random >> 16) / 65536);
}

static void walk(const wile_call *call)
{
    const enemy *self = call->agent;
    move(call, self->body.facing);
}

static void approach(const wile_call *call)
{
    const enemy *self = call->agent;
    face(call);
    if (self->distance > 1)
        walk(call);
}

static void retreat(const wile_call *call)
{
    point way = toward_player(call);
    move(call, (point){-way.x, -way.y});
}

static void strafe(const wile_call *call)
{
    point way = toward_player(call);
    move(call, (point){way.y, -way.x});
}

/* (radius) marks where a blow will land. */
static void telegraph(const wile_call *call)
{
    enemy *self = call->agent;
    self->warning = (float)call->argument;
}

static void aim(const wile_call *call)
{
    enemy *self = call->agent;
    face(call);
    self->aiming = true;
}

/* (radius) */
static void smash(const wile_call *call)
{
    enemy *self = call->agent;
    self->body.swing = 18;
    if (self->distance < call->argument)
        world_hurt_player(call->world, self->kind == BOSS ? 20 : 8);
}

static void launch(const wile_call *call, point way)
{
    const enemy *self = call->agent;
    world *w = call->world;
    float speed = (float)call->argument;
    for (missile *m = w->missiles; m < w->missiles + MAX_MISSILES; m++) {
        if (!m->flying) {
            *m = (missile){self->body.at, {way.x * speed, way.y * speed}, self->kind, true};
            return;
        }
    }
}

/* (speed) */
static void shoot(const wile_call *call)
{
    launch(call, toward_player(call));
}

/* (speed) */
static void ring_of_fire(const wile_call *call)
{
    const world *w = call->world;
    for (int i = 0; i < 10; i++)
        launch(call, from_angle(TURN * (float)i / 10 + (float)w->frame));
}

WILE_CHART(arena_bindings,
    WILE_AGENT(enemy, brain),
    WILE_FIELD(enemy, distance), WILE_FIELD(enemy, pace), WILE_FIELD(enemy, body.hp, "hp"),
    WILE_EVENT(EV_HIT, "hit"),
    WILE_BIND_ACTION(face), WILE_BIND_ACTION(turn_at_random), WILE_BIND_ACTION(walk),
    WILE_BIND_ACTION(approach), WILE_BIND_ACTION(retreat), WILE_BIND_ACTION(strafe),
    WILE_BIND_ACTION(telegraph), WILE_BIND_ACTION(aim), WILE_BIND_ACTION(smash),
    WILE_BIND_ACTION(shoot), WILE_BIND_ACTION(ring_of_fire));
