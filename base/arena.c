#include "base/arena.h"

#include <stdlib.h>

typedef struct Piece {
  alignas(16) struct Piece *before;
} Piece;

static void *add_piece(Arena *arena, Piece *piece) {
  if (!piece) {
    arena->exhausted = true;
    return NULL;
  }
  piece->before = arena->last;
  arena->last = piece;
  return piece + 1;
}

void *arena_take(Arena *arena, size_t count, size_t each) {
  return add_piece(arena, calloc(1, sizeof(Piece) + (count + 1) * each));
}

void *arena_reserve(Arena *arena, size_t count, size_t each) {
  return add_piece(arena, malloc(sizeof(Piece) + (count + 1) * each));
}

void arena_release(Arena *arena) {
  while (arena->last) {
    Piece *piece = arena->last;
    arena->last = piece->before;
    free(piece);
  }
}
