// Host memory that is taken piece by piece and released all at once.
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/sizes.h"

BEGIN_C

typedef struct Arena {
  struct Piece *last;
  bool exhausted; // some piece could not be had
} Arena;

// Zeroed room for `count` items and one more, or NULL.
void *arena_take(Arena *arena, size_t count, size_t each);
#define ARENA_TAKE(arena, count, Type) ((Type *)arena_take(arena, count, sizeof(Type)))

// The same, not zeroed: for room that may mostly stay unused, and then costs nothing.
void *arena_reserve(Arena *arena, size_t count, size_t each);
#define ARENA_RESERVE(arena, count, Type) ((Type *)arena_reserve(arena, count, sizeof(Type)))

void arena_release(Arena *arena);

END_C

#endif
