#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { ARENA_ALIGN = 16, ARENA_BLOCK = 4096 };

struct wile__block {
    struct wile__block *next;
};

void *wile__allocate(const wile_allocator *allocator, size_t size)
{
    size = size ? size : 1;
    return allocator && allocator->allocate ? allocator->allocate(allocator->user, size)
                                            : malloc(size);
}

void wile__release(const wile_allocator *allocator, void *block)
{
    if (!allocator || !allocator->allocate)
        free(block);
    else if (block && allocator->release)
        allocator->release(allocator->user, block);
}

static unsigned char *add_block(wile__arena *arena, size_t size)
{
    struct wile__block *block = wile__allocate(&arena->allocator, ARENA_ALIGN + size);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return memset((unsigned char *)block + ARENA_ALIGN, 0, size);
}

void *wile__arena_take(wile__arena *arena, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 2 / size) {
        arena->failed = true;
        return NULL;
    }
    size_t bytes = count && size ? count * size : 1;
    bytes = (bytes + ARENA_ALIGN - 1) / ARENA_ALIGN * ARENA_ALIGN;
    if (bytes > ARENA_BLOCK / 4)
        return add_block(arena, bytes);
    if (bytes > arena->left) {
        unsigned char *fresh = add_block(arena, ARENA_BLOCK);
        if (!fresh)
            return NULL;
        arena->next = fresh;
        arena->left = ARENA_BLOCK;
    }
    arena->next += bytes;
    arena->left -= bytes;
    return arena->next - bytes;
}

char *wile__arena_string(wile__arena *arena, const char *text, size_t length)
{
    char *copy = wile__arena_take(arena, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

/* An outgrown array with a block to itself is given back, so growing costs no lasting memory. */
static void release_block(wile__arena *arena, void *items)
{
    for (struct wile__block **link = &arena->blocks; *link; link = &(*link)->next) {
        struct wile__block *block = *link;
        if ((unsigned char *)block + ARENA_ALIGN == items) {
            *link = block->next;
            wile__release(&arena->allocator, block);
            return;
        }
    }
}

void *wile__arena_grow(wile__arena *arena, void *items, int count, int *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    if (count > INT_MAX / 2) {
        arena->failed = true;
        return NULL;
    }
    int larger = count < 4 ? 4 : count * 2;
    void *copy = wile__arena_take(arena, (size_t)larger, size);
    if (!copy)
        return NULL;
    size_t used = (size_t)*capacity * size;
    if (used)
        memcpy(copy, items, used);
    if (used > ARENA_BLOCK)
        release_block(arena, items);
    *capacity = larger;
    return copy;
}

void wile__arena_free(wile__arena *arena)
{
    /* The arena may itself live in one of its blocks. */
    wile__arena gone = *arena;
    *arena = (wile__arena){.allocator = gone.allocator};
    while (gone.blocks) {
        struct wile__block *block = gone.blocks;
        gone.blocks = block->next;
        wile__release(&gone.allocator, block);
    }
}
