/* More of the game, for composed charts: functions that take any arguments, getters and a world. */
#ifndef RANDOM_CALLS_H
#define RANDOM_CALLS_H

#include "random_agent.h"

typedef struct random_string {
    const char *spelt, *contents;
} random_string;

enum { RANDOM_WON = 1, RANDOM_STRINGS = 4 };
extern const random_string random_strings[RANDOM_STRINGS];

/* Tellers are actions that log their name, context and arguments. The first three are one C
 * function, and the last goes on to call wile_finish, with its string as the outcome. */
enum { RANDOM_SAY, RANDOM_MUTTER, RANDOM_PLAY, RANDOM_QUIT, RANDOM_TELLERS };

typedef struct random_teller {
    const char *name;
    uint64_t salt; /* its context points here */
} random_teller;

extern const random_teller random_tellers[RANDOM_TELLERS];
/* The same for the guard `fits`. */
extern const random_teller random_fits;

/* A hash of the log so far and of all that a callback is given, but for dt. */
uint64_t random_digest(uint64_t log, const wile_call *call);

/* If it is set, the first three tellers call it last. */
extern void (*random_after_telling)(const wile_call *call, uint64_t log);

/* Each reads a field of the facts as another type. Only `ammo` has a setter. */
enum { RANDOM_NEAR, RANDOM_AMMO, RANDOM_GETTER_COUNT };

typedef struct random_getter {
    const char *name;
    int type, field;
} random_getter;

extern const random_getter random_getters[RANDOM_GETTER_COUNT];

/* Charts read its float and its int16_t, and never write. */
extern random_facts random_world;

WILE_DECLARE(random_call_declarations);
WILE_DECLARE(random_world_declarations);
/* random_bindings with the first of those, and with both. */
WILE_DECLARE(random_composed_bindings);
WILE_DECLARE(random_world_bindings);

#endif
