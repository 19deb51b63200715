/* Events that wait until the outermost call is over.
 *
 * wile_send from a callback nests, so an alert that each guard passes on goes as deep as the chain
 * is long. wile_post instead appends the event to a ring in memory that the game has lent. When the
 * outermost call has done its own work, it sends the posts, oldest first. What they post joins the
 * end of the ring: if A posts to B and C, and B to D, the order is B, C, D. */
#include "api/post.h"

#include "engine/queue.h"

#include <wile/machine.h>

/* Posts that answer each other for ever are stopped after this many, and one more for each byte. */
enum { LEAST_POST_LIMIT = 1000000 };

/* In the ring, the payload follows. */
typedef struct post_header {
    const wile_chart *chart;
    void *agent;
    int event;
    uint32_t size;
} post_header;

/* How many of `size` bytes at this offset come before the ring wraps round. */
static size_t before_wrap(const wile__lent *lent, size_t at, size_t size)
{
    return size < lent->posts_size - at ? size : lent->posts_size - at;
}

static void push_post_bytes(wile__lent *lent, const void *bytes, size_t size)
{
    assert(lent->used + size <= lent->posts_size);
    size_t at = (lent->first + lent->used) % lent->posts_size;
    size_t part = before_wrap(lent, at, size);
    memcpy(lent->posts + at, bytes, part);
    memcpy(lent->posts, (const unsigned char *)bytes + part, size - part);
    lent->used += size;
}

static void pop_post_bytes(wile__lent *lent, void *bytes, size_t size)
{
    assert(size <= lent->used);
    size_t part = before_wrap(lent, lent->first, size);
    memcpy(bytes, lent->posts + lent->first, part);
    memcpy((unsigned char *)bytes + part, lent->posts, size - part);
    lent->first = (lent->first + size) % lent->posts_size;
    lent->used -= size;
}

/* The callback that posted may not look at the result, so the outermost call fails too. */
static wile_status refuse_post(wile_env *env, const post_header *post, int event)
{
    wile__lent *lent = env->lent_;
    const char *name = event >= 0 ? post->chart->events[event].info.name : "(unnamed)";
    if (!lent) {
        wile__fail_steps(env, WILE_ERROR_QUEUE_FULL);
        return wile__error(env, post->agent, WILE_ERROR_QUEUE_FULL,
                           "error: wile_post: no room for the event %s: the wile_env has no memory "
                           "for posts; call wile_lend_memory first",
                           name);
    }
    if (env->step_ || lent->held) {
        lent->failure = WILE_ERROR_QUEUE_FULL;
        lent->pending = true;
    }
    return wile__error(env, post->agent, WILE_ERROR_QUEUE_FULL,
                       "error: wile_post: no room for the event %s: it needs %lu bytes, and %lu of "
                       "the %lu for posts are free; give wile_lend_memory more",
                       name, (unsigned long)(sizeof *post + post->size),
                       (unsigned long)(lent->posts_size - lent->used),
                       (unsigned long)lent->posts_size);
}

wile_status wile_post(wile_env *env, const wile_chart *chart, void *agent, int event,
                      const void *payload, size_t size)
{
    if (!env || !chart || !agent)
        return wile__error(env, agent, WILE_ERROR_MISUSE,
                           "error: wile_post: the chart or the agent is NULL");
    wile__message message;
    wile_status status = wile__message_make(env, chart, agent, event, payload, size, &message);
    if (status != WILE_OK)
        return status;
    wile__lent *lent = env->lent_;
    post_header post = {chart, agent, event, message.payload ? (uint32_t)size : 0};
    if (!lent || sizeof post + post.size > lent->posts_size - lent->used)
        return refuse_post(env, &post, message.event);
    if (!env->step_ && !lent->held)
        return wile_send(env, chart, agent, event, payload, size);
    push_post_bytes(lent, &post, sizeof post);
    if (message.payload)
        push_post_bytes(lent, message.payload, post.size);
    lent->pending = true;
    return WILE_QUEUED;
}

bool wile__hold_posts(wile_env *env)
{
    if (!env->lent_ || env->step_ || env->lent_->held)
        return false;
    env->lent_->held = true;
    return true;
}

typedef struct post_delivery {
    wile_env *env;
    post_header post;
} post_delivery;

/* The payload is copied out, since the ring may split it and does not align it. */
static wile_status send_post(void *user, unsigned char *payload)
{
    const post_delivery *delivery = user;
    const post_header *post = &delivery->post;
    pop_post_bytes(delivery->env->lent_, payload, post->size);
    return wile_send(delivery->env, post->chart, post->agent, post->event, payload, post->size);
}

static wile_status stop_endless_posts(wile_env *env, const post_header *post, size_t limit)
{
    const wile_event_info *event =
        wile_view_event(post->chart, wile_find_event(post->chart, post->event));
    return wile__error(env, post->agent, WILE_ERROR_RUNAWAY,
                       "error: more than %lu posts in one call, ending with %s; agents keep "
                       "answering each other, so break the cycle; the rest were discarded",
                       (unsigned long)limit, event ? event->name : "(unnamed)");
}

wile_status wile__release_posts(wile_env *env, wile_status status)
{
    wile__lent *lent = env->lent_;
    assert(lent->held);
    size_t limit = LEAST_POST_LIMIT + lent->posts_size;
    for (size_t delivered = 0; lent->used; delivered++) {
        post_delivery delivery = {.env = env};
        pop_post_bytes(lent, &delivery.post, sizeof delivery.post);
        if (delivered == limit) {
            lent->failure = stop_endless_posts(env, &delivery.post, limit);
            break;
        }
        wile_status outcome = wile__with_scratch(delivery.post.size + 1, send_post, &delivery);
        if (outcome < 0)
            lent->failure = outcome;
    }
    wile_status failure = lent->failure;
    wile__forget_posts(lent);
    return failure < 0 ? failure : status;
}
