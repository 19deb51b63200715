/* Finding transitions by a key, so that a rule need not compare each with all the others. */
#ifndef WILE_BUCKETS_H
#define WILE_BUCKETS_H

#include "base/map.h"

/* Lists of transitions under keys of two numbers, in the order added. Starts zeroed. */
typedef struct wile__buckets {
    wile__map heads;
    struct wile__bucket_link {
        int transition, next, last;
    } * links;
    int count, capacity;
} wile__buckets;

void wile__buckets_add(wile__buckets *buckets, wile__arena *arena, int a, int b, int transition);
/* The first link, or -1; `next` leads on to the others. */
static inline int wile__buckets_first(const wile__buckets *buckets, int a, int b)
{
    return buckets->links ? wile__map_get(&buckets->heads, a, (const char *)&b, sizeof b) : -1;
}

#endif
