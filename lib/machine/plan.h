/* The tuned path's tables. For each configuration of a chart, a plan holds what the plain engine
 * would work out each time: the candidates for each event in order, each one's exits, actions and
 * entries as one route, the updates, and a range box. They are made by running that engine. A chart
 * too large to tabulate has none, and behaves the same. */
#ifndef WILE_PLAN_H
#define WILE_PLAN_H

#include "machine/box.h"
#include "machine/step.h"

enum {
    WILE_MAX_PLANS = 1024,
    WILE_DIRECT_IDS = 256,       /* event ids below this are looked up in one step */
    WILE_TUNED_SCRATCH = 3 << 10 /* what the tuned entry points keep on their own stack */
};

typedef enum wile__test {
    WILE_TEST_END,  /* of the list */
    WILE_TEST_NONE, /* always enabled */
    WILE_TEST_CALL, /* `guard` alone decides */
    WILE_TEST_FULL
} wile__test;

typedef struct wile__candidate {
    wile_guard_fn *guard;
    double argument;
    const wile__op *route; /* ends in an op with no function; NULL if it depends on a history */
    int transition;
    int skip; /* how far on the next leaf's candidates start */
    wile__test test;
    unsigned settles; /* the machine must run to completion after the route */
} wile__candidate;

typedef struct wile__update {
    wile_action_fn *run; /* NULL for a pause, which skips `skip` updates after itself */
    double argument;
    wile_batch_fn *batch;
    int state, skip;
} wile__update;

typedef struct wile__plan {
    const wile__window *windows;
    const int *timers; /* offsets of those whose running out would enable a transition */
    const wile__update *updates;
    int window_count, timer_count, update_count;
    const wile__candidate *open; /* the polled ones that the box and the timers do not cover */
    /* By event index plus 3, which puts the tick and the other two at the front. A NULL list, or no
     * column, leaves that event to the plain path. */
    const wile__candidate **lists;
    bool live;     /* the machine has not ended */
    bool restless; /* it has eventless transitions to try */
    bool samples;  /* it has held transitions */
    bool pauses;
    bool steady; /* live, and not restless: a tick that fires nothing needs only the updates */
} wile__plan;

typedef struct wile__plans {
    const wile__plan *plans;
    const int *ranks; /* by state: those of the active leaves add up to a plan's index */
    int count, columns;
    bool has_timers;
    bool fits_stack;             /* a call needs no more than WILE_TUNED_SCRATCH */
    int direct[WILE_DIRECT_IDS]; /* event index by id, or -1 */
} wile__plans;

/* Sets chart->plans if the chart is small enough. */
void wile__make_plans(wile_chart *chart);

/* The index of a brain's plan; `count` or more if it has none, as before it starts. */
WILE_INLINE unsigned wile__plan_index(const wile_chart *chart, const wile__plans *plans,
                                      const unsigned char *brain)
{
    unsigned states = (unsigned)chart->info.state_count;
    unsigned leaf = (unsigned)wile__slot(brain, 0);
    if (WILE_RARELY(leaf - 1 >= states - 1))
        return WILE_MAX_PLANS;
    unsigned index = (unsigned)plans->ranks[leaf];
    for (int slot = 1; slot < chart->layout.slots; slot++) {
        leaf = (unsigned)wile__slot(brain, slot);
        index += leaf < states ? (unsigned)plans->ranks[leaf] : WILE_MAX_PLANS;
    }
    return index;
}

WILE_INLINE const wile__plan *wile__plan_of(const wile_chart *chart, const wile__plans *plans,
                                            const unsigned char *brain)
{
    unsigned index = plans ? wile__plan_index(chart, plans, brain) : 0;
    return plans && index < (unsigned)plans->count ? &plans->plans[index] : NULL;
}

WILE_INLINE const wile__candidate *wile__list_of(const wile__plans *plans, const wile__plan *plan,
                                                 int event)
{
    return event + 3 < plans->columns ? plan->lists[event + 3] : NULL;
}

#endif
