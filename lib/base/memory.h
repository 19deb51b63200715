/* Allocation through the user's hooks: single blocks, and arenas that are freed all at once. */
#ifndef WILE_MEMORY_H
#define WILE_MEMORY_H

#include <wile/detail/containers.h>

/* A NULL or zeroed allocator means malloc and free. */
void *wile__allocate(const wile_allocator *allocator, size_t size);
void wile__release(const wile_allocator *allocator, void *block);

/* Zeroed room for `count` items, or NULL if memory ran out. */
void *wile__arena_take(wile__arena *arena, size_t count, size_t size);
char *wile__arena_string(wile__arena *arena, const char *text, size_t length);

/* Returns `items`, or a larger copy if index `count` is beyond *capacity; NULL if memory ran out.
 */
void *wile__arena_grow(wile__arena *arena, void *items, int count, int *capacity, size_t size);
void wile__arena_free(wile__arena *arena);

#define WILE_NEW(arena, type, count)                                                               \
    ((type *)wile__arena_take(arena, (size_t)(count), sizeof(type)))

#endif
