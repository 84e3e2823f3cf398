#include "src/search/frontier.h"

bool widen_quickly(Searcher *searcher, uint32_t width, Membranes *frontier) {
  while (searcher->pool.size && searcher->pool.size < width)
    if (!searcher_step(searcher, width))
      return false;
  return searcher_take(searcher, frontier);
}

static bool sort_by_freedom(Searcher *searcher, Membranes *frontier) {
  const Shape *shape = &searcher->shape;
  for (uint32_t slot = 0; slot < frontier->count; slot++) {
    frontier->order[slot] = slot;
    frontier->scratch[slot] = shape->variables - membrane_assigned(frontier, shape, slot);
  }
  if (!searcher_check(searcher,
                      sort_order(frontier->order, frontier->count, frontier->scratch, NULL)))
    return false;
  membranes_arrange(frontier, shape, frontier->count);
  return true;
}

bool widen_evenly(Searcher *searcher, uint32_t width, Pickiness pickiness, Membranes *frontier) {
  while (searcher_take(searcher, frontier) && sort_by_freedom(searcher, frontier)) {
    if (frontier->count == 0 || frontier->count >= width)
      return true;
    searcher_push(searcher, frontier);
    if (!searcher_step(searcher, (uint32_t)divide_up(frontier->count, pickiness)))
      break;
  }
  return false;
}

bool frontier_to_cubes(Searcher *searcher, const Membranes *frontier, Lists *cubes) {
  for (uint32_t slot = frontier->count; slot-- > 0;)
    if (!membrane_to_cube(frontier, searcher->cnf, slot, cubes))
      return searcher_check(searcher, false);
  return true;
}
