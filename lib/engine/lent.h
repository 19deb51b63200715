/* The memory that a game has lent its wile_env. */
#ifndef WILE_LENT_H
#define WILE_LENT_H

#include <wile/detail/step.h>

static inline void wile__forget_posts(wile__lent *lent)
{
    lent->first = lent->used = 0;
    lent->pending = lent->held = false;
    lent->failure = WILE_OK;
}

#endif
