// A hash table in an arena, with room for a number of keys that is known in advance. No key is 0.
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include <string.h>

#include "base/arena.h"
#include "base/random.h"

typedef struct __attribute__((packed, aligned(4))) MapEntry {
  uint64_t key;
  uint32_t value;
} MapEntry;

typedef struct Map {
  MapEntry *entries;
  size_t size;
} Map;

static inline Map map_create(Arena *arena, size_t max_keys) {
  const size_t size = max_keys + max_keys / 2 + 1;
  return (Map){ARENA_TAKE(arena, size, MapEntry), size};
}

static inline void map_clear(const Map *map) {
  memset(map->entries, 0, map->size * sizeof *map->entries);
}

// The key's entry, or the blank one where it belongs.
static inline MapEntry *map_find(const Map *map, uint64_t key) {
  size_t at = (hash64(key) >> 32) * map->size >> 32;
  while (map->entries[at].key && map->entries[at].key != key)
    at = at + 1 == map->size ? 0 : at + 1;
  return &map->entries[at];
}

// The key's value. A new key is entered, with the value 0.
static inline uint32_t *map_at(const Map *map, uint64_t key) {
  MapEntry *entry = map_find(map, key);
  entry->key = key;
  return &entry->value;
}

#endif
