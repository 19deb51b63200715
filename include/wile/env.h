/* The caller's side of every run-time call: the world, hooks, and the last error. */
#ifndef WILE_ENV_H
#define WILE_ENV_H

#include <wile/call.h>

WILE_BEGIN_C_

typedef enum wile_notice_kind {
    /* A call begins, and WILE_NOTICE_RETURN ends it. Calls on other agents may nest within. */
    WILE_NOTICE_START,
    WILE_NOTICE_SEND,
    WILE_NOTICE_TICK,
    WILE_NOTICE_STOP,
    WILE_NOTICE_LOAD,
    WILE_NOTICE_RETURN, /* index is the wile_status */

    WILE_NOTICE_OFFER,    /* call->event, or the tick, is about to be tried; index is 1 if raised */
    WILE_NOTICE_DROPPED,  /* nothing took call->event */
    WILE_NOTICE_DEFERRED, /* call->event is kept */

    WILE_NOTICE_EXIT,       /* index is the state, name its label; before its actions */
    WILE_NOTICE_TRANSITION, /* index is the transition, name its label; after the exits */
    WILE_NOTICE_ENTER,      /* index is the state, name its label; before its actions */
    WILE_NOTICE_ACTION, /* index is the action, name its function, text its arguments unless they
                           are one plain number at most; before it runs */
    WILE_NOTICE_LOG,    /* index is the action, name its label or NULL, text its value */

    /* In exact time: the timers that have just run out are about to be tried. */
    WILE_NOTICE_DEADLINE,
    /* From a wile_judge: index is the property, name its text, and text says how it is broken. */
    WILE_NOTICE_BROKEN
} wile_notice_kind;

/* Lasts until the observer returns. Later versions may add kinds: ignore those you do not know. */
typedef struct wile_notice {
    wile_notice_kind kind;
    int index;
    const char *name;
    const char *text;
    const wile_call *call; /* the agent, chart, event and dt */
    wile_time passed;      /* how much of a tick's dt has passed; 0 outside a tick */
} wile_notice;

/* An observer only watches: it may read agents, but not start, send, tick or load. */
typedef struct wile_observer {
    void (*notify)(void *user, const wile_notice *notice);
    void *user;
    struct wile_observer *next_;
} wile_observer;

/* Stand-ins for the game's functions, for tests and simulation. */
typedef struct wile_stubs {
    /* Answers for a guard function: 1, 0, or -1 to let the real one answer. May be NULL. */
    int (*answer)(void *user, const char *name, const wile_call *call);
    void *user;
    bool mute_actions; /* action functions are announced to observers, but not called */
    /* May give the value of a getter or a field of the world, and then returns true. With this, the
     * environment needs no world. `variable` is for wile_view_variable. May be NULL. */
    bool (*read)(void *user, int variable, const wile_call *call, double *value);
    /* The transition that a choice must take, whatever its guard; or -1. May be NULL. */
    int (*choose)(void *user, int choice, const wile_call *call);
} wile_stubs;

/* Zero it, and set what you need. Use one for each thread, and pass the same one to calls made from
 * callbacks: that is how an event for a busy agent finds its queue. */
struct wile_env {
    void *world; /* handed to callbacks */

    /* Where an agent's brain is, for charts with no WILE_AGENT. It must hold the chart's brain_size
     * bytes, at any alignment. */
    void *(*find_brain)(const wile_env *env, const wile_chart *chart, const void *agent);

    /* Hears each error as it happens, with its text in `error`; also each one in a crowd. */
    void (*on_error)(const wile_env *env, const void *agent);

    void *user; /* for those two hooks */

    const wile_stubs *stubs;

    wile_observer *observers_;
    struct wile_step_ *step_;
    struct wile_lent_ *lent_;
    uintptr_t recovered_;
    void *reserved_[1];

    /* How many bytes each brain from find_brain holds. A chart that needs more is then refused with
     * an error. At 0, nothing is checked. */
    size_t brain_capacity;

    wile_report error; /* the last one; a call that succeeds leaves it */
};

/* The caller owns the observer, which can be in one environment at a time. Observers are told in
 * the order added. While there is one, or stubs, calls take the plain path and run slower. */
WILE_API void wile_observer_add(wile_env *env, wile_observer *observer);
WILE_API void wile_observer_remove(wile_env *env, wile_observer *observer);

/* Lends the environment a block at any alignment, until the next such call; NULL takes it back. It
 * keeps 128 bytes for itself. `for_queues` bytes, which may be 0, take the place of the stack for
 * the queues of charts with large payloads or limits. The rest holds posts: each takes its payload
 * and at most 24 bytes while it waits. Not from a callback, and not to two environments. */
WILE_API wile_status wile_lend_memory(wile_env *env, void *memory, size_t size, size_t for_queues);

/* Call this where you catch an exception or a longjmp that left a callback, before any other use
 * of the environment. If that is inside another callback, pass on its `call`, and otherwise NULL.
 * The events that waited in the abandoned calls are lost. An agent that was in mid-transition is
 * put in a valid configuration, without actions, by the next call with this environment that uses
 * it, even one that only reads. */
WILE_API wile_status wile_recover(wile_env *env, const wile_call *call);

WILE_END_C_

#endif
