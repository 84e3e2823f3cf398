// A hash table in an arena, with room for a number of keys that is known in advance.
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/arena.h"

typedef struct Map {
  uint64_t *keys;
  uint32_t *values;
  size_t size;
} Map;

Map map_create(Arena *arena, size_t most_keys);

// The value of a key, which must not be 0. A new key's value is 0.
uint32_t *map_at(const Map *map, uint64_t key);

#endif
