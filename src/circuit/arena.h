// Host memory that is taken piece by piece and released all at once, and a hash table in it.
#ifndef SRC_CIRCUIT_ARENA_H
#define SRC_CIRCUIT_ARENA_H

#include "kernels/sizes.h"

typedef struct Arena {
  struct Piece *last;
  bool exhausted; // some piece could not be had
} Arena;

// Zeroed room for `count` items and one more, or NULL.
void *arena_take(Arena *arena, size_t count, size_t each);
#define ARENA_TAKE(arena, count, Type) ((Type *)arena_take(arena, count, sizeof(Type)))

void arena_release(Arena *arena);

typedef struct Map {
  uint64_t *keys;
  uint32_t *values;
  size_t size;
} Map;

Map map_create(Arena *arena, size_t most_keys);

// The value of a key, which must not be 0. A new key's value is 0.
uint32_t *map_at(const Map *map, uint64_t key);

// Puts numbers in ascending order.
void sort_keys(uint64_t *keys, size_t count);

#endif
