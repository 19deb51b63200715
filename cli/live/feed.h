/* A recording that grows while pages watch it. A page says how much it has, and is sent the rest;
 * Follower in viz/page/link.js is the other end. */
#ifndef WILE_LIVE_FEED_H
#define WILE_LIVE_FEED_H

#include "source.h"

/* Zero it, and add to `bytes`, as with wile__text_write. They may end in mid-record. */
typedef struct live_feed {
    wile__text bytes;
    int edition; /* how often it has started again */
} live_feed;

/* Empties it, for another recording. */
void live_feed_restart(live_feed *feed);
void live_feed_free(live_feed *feed);

/* The "feed" of an answer, given the request's "have". It is JSON's null if nothing is new, if the
 * request "skipsFeed", or while the bytes hold no step yet. `name` is the page's title. */
json_t *live_feed_news(const live_feed *feed, const char *name, const json_t *request);

#endif
