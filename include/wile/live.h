/* Showing a running game to `wile live --attach`, which can also steer and pause it. Link
 * wile::live, and leave it out of the build that you ship: any program on the same computer can
 * connect. Make these calls on the environment's thread, between calls on agents. */
#ifndef WILE_LIVE_H
#define WILE_LIVE_H

#include <wile/env.h>

WILE_BEGIN_C_

typedef struct wile_live wile_live;

/* Zero means the default for each member, and NULL for all. */
typedef struct wile_live_options {
    int port; /* on 127.0.0.1: 9453 */
    wile_allocator allocator;
    void *reserved_[4];
} wile_live_options;

/* Starts to listen. `env` must outlive it and stay in place. Returns NULL on failure, with the
 * cause in env->error. The other functions take NULL and do nothing, so the game can go on. */
WILE_API wile_live *wile_live_create(wile_env *env, const wile_live_options *options);
WILE_API void wile_live_destroy(wile_live *live);

/* Gives a name of 1 to 47 bytes to `count` agents that lie `stride` bytes apart, or to one. Up to
 * 256 names can be in use. Call it again when the chart, the address or the count has changed, or
 * simply in every frame; a count of 0 frees the name. It allocates only for a new name, a new chart
 * or more agents than before. Errors are in env->error. */
WILE_API wile_status wile_live_name(wile_live *live, const char *name, const wile_chart *chart,
                                    void *agents, size_t count, size_t stride);

/* Call it before each frame, with that frame's length. It returns false while the page has the game
 * paused: then skip the frame's simulation, and keep calling. It never blocks. What the page sets,
 * sends and forces happens within this call, so env->world must be valid. */
WILE_API bool wile_live_frame(wile_live *live, wile_time dt);

WILE_END_C_

#endif
