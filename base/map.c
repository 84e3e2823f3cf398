#include "base/map.h"

#include "base/random.h"

Map map_create(Arena *arena, size_t most_keys) {
  const size_t size = most_keys + most_keys / 2 + 1;
  return (Map){ARENA_TAKE(arena, size, uint64_t), ARENA_TAKE(arena, size, uint32_t), size};
}

uint32_t *map_at(const Map *map, uint64_t key) {
  size_t at = random_below(&(Random){key}, (uint32_t)map->size);
  while (map->keys[at] && map->keys[at] != key)
    at = at + 1 == map->size ? 0 : at + 1;
  map->keys[at] = key;
  return &map->values[at];
}
