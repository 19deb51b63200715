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

/* The members from `first` up to `end`, of which there is at least one. */
static inline wile__crowd_call wile__crowd_part(const wile__crowd_call *whole, size_t first,
                                                size_t end)
{
    wile__crowd_call part = *whole;
    part.count = end - first;
    if (part.base)
        part.base += first * part.stride;
    else
        part.list += first;
    return part;
}

/* Whether the chart has plans, and is small enough beside the crowd for sorting to pay. */
bool wile__is_worth_grouping(const wile__crowd_call *call);

/* No call on an agent of the chart may be in progress, and no observer may follow one closely. */
wile_status wile__tick_in_groups(const wile__crowd_call *call);

#endif
