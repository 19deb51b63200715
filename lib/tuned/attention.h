/* How closely the observers of an environment follow an agent, which decides the path it takes. */
#ifndef WILE_ATTENTION_H
#define WILE_ATTENTION_H

#include "tuned/crowd.h"

#include <wile/watch.h>

typedef enum wile__attention {
    WILE_UNWATCHED,
    WILE_MOVES_WATCHED, /* a runner may choose its transitions, but the engine must take them */
    WILE_ALL_WATCHED
} wile__attention;

/* The `notify` of a wile_watch's observer, by which one is told from any other observer. */
void wile__notify_watch(void *user, const wile_notice *notice);

wile__attention wile__attention_on(const wile_env *env, const void *agent);

/* The first member from `first` on that is WILE_ALL_WATCHED, or else the crowd's count. */
size_t wile__next_watched(const wile__crowd_call *call, size_t first);

/* Whether a transition may be taken without telling anyone. */
static inline bool wile__is_unwatched(const wile__step *step)
{
    const wile_env *env = step->call.env;
    return !env->observers_ || wile__attention_on(env, step->call.agent) == WILE_UNWATCHED;
}

/* Runners know no stubs, and do not report misuse. */
static inline bool wile__suits_runner(const wile_env *env, const wile_chart *chart)
{
    return chart->runner && !env->stubs && (!chart->has_world_fields || env->world);
}

static inline bool wile__may_use_runner(const wile_env *env, const wile_chart *chart,
                                        const void *agent)
{
    return wile__suits_runner(env, chart) &&
           (!env->observers_ || wile__attention_on(env, agent) != WILE_ALL_WATCHED);
}

#endif
