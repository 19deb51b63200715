/* The tuned path's tables.
 *
 * Each leaf has a plan, which holds what the engine would work out afresh whenever that leaf is
 * active. A plan knows nothing of the other regions, so the tables grow with the chart, and not
 * with the number of its configurations. An agent follows one plan for each of its slots.
 *
 * A state belongs to the plans of the leaves that share its slot. In
 *
 *     parallel Boss { when hp <= 0 -> Dead; update think
 *         state Legs { state Walk { update step; after 2s -> Rest }; state Rest }
 *         state Arms { state Aim { update track } } }
 *
 * the plan of Walk has the updates `think` and `step`, and that of Aim only `track`. Both have a
 * check on `hp`, since each leaf tries its ancestors' transitions.
 *
 * A small chart with two regions also has a plan for each *pair* of leaves, with the polls and the
 * updates of both. Its agents then cost one box, one list of calls and one seat in a crowd. */
#ifndef WILE_PLAN_H
#define WILE_PLAN_H

#include "engine/timers.h"
#include "tuned/range_test.h"

#include <wile/detail/runner.h>

enum {
    WILE_DIRECT_IDS = 256, /* event ids below this are looked up in one step */
    WILE_WATCHED_TIMERS = 4,
    WILE_MOST_DIRECT_SLOTS = 16, /* with more, the engine ticks a single agent, helped by plans */
    WILE_TUNED_SCRATCH = 4608    /* what the quickest entry points keep on their own stack */
};

typedef enum wile__check_kind {
    /* These end the search. */
    WILE_CHECK_END,    /* nothing is enabled */
    WILE_CHECK_FIRE,   /* the transition `index` is; or a condition holds */
    WILE_CHECK_ENGINE, /* only the engine can pick: for a deferral, or branches that compete */
    /* These pass or fail. */
    WILE_CHECK_LANE,       /* a field is in a range */
    WILE_CHECK_CALL,       /* the guard function of the node `index` says yes */
    WILE_CHECK_TIMER,      /* the timer at the offset `index` is in a range */
    WILE_CHECK_IN,         /* the state `index`, in another region, is active */
    WILE_CHECK_NUMBER,     /* the variable `index` compares with a number in some way */
    WILE_CHECK_EXPRESSION, /* the expression `index` holds */
    WILE_CHECK_THAWED,     /* nothing freezes the state `index` */
    WILE_CHECK_ENABLED     /* the engine says that the transition `index` is enabled */
} wile__check_kind;

/* How a value can compare with a number. */
enum { WILE_BELOW = 1, WILE_SAME = 2, WILE_ABOVE = 4, WILE_UNORDERED = 8 };

/* A leaf's candidates for an event are a small program: each check leads to one of two others. */
typedef struct wile__check {
    wile__check_kind kind;
    int yes, no; /* relative to this check */
    int index;
    union {
        wile__lane lane;
        struct {
            wile_guard_fn *guard;
            double argument;
            const wile_callee *callee;
        } call;
        struct {
            int64_t least, most;
        } timer;
        struct {
            double value;
            unsigned passing; /* of WILE_BELOW and the rest */
        } number;
        struct {
            /* What taking the transition does, up to an op with no function. NULL if that depends
             * on a history or on another region. */
            const wile__op *route;
            int slot; /* of the leaf that picks it */
        };
    } as;
} wile__check;

static inline bool wile__ends_search(const wile__check *check)
{
    return check->kind <= WILE_CHECK_ENGINE;
}

typedef struct wile__update {
    wile_action_fn *run; /* NULL for a gate, which may skip the updates of its state and below */
    double argument;
    const wile_callee *callee;
    wile_batch_fn *batch;
    const wile__check *pause; /* of a gate; the state may also be frozen */
    int state;
} wile__update;

/* A state's `freeze`, or the guard of a `held` transition. */
typedef struct wile__condition {
    const wile__check *checks;
    int index; /* of that state or transition */
} wile__condition;

