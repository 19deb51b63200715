#include "analysis/lint/buckets.h"

void wile__buckets_add(wile__buckets *buckets, wile__arena *arena, int a, int b, int transition)
{
    struct wile__bucket_link *links =
        wile__arena_grow(arena, buckets->links, buckets->count, &buckets->capacity, sizeof *links);
    if (!links)
        return;
    buckets->links = links;
    int link = buckets->count++;
    int first = wile__buckets_first(buckets, a, b);
    links[link] = (struct wile__bucket_link){transition, -1, link};
    if (first >= 0) {
        links[links[first].last].next = link;
        links[first].last = link;
        return;
    }
    const char *key = wile__arena_string(arena, (const char *)&b, sizeof b);
    int *head = key ? wile__map_at(&buckets->heads, arena, a, key, sizeof b) : NULL;
    if (head)
        *head = link;
}
