/* Why a transition would or would not fire. The engine's own selection runs on a copy of the brain:
 * guards are asked, no action runs, nothing changes and nothing is allocated. */
#ifndef WILE_WHY_H
#define WILE_WHY_H

#include <wile/env.h>

WILE_BEGIN_C_

/* What if this happened next? */
typedef struct wile_question {
    int event; /* an id, or WILE_EVENT_TICK */
    const void *payload;
    size_t size;
    wile_time dt; /* for a tick */
    bool raised;  /* the event is raised, so nothing defers it */
    void *reserved_[2];
} wile_question;

typedef enum wile_reason {
    WILE_WHY_FIRES,
    WILE_WHY_GUARD_FALSE,
    WILE_WHY_TOO_SOON,      /* `after` or `every` has `remaining` to go */
    WILE_WHY_COOLING,       /* for `remaining` */
    WILE_WHY_NOT_HELD,      /* the guard is true, and must stay so for `remaining` */
    WILE_WHY_OUTRANKED,     /* it was ready, but `rival` wins */
    WILE_WHY_DEFERRED,      /* by `state`; `transition` is -1 in the verdict on the event itself */
    WILE_WHY_OTHER_TRIGGER, /* it does not listen to this */
    WILE_WHY_NO_MERIT, /* a branch whose weight is not positive and finite, or whose score is NaN */
    WILE_WHY_UNDECIDED, /* it hangs on a guard function that cannot be asked yet */
    WILE_WHY_FROZEN,    /* its source, or a state around it, is frozen */
    WILE_WHY_SPENT,     /* in exact time, an `after` that has already fired in this stay */
    WILE_WHY_REPEATS    /* the branch that a choice with no repeat took last */
} wile_reason;

typedef struct wile_verdict {
    wile_reason reason;
    int transition;
    int state; /* the transition's source, or the state that defers */
    int rival; /* or -1 */
    wile_time remaining;
    const char *subject; /* such as "Alive -> Dead"; the strings last until the callback returns */
    const char *text;    /* such as "hp <= 0 is false (hp = 35)" */
    double merit;        /* the weight or score of a branch that is ready; otherwise NaN */
    double chance;       /* that such a weight is drawn, up to 1; otherwise 0 */
    bool ahead;          /* a branch of a choice that a later microstep would leave */
} wile_verdict;

typedef void wile_verdict_fn(void *user, const wile_verdict *verdict);

/* Gives one verdict for each transition of the active states: those that listen in the order tried,
 * then the eventless ones, then the rest. These speak of the next microstep, which in exact time
 * may come at a deadline within `dt`. They leave out delayed sends that `dt` would deliver first.
 * Verdicts on the branches of each choice that the step leads into follow, marked `ahead`. Returns
 * WILE_OK if something fires, else WILE_DEFERRED or WILE_DROPPED. */
WILE_API wile_status wile_why(wile_env *env, const wile_chart *chart, const void *agent,
                              const wile_question *question, wile_verdict_fn *on_verdict,
                              void *user);

/* The same as `subject: text` lines, cut to fit the buffer. */
WILE_API wile_status wile_why_text(wile_env *env, const wile_chart *chart, const void *agent,
                                   const wile_question *question, char *buffer, size_t capacity);

WILE_END_C_

#endif
