/* A hash map from (scope, string) to an index. */
#ifndef WILE_MAP_H
#define WILE_MAP_H

#include "base/memory.h"

/* The value, or -1. */
int wile__map_get(const wile__map *map, int scope, const char *key, size_t length);

/* Where the value is, until the next call; a new key's is -1. NULL if memory ran out. */
int *wile__map_at(wile__map *map, wile__arena *arena, int scope, const char *key, size_t length);

/* The CRC-32 of zlib and PNG. Start from 0. */
uint32_t wile__crc32(uint32_t crc, const void *bytes, size_t size);

#endif
