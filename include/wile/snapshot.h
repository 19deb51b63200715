/* Save games and hot reload. For rollback within one run, copy the brain's bytes instead.
 * A snapshot holds the brain, keyed by names, and none of the agent's fields. It is the same bytes
 * on every platform, except for payload bytes that no WILE_PAYLOAD describes. Nothing here
 * allocates, and none of it is for a busy agent. */
#ifndef WILE_SNAPSHOT_H
#define WILE_SNAPSHOT_H

#include <wile/env.h>

WILE_BEGIN_C_

/* Writes a snapshot and stores its size. With a NULL buffer it only measures. Too small a buffer is
 * an error, which also stores the size. */
WILE_API wile_status wile_snapshot_save(wile_env *env, const wile_chart *chart, const void *agent,
                                        void *buffer, size_t capacity, size_t *size);

/* Replaces the brain. States that still exist resume with no action run, and timers keep their
 * remaining time. For a state that is gone, the default of its nearest surviving ancestor is
 * entered, with its actions. If anything was lost, altered or guessed, the call returns
 * WILE_ADAPTED and gives each a line in `changes`, which may be NULL. A snapshot that is refused
 * leaves the brain untouched. */
WILE_API wile_status wile_snapshot_load(wile_env *env, const wile_chart *chart, void *agent,
                                        const void *snapshot, size_t size, wile_report *changes);

/* Moves a live agent from a chart to its edited version, as by saving and loading. First it runs
 * the exit actions, in `from`, of the active states that cannot resume in `to`. */
WILE_API wile_status wile_migrate(wile_env *env, const wile_chart *from, const wile_chart *to,
                                  void *agent, wile_report *changes);

WILE_END_C_

#endif
