/* The game's side: the knight's actions, and a stand-in for an animation system. */
#include "knight.h"

/* When things happen in a clip, in seconds. 0 means never. */
static const struct clip_marks {
    double armor, strike, combo, end;
} marks[] = {
    [WALK] = {.end = 0},
    [SLASH1] = {.strike = 0.3, .combo = 0.5, .end = 0.8},
    [SLASH2] = {.strike = 0.25, .combo = 0.45, .end = 0.8},
    [SLASH3] = {.armor = 0.1, .strike = 0.5, .end = 1.1},
    [SLAM] = {.armor = 0.2, .strike = 0.9, .end = 1.5},
    [LEAP] = {.armor = 0.1, .strike = 0.7, .end = 0.9},
    [FIRE] = {.strike = 0.6, .end = 1.6},
    [BACKSTEP] = {.end = 0.6},
    [STAGGER] = {.end = 1.4},
    [ROAR] = {.end = 1.8},
    [DIE] = {.end = 0},
};

void play(const wile_call *call)
{
    knight *self = call->agent;
    self->playing = (clip)wile_number(call, 0);
    self->clip_time = 0;
}

void approach(const wile_call *call)
{
    knight *self = call->agent;
    float closer = self->distance - (float)(wile_number(call, 0) * wile_time_to_seconds(call->dt));
    self->distance = closer > 1 ? closer : 1;
}

void hitbox_off(const wile_call *call)
{
    ((knight *)call->agent)->hitbox = false;
}

void bark(const wile_call *call)
{
    ((knight *)call->agent)->saying = wile_string(call, 0);
}

static bool passes(double mark, double from, double to)
{
    return from < mark && mark <= to;
}

wile_status animate(wile_env *env, const wile_chart *chart, knight *self, wile_time dt)
{
    cue now = {self->playing};
    const struct clip_marks *at = &marks[self->playing];
    double from = self->clip_time;
    double to = self->clip_time += wile_time_to_seconds(dt);
    wile_status status = WILE_OK;
    self->hitbox |= passes(at->strike, from, to);
    if (passes(at->armor, from, to))
        status = wile_send(env, chart, self, EV_ARMOR_ON, NULL, 0);
    if (status >= 0 && passes(at->combo, from, to))
        status = wile_send(env, chart, self, EV_ANIM_COMBO, &now, sizeof now);
    if (status >= 0 && passes(at->end, from, to))
        status = wile_send(env, chart, self, EV_ANIM_DONE, &now, sizeof now);
    return status;
}
