/* Around the simulation: its past, for rewinding, and its chart files, watched for edits. */
#ifndef GAME_H
#define GAME_H

#include "world.h"

#include <wile/live.h>

enum { REWIND_FRAMES = 5 * FRAME_RATE, PAST_FRAMES = 2 * REWIND_FRAMES };

extern const char *const kind_names[KINDS];

/* The files that a chart was last read from, whether or not it loaded. */
typedef struct sources {
    const char *folder;
    struct {
        char name[256];
        uint32_t hash;
    } files[8];
    int count;
} sources;

typedef struct game {
    world now;
    world past[PAST_FRAMES]; /* a ring, by frame number */
    int past_count;

    wile_env env;
    wile_chart *charts[KINDS];
    const char *folder;
    sources sources[KINDS];
    bool broken[KINDS];
    wile_live *live; /* or NULL */

    char notice[256];
    bool notice_is_error;
    int notice_frames; /* left to show it */
} game;

/* Loads the charts in `folder`, which must outlive the game. Returns NULL after printing why. */
game *game_create(const char *folder);
void game_destroy(game *g);

/* Plays one frame, unless `wile live` has paused the game. Four times a second it also reloads any
 * chart whose files have changed. */
void game_frame(game *g, input keys);
/* Goes back five seconds, or as far as it can. */
void game_rewind(game *g);

/* The names of an enemy's active states, such as "Enraged Stalk". */
void game_describe(const game *g, const enemy *e, char *text, size_t capacity);

/* A hash for telling whether bytes have changed. */
uint32_t hash_bytes(const void *bytes, size_t size);

#endif
