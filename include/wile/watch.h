/* Observers that say whom and what they watch, so that every other agent keeps its speed. */
#ifndef WILE_WATCH_H
#define WILE_WATCH_H

#include <wile/env.h>

WILE_BEGIN_C_

/* Zero it, and set what you need. It must stay in place while its observer is in an environment. */
typedef struct wile_watch {
    void (*notify)(void *user, const wile_notice *notice);
    void *user;

    /* The agents that it follows, or NULL for all. The list is not copied, may have NULL in free
     * places, and is searched from end to end, so keep it short. Change it only between calls. */
    const void *const *agents;
    size_t agent_count;

    /* It hears only WILE_NOTICE_EXIT, WILE_NOTICE_TRANSITION and WILE_NOTICE_ENTER. The agents that
     * it follows then stay on the tuned path, and pay only when they take a transition. */
    bool only_moves;

    wile_observer observer_;
    void *reserved_[4];
} wile_watch;

/* The observer to add and remove. NULL if the watch has no `notify`. */
WILE_API wile_observer *wile_watch_observer(wile_watch *watch);

WILE_END_C_

#endif
