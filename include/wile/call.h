/* What actions and guards look like, and what they can reach. */
#ifndef WILE_CALL_H
#define WILE_CALL_H

#include <wile/base.h>

WILE_BEGIN_C_

/* One argument that a chart gives to a callback. */
typedef struct wile_argument {
    double number;      /* 0 for a string */
    const char *string; /* NULL for a number. It lasts as long as the chart. */
} wile_argument;

enum { WILE_MAX_ARGUMENTS = 8 };

/* What the chart has called, and with what: `move(speed * 2, 0.5)`. */
typedef struct wile_callee {
    const char *name; /* as the chart spells it */
    void *context;    /* from WILE_BIND_ACTION_AS and its like, or NULL */
    const wile_argument *arguments;
    int argument_count;
    int task_; /* the state that wile_finish completes, or -1 */
} wile_callee;

/* The argument of every callback. It lasts until the callback returns. */
typedef struct wile_call {
    void *agent;
    void *world;         /* from the wile_env */
    wile_time dt;        /* of the tick in progress; 0 outside a tick */
    const void *payload; /* of `event`, or NULL if it has none */
    double argument;     /* the first number among its arguments, or 0 */
    wile_env *env;       /* with `chart`, for sending to other agents */
    const wile_chart *chart;
    int event; /* the id of the event being handled, WILE_EVENT_TICK or WILE_EVENT_NONE */
    unsigned interrupted_;
    const wile_callee *callee;
} wile_call;

typedef void wile_action_fn(const wile_call *call);

/* A guard only answers. It may be asked more than once in a step, and by wile_why. */
typedef bool wile_guard_fn(const wile_call *call);

/* Reads a field that is no member of the agent; see WILE_GETTER. Like a guard, it only answers. */
typedef double wile_getter_fn(const wile_call *call);

/* An argument by its position, from 0. One that is missing, or of the other sort, is 0 or "". */
WILE_API double wile_number(const wile_call *call, int index);
WILE_API const char *wile_string(const wile_call *call, int index);

/* Completes the state in which the calling action is written, as WILE_FINISH does. `outcome` may be
 * NULL. Returns WILE_QUEUED; WILE_DROPPED if the state has already completed in this stay, or if
 * nothing waits for it; or an error. */
WILE_API wile_status wile_finish(const wile_call *call, const char *outcome);

/* Queues an event for the calling agent, ahead of every sent one, with a copy of the payload.
 * Returns WILE_QUEUED, or an error. */
WILE_API wile_status wile_raise(const wile_call *call, int event, const void *payload, size_t size);

/* An action wrapped in a loop, for crowds. Only WILE_BATCH should define one. */
typedef size_t wile_batch_fn(wile_call *call, void *const *agents, size_t count);

/* Not for gcc, whose flatten goes all the way down: with LTO it would inline half the game. */
#ifdef __clang__
#define WILE_FLATTEN_ __attribute__((flatten))
#else
#define WILE_FLATTEN_
#endif

/* Defines `action_batch`, which runs `action` on a group of agents, where the compiler can inline
 * it. Put it after the action, with `static` in front if you like, and name it with
 * WILE_UPDATE_BATCH. For a chart in another file, declare it as `wile_batch_fn action_batch;`. */
#define WILE_BATCH(action)                                                                         \
    WILE_FLATTEN_ size_t action##_batch(wile_call *call_, void *const *agents_, size_t count_)     \
    {                                                                                              \
        size_t done_ = 0;                                                                          \
        while (done_ < count_ && !call_->interrupted_) {                                           \
            call_->agent = agents_[done_++];                                                       \
            action(call_);                                                                         \
        }                                                                                          \
        return done_;                                                                              \
    }                                                                                              \
    struct wile_call

WILE_END_C_

#endif
