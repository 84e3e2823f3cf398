#include "src/circuit/arena.h"

#include <stdlib.h>

#include "src/base/random.h"

typedef struct Piece {
  alignas(16) struct Piece *before;
} Piece;

void *arena_take(Arena *arena, size_t count, size_t each) {
  Piece *piece = calloc(1, sizeof *piece + (count + 1) * each);
  if (!piece) {
    arena->exhausted = true;
    return NULL;
  }
  piece->before = arena->last;
  arena->last = piece;
  return piece + 1;
}

void arena_release(Arena *arena) {
  while (arena->last) {
    Piece *piece = arena->last;
    arena->last = piece->before;
    free(piece);
  }
}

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

static int compare_keys(const void *left, const void *right) {
  const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
  return (a > b) - (a < b);
}

void sort_keys(uint64_t *keys, size_t count) { qsort(keys, count, sizeof *keys, compare_keys); }
