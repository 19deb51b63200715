#include "world.h"

#include <math.h>

enum { SWING_FRAMES = 18, FLASH_FRAMES = 8, MERCY_FRAMES = 30, SWORD_DAMAGE = 10 };
#define PLAYER_SPEED 4.5F
#define SWORD_REACH 1.6F

float distance(point a, point b)
{
    return hypotf(b.x - a.x, b.y - a.y);
}

point direction(point from, point to)
{
    float length = distance(from, to);
    return length > 0 ? (point){(to.x - from.x) / length, (to.y - from.y) / length} : (point){1, 0};
}

point from_angle(float angle)
{
    return (point){cosf(angle), sinf(angle)};
}

void body_move(body *b, point way, float speed)
{
    b->at.x = fmaxf(FLOOR_LEFT, fminf(FLOOR_RIGHT, b->at.x + way.x * speed / FRAME_RATE));
    b->at.y = fmaxf(FLOOR_TOP, fminf(FLOOR_BOTTOM, b->at.y + way.y * speed / FRAME_RATE));
    b->steps++;
}

void world_hurt_player(world *w, int damage)
{
    if (w->player.flash > 0 || w->player.hp <= 0)
        return;
    w->player.hp = damage < w->player.hp ? w->player.hp - damage : 0;
    w->player.flash = MERCY_FRAMES;
}

static void spawn_wave(world *w, wile_env *env, wile_chart *const *charts)
{
    static const int full_hp[KINDS] = {30, 60, 20, 200};
    static const struct {
        kind kind;
        point at;
    } spawns[MAX_ENEMIES] = {{GRUNT, {8, 4}},      {GRUNT, {9, 9}},   {BRUTE, {14, 9.5F}},
                             {ARCHER, {13, 3.5F}}, {ARCHER, {18, 9}}, {BOSS, {16.5F, 6}}};
    w->wave++;
    for (int i = 0; i < MAX_ENEMIES; i++) {
        enemy *e = &w->enemies[i];
        int hp = full_hp[spawns[i].kind];
        *e = (enemy){.body = {.at = spawns[i].at, .facing = {-1, 0}, .hp = hp, .full_hp = hp},
                     .kind = spawns[i].kind,
                     .distance = distance(spawns[i].at, w->player.at),
                     .pace = 1};
        wile_start_options options = {.seed = (uint64_t)w->wave * MAX_ENEMIES + (uint64_t)i};
        wile_start_with(env, charts[e->kind], e, &options);
    }
}

void world_begin(world *w, wile_env *env, wile_chart *const *charts)
{
    *w = (world){.random = 1};
    w->player = (body){.at = {3, 6.5F}, .facing = {1, 0}, .hp = PLAYER_HP, .full_hp = PLAYER_HP};
    env->world = w;
    spawn_wave(w, env, charts);
}

static void count_down(body *b)
{
    b->flash -= b->flash > 0;
    b->swing -= b->swing > 0;
}

static void strike(world *w, wile_env *env, wile_chart *const *charts)
{
    body *player = &w->player;
    player->swing = SWING_FRAMES;
    for (enemy *e = w->enemies; e < w->enemies + MAX_ENEMIES; e++) {
        point way = direction(player->at, e->body.at);
        bool in_front = way.x * player->facing.x + way.y * player->facing.y > -0.2F;
        if (e->body.hp <= 0 || !in_front || distance(player->at, e->body.at) > SWORD_REACH)
            continue;
        e->body.hp -= SWORD_DAMAGE;
        e->body.flash = FLASH_FRAMES;
        wile_send(env, charts[e->kind], e, EV_HIT, NULL, 0);
    }
}

static void step_player(world *w, wile_env *env, wile_chart *const *charts, input keys)
{
    body *player = &w->player;
    count_down(player);
    if (player->hp <= 0)
        return;
    if (keys.left != keys.right || keys.up != keys.down) {
        point way = {(float)(keys.right - keys.left), (float)(keys.down - keys.up)};
        player->facing = direction((point){0, 0}, way);
        body_move(player, player->facing, PLAYER_SPEED);
    }
    if (keys.strike && player->swing == 0)
        strike(w, env, charts);
}

static void keep_apart(world *w, enemy *e)
{
    if (e->distance < 0.9F)
        body_move(&e->body, direction(w->player.at, e->body.at), PLAYER_SPEED);
    for (const enemy *other = w->enemies; other < w->enemies + MAX_ENEMIES; other++) {
        if (other != e && !other->dead_for && distance(other->body.at, e->body.at) < 1.7F)
            body_move(&e->body, direction(other->body.at, e->body.at), 2.5F);
    }
}

static void step_enemy(world *w, wile_env *env, const wile_chart *chart, enemy *e)
{
    count_down(&e->body);
    e->warning = 0;
    e->aiming = false;
    /* Nobody minds a fallen player. */
    e->distance = w->player.hp > 0 ? distance(e->body.at, w->player.at) : INFINITY;
    wile_tick(env, chart, e, wile_time_from_seconds(1.0 / FRAME_RATE));
    e->dead_for = wile_is_done(env, chart, e) ? e->dead_for + 1 : 0;
    if (!e->dead_for)
        keep_apart(w, e);
}

static void step_missile(world *w, missile *m)
{
    m->at.x += m->velocity.x / FRAME_RATE;
    m->at.y += m->velocity.y / FRAME_RATE;
    bool hits = distance(m->at, w->player.at) < 0.4F;
    if (hits)
        world_hurt_player(w, 6);
    m->flying = !hits && m->at.x > FLOOR_LEFT - 0.5F && m->at.x < FLOOR_RIGHT + 0.5F &&
                m->at.y > FLOOR_TOP - 0.5F && m->at.y < FLOOR_BOTTOM + 0.5F;
}

void world_step(world *w, wile_env *env, wile_chart *const *charts, input keys)
{
    env->world = w;
    w->frame++;
    step_player(w, env, charts, keys);
    bool cleared = true;
    for (enemy *e = w->enemies; e < w->enemies + MAX_ENEMIES; e++) {
        step_enemy(w, env, charts[e->kind], e);
        cleared = cleared && e->dead_for > 2 * FRAME_RATE;
    }
    for (missile *m = w->missiles; m < w->missiles + MAX_MISSILES; m++) {
        if (m->flying)
            step_missile(w, m);
    }
    if (cleared)
        spawn_wave(w, env, charts);
}
