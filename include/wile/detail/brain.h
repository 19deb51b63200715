/* Reading and writing a brain, which may sit at any alignment. Its layout is in tables.h.
 *
 * A brain starts with its slots. Between microsteps each holds an active leaf, or 0 if its region
 * is not active. During one, some slot always holds something else: a state with children, or one
 * of the marks below. So a brain shows by itself that a transition was cut off, and where it was
 * going; recovery.c relies on that. */
#ifndef WILE_DETAIL_BRAIN_H
#define WILE_DETAIL_BRAIN_H

#include <string.h>
#include <wile/detail/hints.h>
#include <wile/detail/tables.h>
#include <wile/env.h>

/* What the first slot holds when it holds no state. */
enum { WILE_UNSTARTED = 0, WILE_STOPPED = 0xFFFF };

/* The mark of a region that is vacant while its parallel state is being entered or left. */
enum { WILE_VACANT = 0xFFFE };

static inline int wile__get16(const unsigned char *at)
{
    uint16_t value = 0;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline void wile__put16(unsigned char *at, int value)
{
    uint16_t narrow = (uint16_t)value;
    memcpy(at, &narrow, sizeof narrow);
}

static inline int32_t wile__get32(const unsigned char *at)
{
    int32_t value = 0;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline void wile__put32(unsigned char *at, int32_t value)
{
    memcpy(at, &value, sizeof value);
}

static inline int64_t wile__get64(const unsigned char *at)
{
    int64_t value = 0;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline void wile__put64(unsigned char *at, int64_t value)
{
    memcpy(at, &value, sizeof value);
}

/* `slots` is a brain, or a history's record in one. */
static inline int wile__slot(const unsigned char *slots, int slot)
{
    return wile__get16(slots + 2 * (size_t)slot);
}

/* The mark that says that a state is about to be entered from its parent. It is too large for a
 * slot, at WILE_VACANT or more, only in a chart of over 32,000 states. */
static inline int wile__heading_mark(const wile_chart *chart, int state)
{
    return chart->info.state_count + state;
}

/* The state that such a mark names, or 0 if this is none. */
static inline int wile__heading(const wile_chart *chart, int mark)
{
    int state = mark - chart->info.state_count;
    return mark < WILE_VACANT && state > 0 && state < chart->info.state_count ? state : 0;
}

/* The deepest active state in a slot, also during a microstep. 0 if there is none; no state's index
 * for an agent that was stopped. */
static inline int wile__deepest(const wile_chart *chart, const unsigned char *brain, int slot)
{
    int held = wile__slot(brain, slot);
    if (!WILE_RARELY(held >= chart->info.state_count))
        return held;
    int heading = wile__heading(chart, held);
    if (heading)
        return chart->states[heading].info.parent;
    return held == WILE_VACANT ? 0 : held;
}

static inline bool wile__active(const wile_chart *chart, const unsigned char *brain, int state)
{
    return wile__within(chart, wile__deepest(chart, brain, chart->states[state].slot), state);
}

/* Whether the game has said that the brains from find_brain are too small for this chart. */
static inline bool wile__outgrows_brains(const wile_env *env, const wile_chart *chart)
{
    return env->brain_capacity && env->brain_capacity < chart->info.brain_size;
}

/* NULL if there is no agent, or no way to find a brain that is large enough. */
static inline unsigned char *wile__brain_of(const wile_env *env, const wile_chart *chart,
                                            const void *agent)
{
    if (WILE_RARELY(!chart || !agent))
        return NULL;
    if (!WILE_RARELY(chart->brain_offset < 0))
        return (unsigned char *)agent + chart->brain_offset;
    if (!env || !env->find_brain || WILE_RARELY(wile__outgrows_brains(env, chart)))
        return NULL;
    return env->find_brain(env, chart, agent);
}

static inline int wile__waiting_count(const wile__waiting_list *list, const unsigned char *brain)
{
    return list->capacity ? wile__get16(brain + list->offset) : 0;
}

static inline size_t wile__waiting_entry(const wile__waiting_list *list, int index)
{
    return list->offset + 2 + (size_t)index * list->entry_size;
}

#endif
