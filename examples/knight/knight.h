/* A boss with two phases, poise, and combos that its animations drive. */
#ifndef KNIGHT_H
#define KNIGHT_H

#include <wile/wile.h>

enum { EV_HIT, EV_PARRIED, EV_ANIM_DONE, EV_ANIM_COMBO, EV_ARMOR_ON, EV_ARMOR_OFF };

typedef enum clip {
    WALK,
    SLASH1,
    SLASH2,
    SLASH3,
    SLAM,
    LEAP,
    FIRE,
    BACKSTEP,
    STAGGER,
    ROAR,
    DIE
} clip;

typedef struct hit {
    float damage, poise;
} hit;

/* The payload of an animation's events, so that a late one from an earlier clip does no harm. */
typedef struct cue {
    clip clip;
} cue;

typedef struct knight {
    float hp, poise;
    float distance; /* to the player */
    clip playing;
    double clip_time; /* in seconds */
    bool hitbox;
    const char *saying;
    WILE_BRAIN(48) brain;
} knight;

wile_action_fn play, approach, hitbox_off, bark;

/* The animation system: moves the clip on, and sends the events that it passes. */
wile_status animate(wile_env *env, const wile_chart *chart, knight *self, wile_time dt);

WILE_DECLARE(knight_chart);

#endif