/* It has run out if it holds `limit` or less: 0, or for a spare one, less than a timer can hold. */
typedef struct wile__watched_timer {
    int64_t limit;
    size_t cell;
} wile__watched_timer;

enum { WILE_OPEN_CHECKS, WILE_ALL_CHECKS };

typedef struct wile__plan {
    wile__leaf leaf;
    const wile__update *updates;   /* followed by two with no function */
    wile_action_fn *first_runs[2]; /* of those, one step nearer */
    int update_count, timer_count, quad_count;

    /* While the agent is inside the box that these quads make, and these timers run,
     * only the open checks can fire. */
    const wile__check *polls[2]; /* the open checks, and all the polled ones */
    wile__quad quads[WILE_BOX_FIELDS / 4];
    wile__watched_timer timers[WILE_WATCHED_TIMERS];

    const wile__check *const *checks; /* by column: see wile__column_of */
    /* The polled transitions that could outrank a deadline. NULL if asking would call the game. */
    const wile__check *urgent;
    const wile__condition *holds, *freezes;
    const wile__check *branches; /* of a choice, in their order, for their routes; or NULL */
    int hold_count, freeze_count;

    unsigned pair_part; /* of a leaf: those of two add up to the index of their pair's plan */
    uint16_t pair[2];   /* of a pair: its leaves; the second may be 0 */
} wile__plan;

typedef struct wile__plans {
    wile__runner runner; /* lib/api fills in its calls */
    int *block_lengths;  /* by the first action of a block that the engine runs */
    int columns;
    int plan_count; /* one for each state, and then any for pairs */
    bool has_pairs;
    int quad_count, timer_count; /* the most that a plan has; its spare ones let every agent pass */
    unsigned boxed_slots;        /* a bit for each whose boxes pay, even for a single agent */
    bool settles;                /* every event must be followed by running to completion */
    bool has_time;               /* a brain has timers or delayed sends */
    /* The brain is in the agent, no field is in the world, and WILE_TUNED_SCRATCH is enough. */
    bool is_direct;
    bool is_timeless;                  /* it has no time, and its boxes are one whole quad */
    uint16_t signals[WILE_DIRECT_IDS]; /* by id: the column of an event with no payload */
    wile__plan by_state[];             /* that of state 0 is for an empty slot, and does nothing */
} wile__plans;

WILE_INLINE int wile__column_of(const wile__plans *plans, int event)
{
    int column = WILE_FIRST_EVENT_COLUMN + event;
    return event < 0 || column < plans->columns ? column : WILE_ENGINE_COLUMN;
}

/* What plans are for. Those for writing code have no boxes, and leave each guard and each block of
 * actions whole, so they do not depend on where the game's fields and functions are. */
typedef enum wile__purpose { WILE_TO_FOLLOW, WILE_TO_WRITE_CODE } wile__purpose;

/* Makes plans in `arena`, which shows if memory ran out. A chart that cannot run has none, nor has
 * one whose tables would be far larger than itself. It behaves the same. */
wile__plans *wile__make_plans(const wile_chart *chart, wile__arena *arena, wile__purpose purpose);

/* For a chart whose runner is its plans. */
WILE_INLINE const wile__plans *wile__plans_of(const wile_chart *chart)
{
    return (const wile__plans *)chart->runner;
}

/* The same as runner.leaves, but the compiler knows the stride. */
WILE_INLINE wile__leaves wile__leaves_of_plans(const wile__plans *plans)
{
    return (wile__leaves){&plans->by_state->leaf, sizeof(wile__plan), plans->runner.leaves.count};
}

/* These two are for a brain that is known to fit its chart. */

WILE_INLINE unsigned wile__pair_of(const wile__plans *plans, const unsigned char *brain)
{
    return plans->by_state[wile__slot(brain, 0)].pair_part +
           plans->by_state[wile__slot(brain, 1)].pair_part;
}

WILE_INLINE const wile__plan *wile__plan_at(const wile__step *step, int slot)
{
    return &wile__plans_of(step->call.chart)->by_state[wile__slot(step->brain, slot)];
}

#endif
