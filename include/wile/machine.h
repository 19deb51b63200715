/* Running agents. Nothing here allocates. An agent is any struct of yours, known by its address;
 * one thread at a time may work on it, and it must stay in place until the outermost call returns.
 * On an error the text is in env->error, and the agent is in a valid configuration. */
#ifndef WILE_MACHINE_H
#define WILE_MACHINE_H

#include <wile/env.h>

WILE_BEGIN_C_

/* A value for a field or variable, by its index from wile_find_variable. */
typedef struct wile_start_value {
    int variable;
    double value;
} wile_start_value;

/* Zero means the default for each member. */
typedef struct wile_start_options {
    uint64_t seed;          /* for weighted choices and drawn delays; give each agent its own */
    const char *states[16]; /* start in these, at most one for each region */
    bool skip_actions;      /* only place the agent: timers start, but nothing runs */
    /* In place of the chart's first values, before anything reads them. Not for state variables. */
    const wile_start_value *values;
    size_t value_count;
    void *reserved_[2];
} wile_start_options;

/* Clears the brain, whatever it held, and enters the initial states. */
WILE_API wile_status wile_start(wile_env *env, const wile_chart *chart, void *agent);
WILE_API wile_status wile_start_with(wile_env *env, const wile_chart *chart, void *agent,
                                     const wile_start_options *options);

/* Runs one event to completion. `size` must be that of the event's declared payload. Returns
 * WILE_OK if a transition took it, or WILE_DROPPED, WILE_DEFERRED, or WILE_QUEUED if the agent is
 * busy. */
WILE_API wile_status wile_send(wile_env *env, const wile_chart *chart, void *agent, int event,
                               const void *payload, size_t size);

/* Sends later, for events that spread from agent to agent. From a callback, it copies the event to
 * the memory from wile_lend_memory and returns WILE_QUEUED. The outermost call delivers the posts
 * before it returns, oldest first, and returns any error among them. So nothing nests, and no
 * agent's queue fills. With no call in progress, it sends at once. */
WILE_API wile_status wile_post(wile_env *env, const wile_chart *chart, void *agent, int event,
                               const void *payload, size_t size);

/* As wile_finish, from outside the agent's callbacks: completes a task, and runs to completion.
 * Returns WILE_DROPPED if the state is not active or has completed already. Not for a busy agent.
 */
WILE_API wile_status wile_finish_state(wile_env *env, const wile_chart *chart, void *agent,
                                       int state, const char *outcome);

/* Advances time, tries the polled transitions, and runs the updates. Not for a busy agent. Returns
 * WILE_CUT_SHORT, which is no error, if so much fell due that only a part of `dt` has passed. */
WILE_API wile_status wile_tick(wile_env *env, const wile_chart *chart, void *agent, wile_time dt);

/* Tick a crowd, faster than one by one: `count` agents `stride` bytes apart, or a list that names
 * each agent once. Each agent's callbacks run in the order of wile_tick; different agents'
 * interleave, in an order that is the same for the same input. An agent's error does not stop the
 * rest: the last is returned, and env->on_error hears each. Threads may tick disjoint crowds, each
 * with its own env. */
WILE_API wile_status wile_tick_all(wile_env *env, const wile_chart *chart, void *agents,
                                   size_t count, size_t stride, wile_time dt);
WILE_API wile_status wile_tick_list(wile_env *env, const wile_chart *chart, void *const *agents,
                                    size_t count, wile_time dt);

/* Exits every active state and discards waiting events; later input is ignored. A busy agent stops
 * once it has handled the events already queued, and the call returns WILE_QUEUED. */
WILE_API wile_status wile_stop(wile_env *env, const wile_chart *chart, void *agent);

/* Whether a state, as a leaf or as an ancestor, is active. `state` is from wile_find_state. */
WILE_API bool wile_is_active(const wile_env *env, const wile_chart *chart, const void *agent,
                             int state);

/* Whether the agent has reached a top-level final state, or was stopped. */
WILE_API bool wile_is_done(const wile_env *env, const wile_chart *chart, const void *agent);

/* Returns how many leaves are active, and stores up to `capacity` of them in document order. */
WILE_API int wile_active_leaves(const wile_env *env, const wile_chart *chart, const void *agent,
                                int *states, int capacity);

/* The label of the first active leaf, for a debug overlay; "" if there is none. */
WILE_API const char *wile_active_name(const wile_env *env, const wile_chart *chart,
                                      const void *agent);

/* Read or write a field or variable, by its index from wile_find_variable. Takes no step. A value
 * is cut to its type's range. Reading what does not exist gives NaN. */
WILE_API double wile_variable_get(const wile_env *env, const wile_chart *chart, const void *agent,
                                  int variable);
WILE_API wile_status wile_variable_set(wile_env *env, const wile_chart *chart, void *agent,
                                       int variable, double value);

WILE_END_C_

/* A frame's seconds as a float would become 0 nanoseconds, and no timer would ever run out. So that
 * is a compile error: use wile_time_from_seconds. */
/* clang-format off */
#ifdef __cplusplus
extern "C++" {
#include <type_traits>
template <class T> using wile_seconds_ = std::enable_if_t<std::is_floating_point<T>::value, wile_status>;
template <class T> wile_seconds_<T> wile_tick(wile_env *, const wile_chart *, void *, T) = delete;
template <class T> wile_seconds_<T> wile_tick_all(wile_env *, const wile_chart *, void *, size_t, size_t, T) = delete;
template <class T> wile_seconds_<T> wile_tick_list(wile_env *, const wile_chart *, void *const *, size_t, T) = delete;
}
#else
struct wile_use_time_from_seconds_ { char unused_; };
#define WILE_DT_(dt) _Generic((dt), float: (struct wile_use_time_from_seconds_){0}, double: (struct wile_use_time_from_seconds_){0}, default: (dt))
#define wile_tick(env, chart, agent, dt) wile_tick(env, chart, agent, WILE_DT_(dt))
#define wile_tick_all(env, chart, agents, count, stride, dt) wile_tick_all(env, chart, agents, count, stride, WILE_DT_(dt))
#define wile_tick_list(env, chart, agents, count, dt) wile_tick_list(env, chart, agents, count, WILE_DT_(dt))
#endif
/* clang-format on */

#endif
