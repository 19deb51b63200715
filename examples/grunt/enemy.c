#include "enemy.h"

#include <math.h>

#define PI 3.14159265F
#define PATROL_RADIUS 4.0F
#define TURN_RATE (2 * PI) /* a second */

static float seconds(const wile_call *call)
{
    return (float)wile_time_to_seconds(call->dt);
}

static float distance(point a, point b)
{
    return hypotf(b.x - a.x, b.y - a.y);
}

/* The turn, from -PI to PI, that would face the target. */
static float bearing(const enemy *self, point target)
{
    float angle = atan2f(target.y - self->position.y, target.x - self->position.x);
    return remainderf(angle - self->heading, 2 * PI);
}

static void advance(enemy *self, float length)
{
    self->position.x += cosf(self->heading) * length;
    self->position.y += sinf(self->heading) * length;
}

/* From 0 to 1. Each enemy has its own generator, so its path does not depend on the others. */
static float next_random(enemy *self)
{
    self->random = self->random * 1664525U + 1013904223U;
    return (float)(self->random >> 8) / (1 << 24);
}

enemy enemy_spawn(point at, uint32_t seed)
{
    return (enemy){
        .position = at, .spawn = at, .hp = 100, .distance = INFINITY, .random = seed * 2654435761U};
}

void enemy_sense(enemy *self, const level *world)
{
    self->distance = distance(self->position, world->player);
}

wile_status enemy_hit(wile_env *env, const wile_chart *chart, enemy *self, int damage)
{
    self->hp -= damage;
    hit blow = {damage};
    return wile_send(env, chart, self, EV_HIT, &blow, sizeof blow);
}

bool arrived(const wile_call *call)
{
    const enemy *self = call->agent;
    return distance(self->position, self->goal) < 0.1F;
}

/* Anywhere in front, or close behind. */
bool sees_player(const wile_call *call)
{
    const enemy *self = call->agent;
    const level *world = call->world;
    return self->distance < 4 || fabsf(bearing(self, world->player)) < PI / 2;
}

void set_speed(const wile_call *call)
{
    enemy *self = call->agent;
    self->speed = (float)call->argument;
}

void pick_point(const wile_call *call)
{
    enemy *self = call->agent;
    float angle = 2 * PI * next_random(self);
    float radius = PATROL_RADIUS * sqrtf(next_random(self));
    self->goal =
        (point){self->spawn.x + radius * cosf(angle), self->spawn.y + radius * sinf(angle)};
}

void walk(const wile_call *call)
{
    enemy *self = call->agent;
    self->heading += bearing(self, self->goal);
    advance(self, fminf(self->speed * seconds(call), distance(self->position, self->goal)));
}

/* An enemy's first wait is half as long. */
void plan_wait(const wile_call *call)
{
    enemy *self = call->agent;
    self->wait_time = (float)(self->has_waited ? call->argument : call->argument / 2);
    self->has_waited = true;
}

void turn_around(const wile_call *call)
{
    enemy *self = call->agent;
    self->heading = remainderf(self->heading + PI, 2 * PI);
}

void draw_weapon(const wile_call *call)
{
    enemy *self = call->agent;
    self->armed = true;
    self->wind_up = 0;
}

void sheathe(const wile_call *call)
{
    enemy *self = call->agent;
    self->armed = false;
}

void face_player(const wile_call *call)
{
    enemy *self = call->agent;
    const level *world = call->world;
    float most = TURN_RATE * seconds(call);
    self->heading += fmaxf(-most, fminf(most, bearing(self, world->player)));
}

void chase(const wile_call *call)
{
    enemy *self = call->agent;
    face_player(call);
    advance(self, self->speed * seconds(call));
}

/* Strikes are timed by updates, not by a transition's timer, so that a pause holds them back. */
static bool strike_is_due(const wile_call *call)
{
    enemy *self = call->agent;
    self->wind_up += seconds(call);
    if (self->wind_up < call->argument)
        return false;
    self->wind_up = 0;
    return true;
}

void swing(const wile_call *call)
{
    level *world = call->world;
    world->melee_hits += strike_is_due(call);
}

void shoot(const wile_call *call)
{
    level *world = call->world;
    world->ranged_hits += strike_is_due(call);
}
