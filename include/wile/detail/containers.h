/* The containers that a chart is made of.
 *
 * Nothing in this folder is for direct use, and all of it changes between versions. It is what the
 * library shares with the code that `wile compile` writes. */
#ifndef WILE_DETAIL_CONTAINERS_H
#define WILE_DETAIL_CONTAINERS_H

#include <wile/base.h>

/* Memory that is freed all at once. Zero it and set `allocator`. After any failure `failed` stays
 * set. */
typedef struct wile__arena {
    wile_allocator allocator;
    struct wile__block *blocks;
    unsigned char *next;
    size_t left;
    bool failed;
} wile__arena;

struct wile__entry {
    const char *key;
    uint32_t length, hash;
    int scope, value;
};

/* From (scope, string) to an index. Starts zeroed. Keys are not copied, and may hold any bytes. */
typedef struct wile__map {
    struct wile__entry *entries;
    size_t capacity, count;
} wile__map;

/* The states that answer to one word, in rising order. */
struct wile__namesakes {
    int *states;
    int count, capacity;
};

typedef struct wile__named {
    const char *name;
    int parent;
    int node; /* in the draft */
    bool removed;
} wile__named;

/* A tree of names. Entry 0 is the root. */
typedef struct wile__names {
    wile__named *states;
    struct wile__namesakes *groups;
    int count, capacity, group_count, group_capacity;
    wile__map children; /* (parent, name) to state */
    wile__map words;    /* name or alias to group */
    bool in_document_order;
} wile__names;

/* A chart's rows as a tree. */
typedef struct wile__draft {
    struct wile__node *nodes;
    int count, capacity;
    wile__map parts;  /* name to the first node that defines it */
    bool has_edits;   /* of a variant, which are still to be made */
    const char *file; /* the last one copied, which the next row most likely shares */
} wile__draft;

#endif
