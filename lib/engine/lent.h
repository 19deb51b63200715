/* The memory that a game has lent its wile_env. This header lies at the start of it. */
#ifndef WILE_LENT_H
#define WILE_LENT_H

#include <wile/env.h>

typedef struct wile_lent_ {
    unsigned char *queues; /* for the queues of the calls in progress, in place of stack */
    size_t queues_size;

    unsigned char *posts; /* a ring of bytes, of which `used` from `first` on hold posts */
    size_t posts_size, first, used;
    bool pending;        /* there are posts to deliver, or a failure to report */
    bool held;           /* the outermost call is not over, even if no step is in progress */
    wile_status failure; /* for that call to return */
} wile__lent;

static inline void wile__forget_posts(wile__lent *lent)
{
    lent->first = lent->used = 0;
    lent->pending = lent->held = false;
    lent->failure = WILE_OK;
}

#endif
