#include "base/map.h"

#include <string.h>

static struct wile__entry make_entry(int scope, const char *key, size_t length)
{
    uint32_t hash = 2166136261U ^ ((uint32_t)scope * 0x9E3779B1U);
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)key[i]) * 16777619U;
    return (struct wile__entry){key, (uint32_t)length, hash ^ hash >> 15, scope, -1};
}

static struct wile__entry *probe(const wile__map *map, const struct wile__entry *wanted)
{
    for (size_t i = wanted->hash;; i++) {
        struct wile__entry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key || (entry->hash == wanted->hash && entry->scope == wanted->scope &&
                            entry->length == wanted->length &&
                            memcmp(entry->key, wanted->key, wanted->length) == 0))
            return entry;
    }
}

int wile__map_get(const wile__map *map, int scope, const char *key, size_t length)
{
    if (!map->count)
        return -1;
    struct wile__entry wanted = make_entry(scope, key, length);
    const struct wile__entry *entry = probe(map, &wanted);
    return entry->key ? entry->value : -1;
}

int *wile__map_at(wile__map *map, wile__arena *arena, int scope, const char *key, size_t length)
{
    if (map->count >= map->capacity / 4 * 3) {
        wile__map larger = {.capacity = map->capacity ? map->capacity * 2 : 8, .count = map->count};
        larger.entries = WILE_NEW(arena, struct wile__entry, larger.capacity);
        if (!larger.entries)
            return NULL;
        for (size_t i = 0; i < map->capacity; i++)
            if (map->entries[i].key)
                *probe(&larger, &map->entries[i]) = map->entries[i];
        *map = larger;
    }
    struct wile__entry wanted = make_entry(scope, key, length);
    struct wile__entry *entry = probe(map, &wanted);
    if (!entry->key) {
        *entry = wanted;
        map->count++;
    }
    return &entry->value;
}

uint32_t wile__crc32(uint32_t crc, const void *bytes, size_t size)
{
    crc = ~crc;
    for (size_t i = 0; i < size; i++) {
        crc ^= ((const unsigned char *)bytes)[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (0xEDB88320U & (0U - (crc & 1U)));
    }
    return ~crc;
}
