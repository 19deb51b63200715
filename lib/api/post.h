/* Delivering posted events when the outermost call is over. */
#ifndef WILE_POST_H
#define WILE_POST_H

#include "engine/lent.h"
#include <wile/detail/hints.h>

/* For a public call that is made of several: no post is delivered between them. Returns whether it
 * is the outermost call, which must then end with wile__release_posts. */
bool wile__hold_posts(wile_env *env);

/* Delivers every post. Returns the last error among them, or else `status`. */
wile_status wile__release_posts(wile_env *env, wile_status status);

/* Every public call that takes a step returns through this, once the step has ended. */
WILE_INLINE wile_status wile__end_call(wile_env *env, wile_status status)
{
    if (WILE_RARELY(env->lent_ && env->lent_->pending) && wile__hold_posts(env))
        return wile__release_posts(env, status);
    return status;
}

#endif
