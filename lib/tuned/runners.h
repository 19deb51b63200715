/* The jobs that plans and compiled code do in the same way. */
#ifndef WILE_RUNNERS_H
#define WILE_RUNNERS_H

#include "engine/select.h"

#include <wile/detail/runner.h>

/* The picks of the leaves so far. They reach the step's own only once there are two. */
typedef struct wile__picks_so_far {
    int first; /* a transition; it starts as -1 */
    int count;
    bool deferred;
} wile__picks_so_far;

/* Returns whether it is the first. */
static inline bool wile__note_pick(wile__step *step, wile__picks_so_far *picks, int transition)
{
    if (picks->first < 0) {
        picks->first = transition;
        return true;
    }
    if (transition != picks->first) {
        if (!picks->count)
            picks->count = wile__add_pick(step, 0, picks->first);
        picks->count = wile__add_pick(step, picks->count, transition);
    }
    return false;
}

/* The transition that the engine picks for a leaf, or -1. A deferral is only noted. */
int wile__pick_by_engine(wile__step *step, wile__picks_so_far *picks, int leaf, int event,
                         bool sent);

static inline bool wile__is_lone_pick(const wile__picks_so_far *picks)
{
    return picks->first >= 0 && !picks->count;
}

/* For no pick, or several, which the engine then takes. */
wile_status wile__take_picks(wile__step *step, const wile__picks_so_far *picks);

/* Ticks a member of a crowd that has ended, has not been started, or needs mending. */
void wile__tick_unfit(wile__step *step);

/* Clears a crowd's step for the next member. Returns the crowd's status with that of the last. */
static inline wile_status wile__next_turn(wile__step *step, wile_time dt, wile_status so_far)
{
    wile_status status = wile__worse_status(so_far, step->progress.status);
    step->progress = (wile__progress){0};
    step->call.event = WILE_EVENT_TICK;
    step->call.payload = NULL;
    step->call.dt = dt; /* it may have been cut short */
    step->call.interrupted_ = 0;
    return status;
}

/* As wile__time_to_deadline. */
wile_time wile__time_to_leaf_deadline(const wile__step *step);

/* Whether the tick that is about to pass must stop for a deadline. */
bool wile__reaches_deadline(const wile_chart *chart, const unsigned char *brain, wile_time dt);

/* NULL if none is due, or several, or one that its guard or cooldown may keep from firing. */
const wile__deadline *wile__lone_certain_deadline(const wile__step *step);

static inline bool wile__may_be_outranked(const wile_chart *chart, const wile__deadline *due)
{
    return chart->transitions[due->transition].info.priority < chart->highest_polled_priority;
}

#endif
