/* A game that loads its goblin from a chart file. */
#ifndef GOBLIN_H
#define GOBLIN_H

#include <wile/wile.h>

enum { EV_HIT, EV_NOISE };
typedef enum clip { WALK, SLASH, ROAR = 7 } clip;

typedef struct hit {
    float damage;
    int32_t weapon;
} hit;

typedef struct goblin {
    int32_t hp;
    float distance;
    WILE_BRAIN(48) brain;
} goblin;

typedef struct dungeon {
    bool is_dark;
} dungeon;

/* The game defines these. Nothing here does, so a program that linked them would fail. */
wile_action_fn wander, play, bleed;
wile_guard_fn sees_player;
wile_getter_fn count_friends;

WILE_DECLARE(goblin_bindings);

#endif
