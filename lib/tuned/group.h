/* Ticking agents that share a configuration, one phase at a time: branches become predictable, and
 * each update is one call for all. An agent that does anything unusual leaves the group and
 * finishes its tick alone. */
#ifndef WILE_GROUP_H
#define WILE_GROUP_H

#include "tuned/plan.h"

enum { WILE_GROUP_SIZE = 128 };

typedef struct wile__crowd {
    wile__step step; /* for each agent in turn */
    const wile__plans *plans;
    wile_time dt;
    wile_status status;
    bool stale; /* a callback may have moved an agent that waits in a group */

    /* Large agents would keep the sorting waiting on memory. So a group works in short runs, and
     * between them fetches a little of the array that is still to be sorted, up to `horizon`. */
    size_t run; /* members at a time */
    uintptr_t fetched, horizon;
} wile__crowd;

/* Reorders `agents`, of which there are at most WILE_GROUP_SIZE. */
void wile__tick_group(wile__crowd *crowd, const wile__plan *plan, void **agents, size_t count);

/* Ticks an agent that can join no group. */
void wile__tick_alone(wile__crowd *crowd, void *agent);

#endif
