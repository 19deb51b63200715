/* The public calls on a wile_env: observers, lent memory, and recovery. */
#include "engine/lent.h"
#include "tuned/attention.h"

/* The link that points at the observer, or else the last one. */
static wile_observer **link_to(wile_env *env, const wile_observer *observer)
{
    wile_observer **link = &env->observers_;
    while (*link && *link != observer)
        link = &(*link)->next_;
    return link;
}

void wile_observer_add(wile_env *env, wile_observer *observer)
{
    wile_observer **link = env && observer && observer->notify ? link_to(env, observer) : NULL;
    if (link && !*link) {
        observer->next_ = NULL;
        *link = observer;
    }
}

void wile_observer_remove(wile_env *env, wile_observer *observer)
{
    wile_observer **link = env ? link_to(env, observer) : NULL;
    if (link && *link)
        *link = observer->next_;
}

wile_observer *wile_watch_observer(wile_watch *watch)
{
    if (!watch || !watch->notify)
        return NULL;
    watch->observer_.notify = wile__notify_watch;
    watch->observer_.user = watch;
    return &watch->observer_;
}

/* For the header, at any alignment. The same on every platform, so that docs can name it. */
enum { LENT_OVERHEAD = 128 };
_Static_assert(sizeof(wile__lent) + _Alignof(wile__lent) <= LENT_OVERHEAD, "the header must fit");

wile_status wile_lend_memory(wile_env *env, void *memory, size_t size, size_t for_queues)
{
    if (!env || env->step_ || (env->lent_ && env->lent_->held))
        return wile__error(env, NULL, WILE_ERROR_MISUSE,
                           "error: wile_lend_memory: a call is in progress; lend between calls");
    if (!memory) {
        env->lent_ = NULL;
        return WILE_OK;
    }
    if (size < LENT_OVERHEAD || size - LENT_OVERHEAD < for_queues)
        return wile__error(env, NULL, WILE_ERROR_MISUSE,
                           "error: wile_lend_memory: %lu bytes are too few; it needs %d for "
                           "itself, %lu for queues, and the rest for posts",
                           (unsigned long)size, LENT_OVERHEAD, (unsigned long)for_queues);
    unsigned char *bytes = memory;
    size_t padding = _Alignof(wile__lent) - (uintptr_t)memory % _Alignof(wile__lent);
    env->lent_ = (wile__lent *)(void *)(bytes + padding);
    *env->lent_ = (wile__lent){.queues = bytes + LENT_OVERHEAD,
                               .queues_size = for_queues,
                               .posts = bytes + LENT_OVERHEAD + for_queues,
                               .posts_size = size - LENT_OVERHEAD - for_queues};
    return WILE_OK;
}

/* The abandoned steps lay on stack that has since been reused, so none of them is read. */
wile_status wile_recover(wile_env *env, const wile_call *call)
{
    if (!env || (call && call->env != env))
        return wile__error(env, NULL, WILE_ERROR_MISUSE,
                           "error: wile_recover: the wile_call is not from this wile_env");
    env->step_ = (wile__step *)call;
    env->recovered_ = 1;
    if (!call && env->lent_)
        wile__forget_posts(env->lent_);
    return WILE_OK;
}
