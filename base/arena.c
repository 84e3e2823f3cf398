#include "base/arena.h"

#include <stdlib.h>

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
