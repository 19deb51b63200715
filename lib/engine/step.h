/* What a step is given and can report: taps, memory, errors and notices. */
#ifndef WILE_STEP_H
#define WILE_STEP_H

#include "engine/brain.h"

#include <assert.h>
#include <wile/detail/step.h>
#include <wile/why.h>

/* A transition chosen for a microstep. It exits the active descendants of `domain`; -1 for none. */
typedef struct wile__pick {
    int transition, domain;
} wile__pick;

/* One piece of a microstep's work: put `state` in the slot at byte `offset`, then call `run`. */
typedef struct wile__op {
    wile_action_fn *run;
    double argument;
    const wile_callee *callee; /* of a callback */
    uint32_t offset;
    uint16_t state;
    uint16_t chore; /* the wile__chore that `run` does for the index in `argument`, or 0 */
} wile__op;

/* Lets a tool follow the engine, or hold it back. Any member may be zero. */
typedef struct wile__tap {
    /* These two get a microstep's work, which is then not done. Set both or neither. A NULL op
     * means that the work depends on a history. */
    void (*on_op)(struct wile__tap *tap, const wile__op *op);
    void (*on_block)(struct wile__tap *tap, wile_span actions);
    void (*on_verdict)(struct wile__tap *tap, int transition, wile_reason reason, int rival,
                       bool tried);
    void (*on_evaluate)(struct wile__tap *tap, int root); /* before any whole expression */
    void (*on_read)(struct wile__tap *tap, const wile__expr *leaf, double value, wile_type type);
    /* For rehearsing a step on a copy of the brain. Each returns true if it has stood in for the
     * engine. With `intercept_action`, observers hear nothing, and `silent` leaves actions to it.
     */
    bool (*intercept_read)(struct wile__tap *tap, const wile__expr *leaf, double *value);
    bool (*intercept_action)(struct wile__tap *tap, int action);
    const unsigned char *resumed; /* a bit for each state to enter as if it had never been left */
    bool silent;                  /* enter without actions, notices or completions */
} wile__tap;

typedef wile_status wile__scratch_fn(void *user, unsigned char *scratch);

/* Runs `body` with at least `size` aligned bytes of stack, which must be at most WILE_MAX_SCRATCH.
 */
wile_status wile__with_scratch(size_t size, wile__scratch_fn *body, void *user);
void wile__lay_out_scratch(wile_chart *chart);

typedef wile_status wile__step_fn(wile__step *step, void *user);

/* Runs `body` on a step that has just begun, with as much room for its queues as can be had. */
wile_status wile__with_queues(wile__step *step, wile__step_fn *body, void *user);

static inline wile__pick *wile__picks(const wile__step *step)
{
    return (wile__pick *)(void *)(step->scratch + step->call.chart->scratch.picks);
}

static inline bool wile__is_rehearsal(const wile__step *step)
{
    return step->tap && step->tap->intercept_action;
}

/* The step's error or WILE_CUT_SHORT, or else `outcome`. */
WILE_INLINE wile_status wile__step_end(wile__step *step, wile_status outcome)
{
    assert(!step->room);
    step->call.env->step_ = step->outer;
    return step->progress.status ? step->progress.status : outcome;
}

/* The step that is working on an agent, or NULL. */
wile__step *wile__busy(const wile_env *env, const wile_chart *chart, const void *agent);

/* Puts an error in env->error, tells env->on_error, and returns `status`. `env` may be NULL. */
wile_status wile__error(wile_env *env, const void *agent, wile_status status, const char *format,
                        ...) WILE_PRINTF(4, 5);
/* The same for a step, which will return it. */
wile_status wile__step_error(wile__step *step, wile_status status, wile_place place,
                             const char *text);

/* Makes every call in progress return this error, for a failure that a callback may not look at. */
void wile__fail_steps(wile_env *env, wile_status status);

void wile__tell(const wile__step *step, wile_notice_kind kind, int index, const char *name,
                const char *text);

static inline void wile__notify(const wile__step *step, wile_notice_kind kind, int index,
                                const char *name)
{
    if (step->call.env->observers_)
        wile__tell(step, kind, index, name, NULL);
}

#endif
