/* Ticking many agents in groups. */
#ifndef WILE_CROWD_H
#define WILE_CROWD_H

#include "engine/step.h"

typedef struct wile__crowd_call {
    wile_env *env;
    const wile_chart *chart;
    unsigned char *base; /* of an array, or else there is a list */
    void *const *list;
    size_t count, stride;
    wile_time dt;
} wile__crowd_call;

static inline void *wile__crowd_member(const wile__crowd_call *call, size_t index)
{
    return call->base ? call->base + index * call->stride : call->list[index];
}

/* The chart must have plans, and no call on an agent of it may be in progress. */
wile_status wile__tick_in_groups(wile__crowd_call *call);

#endif
