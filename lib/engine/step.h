/* One call in progress on one agent. It lives on the caller's stack, linked from the wile_env. */
#ifndef WILE_STEP_H
#define WILE_STEP_H

#include "engine/brain.h"

#include <assert.h>
#include <wile/why.h>

enum {
    WILE_MAX_NESTED_CALLS = 64,
    WILE_RECENT = 64, /* the transitions remembered as the limit nears, to name a cycle */
    WILE_MAX_SCRATCH = 2 << 20,
    WILE_SMALL_QUEUES = 4 << 10, /* the most bytes that the scratch itself has for waiting events */
    WILE_QUEUED_HEADER = 7       /* the bytes that a waiting event takes beside its payload */
};

/* The raised events, or the sent ones, that wait in a step. See queue.c. */
typedef struct wile__queue {
    uint32_t next; /* the offset from which to look for the oldest */
    int count;
} wile__queue;

/* The bytes that a step's two queues share. */
typedef struct wile__room {
    unsigned char *bytes;
    size_t size;
} wile__room;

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

/* Lets a higher layer do some of the engine's jobs in a faster way, with the same result. */
typedef struct wile__accelerator {
    /* Selects the transitions for an event, and takes them. */
    wile_status (*react)(struct wile_step_ *step, int event, bool sent);
    /* Phase 3 of a tick. */
    void (*update)(struct wile_step_ *step);
    /* As wile__time_to_deadline. */
    wile_time (*time_to_deadline)(const struct wile_step_ *step);
    /* Takes the transitions that are due; or returns false, to leave them to the engine. */
    bool (*take_due)(struct wile_step_ *step);
} wile__accelerator;

/* What starts afresh for each agent. */
typedef struct wile__progress {
    wile__queue raised, sent;
    uint32_t queued_bytes;
    int microsteps; /* at the present instant */
    wile_status status;
    bool moved;    /* a transition was taken since kept events were last offered */
    bool halted;   /* the machine ended or ran away */
    bool stopping; /* wile_stop was called from a callback */
} wile__progress;

/* `call` comes first, so that a callback's argument leads back to its step. call.interrupted_ is
 * set by whatever needs the machine to run to completion afterwards. */
typedef struct wile_step_ {
    wile_call call;
    struct wile_step_ *outer;
    unsigned char *brain;
    unsigned char *scratch; /* chart->scratch.size bytes; the event's payload comes first */
    wile_time passed;       /* of the dt of a tick on the plain path; otherwise not set */
    wile__tap *tap;
    const wile__room *room; /* NULL if the queues are in the scratch */
    wile__progress progress;
    bool disturbed;                       /* a callback has worked on another agent of this chart */
    const wile__accelerator *accelerator; /* or NULL */
} wile__step;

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

/* Links the step into the environment; wile__step_end unlinks it. */
WILE_INLINE void wile__step_begin(wile__step *step, wile_env *env, const wile_chart *chart,
                                  void *agent, unsigned char *brain, unsigned char *scratch)
{
    step->outer = env->step_;
    step->call = (wile_call){
        .agent = agent, .world = env->world, .env = env, .chart = chart, .event = WILE_EVENT_NONE};
    step->accelerator = NULL;
    step->room = NULL;
    step->tap = NULL;
    step->progress = (wile__progress){0};
    step->disturbed = false;
    step->brain = brain;
    step->scratch = scratch;
    env->step_ = step;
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
