#include "src/cubes/distribute.h"

#include "base/arena.h"
#include "base/random.h"

// Back and forth, so that no share always gets the heaviest of a round.
static uint32_t share_of(uint32_t index, uint32_t count) {
  return index / count % 2 ? count - 1 - index % count : index % count;
}

bool distribute_cubes(const Lists *cubes, uint32_t count, Lists *shares) {
  Arena arena = {0};
  const int32_t **starts = ARENA_TAKE(&arena, cubes->count, const int32_t *);
  uint32_t *order = ARENA_TAKE(&arena, cubes->count, uint32_t);
  bool ok = starts && order && cubes->count < UINT32_MAX;
  for (size_t i = 0; ok && i < cubes->count; i++)
    starts[i] = i ? list_after(starts[i - 1]) : cubes->literals;
  if (ok)
    shuffle_order(&(Random){0}, order, (uint32_t)cubes->count);
  for (size_t i = 0; ok && i < cubes->count; i++)
    ok = lists_add_list(&shares[share_of(order[i], count)], starts[order[i]]);
  arena_release(&arena);
  return ok;
}
