/* The tuned path's tables. For each configuration of a chart, a plan holds what the plain engine
 * would work out each time: the checks for each event in order, each one's exits, actions and
 * entries as one route, the updates, and a range box. They are made by running that engine. A chart
 * too large to tabulate has none, and behaves the same. */
#ifndef WILE_PLAN_H
#define WILE_PLAN_H

#include "engine/step.h"
#include "tuned/range_test.h"

enum {
    WILE_MAX_PLANS = 1024,
    WILE_SHORTCUT_UPDATES = 7,
    WILE_DIRECT_IDS = 256,    /* event ids below this are looked up in one step */
    WILE_TUNED_SCRATCH = 4608 /* what the tuned entry points keep on their own stack */
};

typedef enum wile__check_kind {
    WILE_CHECK_END,  /* nothing is enabled */
    WILE_CHECK_FIRE, /* this transition is */
    WILE_CHECK_LANE,
    WILE_CHECK_CALL,
    WILE_CHECK_TIMER,      /* `index` is its offset */
    WILE_CHECK_EXPRESSION, /* `index` is its root */
    WILE_CHECK_ENABLED     /* `index` is a transition */
} wile__check_kind;

/* The candidates for an event are a small program: each check leads to one of two others. Jumps are
 * relative. */
typedef struct wile__check {
    wile__check_kind kind;
    int yes, no; /* after a transition is picked, `no` leads to the next leaf's checks */
    int index;
    union {
        wile__lane lane;
        struct {
            wile_guard_fn *guard;
            double argument;
            const wile_callee *callee;
        } call;
        struct {
            const wile__op
                *route;       /* ends in an op with no function; NULL if it depends on a history */
            unsigned settles; /* the machine must run to completion after the route */
            bool alone;       /* it has a route, and no later leaf has a candidate */
        } fire;               /* `index` is the transition */
    } as;
} wile__check;

typedef struct wile__update {
    wile_action_fn *run; /* NULL for a pause, which skips `skip` updates after itself */
    double argument;
    const wile_callee *callee;
    wile_batch_fn *batch;
    int state, skip;
} wile__update;

typedef struct wile__plan {
    const wile__update *updates; /* followed by one with no function */
    const wile__check *polled;
    const wile__check *open; /* the polled ones that the box and the timers do not cover */
    const int *timers;       /* offsets of those whose running out would enable a transition */
    const int *deadlines;    /* offsets of those that exact time tries when they run out */
    int quad_count, timer_count, deadline_count, update_count;
    bool live;      /* the machine has not ended */
    bool eventless; /* it has eventless transitions to try */
    bool samples;   /* it has held transitions */
    bool pauses;
    bool freezes; /* some state may be frozen, so its ticks are left to the engine */
    bool boxed;   /* nothing is open, and nothing sampled */
    bool steady; /* live, and with no eventless transition: a tick that fires nothing needs only the
                    updates */
    wile__quad quads[WILE_BOX_FIELDS / 4];
} wile__plan;

typedef struct wile__ranking {
    const uint16_t *ranks;       /* by state: those of the active leaves add up to a plan's index */
    const uint16_t *first_ranks; /* the same for the first slot, which cannot be empty */
    unsigned last_state, plan_count;
} wile__ranking;

typedef struct wile__plans {
    const struct wile__shortcut *shortcuts; /* by state, or NULL */
    const wile__plan *plans;
    wile__ranking ranking;
    /* A row for each plan, by event index plus 3, which puts the tick and the other two at the
     * front. NULL, or no column, leaves that event to the plain path. */
    const wile__check **checks;
    int *block_lengths; /* by the first action of a block that the engine runs */
    int columns;
    bool has_timers;
    bool small_scratch;          /* all that a call can need fits in WILE_TUNED_SCRATCH */
    int direct[WILE_DIRECT_IDS]; /* event index by id; -1 if it has none, or no column */
} wile__plans;

/* With no regions, and the brain in the agent, a leaf leads to the commonest work in one step. */
typedef struct wile__shortcut {
    const wile__plan *plan;      /* if it is always routine */
    wile__quad quad;             /* if simple */
    bool simple;                 /* one quad is all that a tick must look at, and the updates fit */
    const wile__check **signals; /* by id, for events with no payload; any may be NULL */
    size_t signal_count;
    struct wile__short_update {
        wile_action_fn *run;
        double argument;
        const wile_callee *callee;
    } updates[WILE_SHORTCUT_UPDATES + 2]; /* if simple; followed by two with no function */
} wile__shortcut;

/* Attaches plans to the chart, if it is small enough. */
void wile__make_plans(wile_chart *chart);

/* NULL if the chart has none. */
WILE_INLINE const wile__plans *wile__plans_of(const wile_chart *chart)
{
    return chart->attachment;
}

/* The index of a brain's plan; WILE_MAX_PLANS if it has none, as before it starts. */
WILE_INLINE unsigned wile__rank(wile__ranking ranking, int slots, const unsigned char *brain)
{
    unsigned index = 0;
    for (int slot = 0; slot < slots; slot++) {
        unsigned leaf = (unsigned)wile__slot(brain, slot);
        if (WILE_RARELY(leaf > ranking.last_state))
            return WILE_MAX_PLANS;
        index += (slot ? ranking.ranks : ranking.first_ranks)[leaf];
    }
    return slots > 1 && WILE_RARELY(index >= ranking.plan_count) ? WILE_MAX_PLANS : index;
}

WILE_INLINE unsigned wile__plan_index(const wile_chart *chart, const wile__plans *plans,
                                      const unsigned char *brain)
{
    return chart->layout.slots == 1 ? wile__rank(plans->ranking, 1, brain)
                                    : wile__rank(plans->ranking, chart->layout.slots, brain);
}

/* For a chart that has plans. NULL if the brain has none. */
WILE_INLINE const wile__plan *wile__plan_of(const wile_chart *chart, const unsigned char *brain)
{
    const wile__plans *plans = wile__plans_of(chart);
    unsigned index = wile__plan_index(chart, plans, brain);
    return index < WILE_MAX_PLANS ? &plans->plans[index] : NULL;
}

WILE_INLINE const wile__check *wile__checks_of(const wile__plans *plans, unsigned plan, int event)
{
    return plans->checks[(size_t)plan * (size_t)plans->columns + (size_t)(event + 3)];
}

#endif
