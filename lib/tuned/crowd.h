/* Ticking many agents in groups. */
#ifndef WILE_CROWD_H
#define WILE_CROWD_H

#include "engine/step.h"

#include <wile/detail/runner.h>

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

/* Whether a chart with plans is small enough beside the crowd for sorting to pay. */
bool wile__is_worth_grouping(const wile__crowd_call *call);

/* No call on an agent of the chart may be in progress, and no observer may follow one closely. */
wile_status wile__tick_in_groups(const wile__crowd_call *call);

#endif
