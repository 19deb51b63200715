/* Asking what holds of a running agent: any expression, and the chart's own properties. Nothing
 * here allocates, or changes an agent. */
#ifndef WILE_JUDGE_H
#define WILE_JUDGE_H

#include <wile/env.h>

WILE_BEGIN_C_

/* ---- Expressions ---- */

/* What an expression gave. A text that is too long ends in "...". */
typedef struct wile_value {
    double number;  /* 0 for a string */
    bool is_string; /* then `text` has it, in quotes */
    bool holds;     /* as a guard would take it: neither 0 nor NaN */
    char text[256]; /* as a chart would spell it: 990, true, Slash */
    char read[512]; /* what it read, such as "hp = 990, sees() = false"; or "" */
} wile_value;

/* Works out an expression for a started agent. It may name what the top of the chart can, the
 * variables of active states, and the guard functions that the chart calls. `elapsed` is that of
 * the one active state that uses it. A bad expression is WILE_ERROR_INVALID. */
WILE_API wile_status wile_evaluate(wile_env *env, const wile_chart *chart, const void *agent,
                                   const char *expression, wile_value *value);

/* ---- Properties ---- */

/* A property has just been broken. This lasts until the callback returns. */
typedef struct wile_breach {
    int property;          /* for wile_view_property */
    wile_time held;        /* for how long a whenever's condition has held; 0 for a never */
    const char *text;      /* for people: the property, what held, and the values */
    const wile_call *call; /* the agent and its chart */
} wile_breach;

/* Judges properties at the end of each tick, for any number of agents and charts. Zero it, set
 * what you need, and attach it. A property that stays broken is reported once. */
typedef struct wile_judge {
    /* Where the judge keeps its notes on call->agent: `size` bytes at any alignment, which start as
     * zeros. They are plain bytes, to be moved or copied with the brain. NULL passes the agent
     * over.
     */
    void *(*find_notes)(void *user, const wile_call *call, size_t size);
    /* May be NULL. Like an observer, it only watches. */
    void (*on_broken)(void *user, const wile_breach *breach);
    void *user;
    wile_observer observer; /* give it to wile_observer_remove to stop judging */
    void *reserved_[2];
} wile_judge;

/* The bytes of notes that one agent needs; 0 if the chart has no properties. */
WILE_API size_t wile_judge_size(const wile_chart *chart);

/* Makes the judge the environment's first observer, so that all the others get WILE_NOTICE_BROKEN
 * before the tick's WILE_NOTICE_RETURN. The judge must then stay in place. */
WILE_API void wile_judge_attach(wile_env *env, wile_judge *judge);

WILE_END_C_

#endif
