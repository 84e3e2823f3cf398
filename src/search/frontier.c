#include "src/search/frontier.h"

#include <stdlib.h>

bool widen_quickly(Searcher *searcher, uint32_t width, Membranes *frontier) {
  while (searcher->pool.size && searcher->pool.size < width)
    if (!searcher_step(searcher, width))
      return false;
  return searcher_take(searcher, frontier);
}

// A counting sort, which keeps equals in their order.
static bool sort_by_freedom(Searcher *searcher, Membranes *frontier) {
  const Shape *shape = &searcher->shape;
  uint32_t *ends = calloc((size_t)shape->variables + 1, sizeof *ends);
  uint32_t *order = calloc(2 * (size_t)frontier->count + 1, sizeof *order);
  bool sorted = ends && order;
  if (sorted) {
    uint32_t *freedom = order + frontier->count;
    for (uint32_t slot = 0; slot < frontier->count; slot++) {
      freedom[slot] = shape->variables - membrane_assigned(frontier, shape, slot);
      ends[freedom[slot]]++;
    }
    for (uint32_t i = 1; i <= shape->variables; i++)
      ends[i] += ends[i - 1];
    for (uint32_t slot = frontier->count; slot-- > 0;)
      order[--ends[freedom[slot]]] = slot;
    sorted = membranes_arrange(frontier, shape, order, frontier->count);
  }
  free(ends);
  free(order);
  return searcher_expect(searcher, sorted);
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

bool shuffle_frontier(Searcher *searcher, Membranes *frontier, Random *random) {
  uint32_t *order = calloc((size_t)frontier->count + 1, sizeof *order);
  if (order)
    shuffle_order(random, order, frontier->count);
  const bool shuffled =
      order && membranes_arrange(frontier, &searcher->shape, order, frontier->count);
  free(order);
  return searcher_expect(searcher, shuffled);
}

bool refute_frontier(Searcher *searcher, const Membranes *frontier) {
  for (uint32_t slot = 0; searcher->tree && slot < frontier->count; slot++)
    tree_refute(searcher->tree, frontier->nodes[slot]);
  return !searcher->tree || tree_write(searcher->tree, searcher->failure);
}

bool frontier_to_cubes(Searcher *searcher, const Membranes *frontier, uint32_t count,
                       Lists *cubes) {
  while (count-- > 0)
    if (!membrane_to_cube(frontier, searcher->cnf, count, cubes))
      return searcher_expect(searcher, false);
  return true;
}
