/* A runner is a faster way to the engine's results: the plans that are made with a chart, or the
 * code that `wile compile` writes from such plans. Here is what the two have in common. */
#ifndef WILE_DETAIL_RUNNER_H
#define WILE_DETAIL_RUNNER_H

#include <wile/detail/quiet_time.h>
#include <wile/detail/step.h>

/* A transition that exact time tries when its timer runs out. */
typedef struct wile__deadline {
    int cell, transition;
    bool is_certain;              /* it has no guard and no cooldown */
    int move;                     /* in compiled code */
    const struct wile__op *route; /* in a plan */
} wile__deadline;

/* What a tick must do for a leaf, beyond the usual. */
typedef enum wile__trait {
    WILE_PLAN_UNFIT = 1 << 0,        /* nothing: this is no leaf, or the machine has ended */
    WILE_PLAN_OPEN = 1 << 1,         /* run its open checks */
    WILE_PLAN_HOLDS = 1 << 2,        /* sample the guards of `held` transitions */
    WILE_PLAN_EVENTLESS = 1 << 3,    /* try eventless transitions */
    WILE_PLAN_FREEZES = 1 << 4,      /* ask whether states freeze */
    WILE_PLAN_GATED = 1 << 5,        /* heed gates among its updates */
    WILE_PLAN_PARTIAL = 1 << 6,      /* its compiled code leaves some events to the engine */
    WILE_PLAN_NEAR_DEADLINE = 1 << 7 /* in no plan: a survey adds it for one agent's tick */
} wile__trait;

/* Above its traits, a leaf has a bit for each of the first slots in which it does not belong. With
 * one slot there are none. */
enum { WILE_PLAN_TRAITS = 0xFF, WILE_MISFIT_SLOTS = 16 };

WILE_INLINE unsigned wile__misfit_bit(int slot)
{
    return slot < WILE_MISFIT_SLOTS ? (WILE_PLAN_TRAITS + 1U) << slot : 0;
}

/* What is known of each state. A plan starts with one. */
typedef struct wile__leaf {
    unsigned traits;
    int slot;               /* -1 for a state that is no leaf */
    uint64_t deadline_bits; /* a bit for the timer of each deadline */
    const wile__deadline *deadlines;
    int deadline_count;
} wile__leaf;

/* They are `stride` bytes apart. That of state 0 is for an empty slot. */
typedef struct wile__leaves {
    const wile__leaf *first;
    size_t stride;
    unsigned count;
} wile__leaves;

WILE_INLINE const wile__leaf *wile__leaf_of(wile__leaves all, unsigned state)
{
    return (const wile__leaf *)(const void *)((const char *)all.first + state * all.stride);
}

/* A leaf has a column for each thing that it can be offered. The first leaves everything to the
 * engine. Then come WILE_EVENT_UNNAMED, the tick, the eventless transitions, and each event by its
 * index, unless there are too many. */
enum { WILE_ENGINE_COLUMN = 0, WILE_FIRST_EVENT_COLUMN = 4 };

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

typedef wile_status wile__tick_fn(wile_env *env, const wile_chart *chart, void *agent,
                                  wile_time dt);
typedef wile_status wile__send_fn(wile_env *env, const wile_chart *chart, void *agent, int event,
                                  const void *payload, size_t size);

/* The public calls go through these pointers, so a game links only the runners that it has. */
typedef struct wile__runner {
    wile__tick_fn *tick; /* of its arguments, only the chart has been checked */
    wile__send_fn *send; /* the same */
    /* No call on an agent of the chart is in progress, and no observer follows one closely. */
    wile_status (*tick_crowd)(const wile__crowd_call *call);
    wile__accelerator accelerator;
    wile__leaves leaves;
    wile__clocks clocks;
} wile__runner;

/* Whether nobody watches and no call is in progress. The pointers are joined to take one branch. */
WILE_INLINE bool wile__is_idle(const wile_env *env)
{
    return !WILE_RARELY(!env) &&
           !WILE_RARELY((uintptr_t)env->step_ | (uintptr_t)env->observers_ | (uintptr_t)env->stubs);
}

WILE_INLINE void wile__begin_by_runner(wile__step *step, wile_env *env, const wile_chart *chart,
                                       void *agent, unsigned char *brain, unsigned char *scratch)
{
    wile__step_begin(step, env, chart, agent, brain, scratch);
    step->accelerator = &chart->runner->accelerator;
}

WILE_INLINE void wile__begin_tick(wile__step *step, wile_env *env, const wile_chart *chart,
                                  void *agent, unsigned char *brain, unsigned char *scratch,
                                  wile_time dt)
{
    wile__begin_by_runner(step, env, chart, agent, brain, scratch);
    step->call.event = WILE_EVENT_TICK;
    step->call.dt = dt;
}

/* The traits of an agent's leaves together, for a tick of `dt`. The brain may hold anything. It
 * copies the leaves to `leaves`, unless that is NULL or they do not fit. */
WILE_INLINE unsigned wile__survey(wile__leaves all, wile__clocks clocks, int slots,
                                  const unsigned char *brain, wile_time dt, uint16_t *leaves)
{
    unsigned traits = 0;
    uint64_t deadlines = 0;
    WILE_UNROLL_SLOTS
    for (int slot = 0; slot < slots; slot++) {
        unsigned state = (unsigned)wile__slot(brain, slot);
        if (WILE_RARELY(state >= all.count))
            return WILE_PLAN_UNFIT;
        const wile__leaf *leaf = wile__leaf_of(all, state);
        if (slot >= WILE_MISFIT_SLOTS && WILE_RARELY(state && leaf->slot != slot))
            return WILE_PLAN_UNFIT;
        traits |= leaf->traits & (WILE_PLAN_TRAITS | wile__misfit_bit(slot));
        deadlines |= leaf->deadline_bits;
        if (leaves)
            leaves[slot] = (uint16_t)state;
    }
    if (WILE_RARELY(traits & ~(WILE_PLAN_TRAITS & ~(unsigned)WILE_PLAN_UNFIT)))
        return WILE_PLAN_UNFIT;
    if (clocks.deadlines && deadlines & wile__ending_timers(clocks, brain, dt))
        traits |= WILE_PLAN_NEAR_DEADLINE;
    return traits;
}

/* With any of these, wile__pass_quiet_time is not enough. */
enum {
    WILE_EVENTFUL_TIME =
        WILE_PLAN_UNFIT | WILE_PLAN_NEAR_DEADLINE | WILE_PLAN_FREEZES | WILE_PLAN_HOLDS
};

#endif
