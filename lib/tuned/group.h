/* Ticking the agents that share a leaf, one phase at a time. Branches and calls become predictable,
 * and an update that has a WILE_BATCH is called once for all. An agent to which anything happens
 * leaves all its groups and finishes its tick alone. */
#ifndef WILE_GROUP_H
#define WILE_GROUP_H

#include "tuned/crowd.h"
#include "tuned/plan.h"

/* A batch is as much of a crowd as is sorted at one time. Each member has a ticket for each slot,
 * numbered member * slots + slot, which entitles it to a seat in the group of its leaf there. If
 * the chart has plans for pairs, it has one ticket, and its pair counts as its leaf. */
enum { WILE_BATCH_SEATS = 1024 };

/* The seats of the agents that are in one leaf. */
typedef struct wile__group {
    unsigned first, end;
} wile__group;

typedef struct wile__crowd {
    wile__step step; /* for each agent in turn. Once disturbed, it stays so for the batch. */
    const wile__crowd_call *call;
    wile_status status;
    int width; /* the tickets of each member */

    wile__group *groups;                /* by plan */
    uint16_t leaves[WILE_BATCH_SEATS];  /* by ticket, as they were when sorted */
    uint16_t seats[WILE_BATCH_SEATS];   /* by ticket; not kept for a width of one */
    uint16_t tickets[WILE_BATCH_SEATS]; /* by seat */
    void *agents[WILE_BATCH_SEATS];     /* by seat */

    uintptr_t fetched, horizon; /* the part of the next batch that is still to be fetched */
} wile__crowd;

/* Clears the step for the next agent. */
void wile__end_turn(wile__crowd *crowd);

/* The phases. Each must go through the leaves in document order, which is that of their slots. */
void wile__poll_group(wile__crowd *crowd, int leaf);
/* Tries the eventless transitions, before the updates or after them. */
void wile__settle_group(wile__crowd *crowd, int leaf, bool is_updated);
void wile__update_group(wile__crowd *crowd, int leaf);

#endif
