/* Recording what chosen agents do, for `wile replay`: events, transitions, the values that guards
 * read, and a verdict on each transition that was tried. A recording holds its own charts. */
#ifndef WILE_RECORD_H
#define WILE_RECORD_H

#include <wile/env.h>

WILE_BEGIN_C_

typedef struct wile_recorder wile_recorder;

/* Zero means the default for each member, and NULL for all. */
typedef struct wile_recorder_options {
    wile_write_fn *write; /* gets the recording as it grows; without it, a ring keeps the latest */
    void *user;           /* for write */
    size_t ring_size;     /* in bytes: 1 MiB */
    int max_agents;       /* attached at one time: 16 */
    wile_allocator allocator;
    void *reserved_[4];
} wile_recorder_options;

/* Makes a recorder for calls through `env`, which must outlive it and stay in place. It belongs to
 * that environment's thread, and nothing allocates after this call. Returns NULL on failure, with
 * the cause in env->error. */
WILE_API wile_recorder *wile_recorder_create(wile_env *env, const wile_recorder_options *options);

/* Frees it. Returns the first error that cost records, such as WILE_ERROR_IO once `write` has
 * failed, with its text in env->error. NULL is fine. */
WILE_API wile_status wile_recorder_destroy(wile_recorder *recorder);

/* Records an agent from now on, started or not, through loads, reloads and rollbacks. Up to 63
 * bytes of `name` are copied. Its guards are asked once more in each step. While any agent is
 * attached the recorder is an observer of the environment. Errors are in env->error. */
WILE_API wile_status wile_recorder_attach(wile_recorder *recorder, const wile_chart *chart,
                                          const void *agent, const char *name);

/* Frees the agent's place; its records stay. Call it before the agent's memory is reused. An agent
 * that is not attached is fine. */
WILE_API void wile_recorder_detach(wile_recorder *recorder, const void *agent);

/* Writes the ring as a recording, and leaves it as it is. It reads no chart or agent and calls only
 * `write`, so a crash handler may use it. Fails if `write` does, or if there is no ring. */
WILE_API wile_status wile_recorder_dump(const wile_recorder *recorder, wile_write_fn *write,
                                        void *user);

WILE_END_C_

#endif
