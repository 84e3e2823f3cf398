// Unit propagation in both children of every membrane of a tile, a warp to a nogood.
//
// Warps read planes while others add to them. That race is intended: bits are only ever added, and
// each is a true consequence. A missed one is found by a later sweep or by the child's own step.
#ifndef KERNELS_SLICING_SWEEP_H
#define KERNELS_SLICING_SWEEP_H

#include "kernels/slicing/mark.h"

// For each child: where all literals seen so far are true, and where all but at most one are.
typedef struct Trues {
  Plane all[2], most[2];
} Trues;

RULE Trues no_literals_yet(const Plane alive[2]) {
  const Trues trues = {{alive[0], alive[1]}, {alive[0], alive[1]}};
  return trues;
}

RULE void see_literal(Trues *trues, const Tile *tile, uint32_t literal, Plane is_true[2]) {
  UNROLLED for (uint32_t child = 0; child < 2; child++) {
    is_true[child] = *literal_plane(tile, literal, child);
    trues->most[child] = (trues->most[child] & is_true[child]) | trues->all[child];
    trues->all[child] &= is_true[child];
  }
}

// Dissolves the children in which the nogood is whole. Says whether any other lacks just one
// literal.
RULE bool judge(Trues *trues, Plane alive[2]) {
  UNROLLED for (uint32_t child = 0; child < 2; child++) {
    alive[child] &= ~trues->all[child];
    trues->most[child] &= ~trues->all[child];
  }
  return plane_any(trues->most[0] | trues->most[1]);
}

RULE void falsify_if_last(const Trues *trues, const Tile *tile, uint32_t literal,
                          const Plane is_true[2]) {
  UNROLLED for (uint32_t child = 0; child < 2; child++)
      plane_or(literal_plane(tile, literal ^ 1, child), trues->most[child] & ~is_true[child]);
}

RULE void sweep_short(const Tile *tile, const WidthClass *nogoods, uint32_t width, uint32_t index,
                      Plane alive[2]) {
  uint32_t literals[LONG_CLASS];
  load_literals(literals, nogoods->nogoods, index, width);
  Plane is_true[LONG_CLASS][2];
  Trues trues = no_literals_yet(alive);
  UNROLLED for (uint32_t i = 0; i < width; i++) see_literal(&trues, tile, literals[i], is_true[i]);
  if (judge(&trues, alive)) {
    UNROLLED for (uint32_t i = 0; i < width; i++)
        falsify_if_last(&trues, tile, literals[i], is_true[i]);
  }
}

RULE void sweep_long(const Tile *tile, const WidthClass *nogoods, uint32_t index, Plane alive[2]) {
  const QuadRange range = quads_of(nogoods, LONG_CLASS, index);
  Plane is_true[2];
  Trues trues = no_literals_yet(alive);
  for (uint32_t q = range.start; q < range.end; q++) {
    const Quad quad = nogoods->nogoods[q];
    UNROLLED for (uint32_t i = 0; i < 4; i++) see_literal(&trues, tile, quad.literals[i], is_true);
  }
  if (!judge(&trues, alive))
    return;
  for (uint32_t q = range.start; q < range.end; q++) {
    const Quad quad = nogoods->nogoods[q];
    UNROLLED for (uint32_t i = 0; i < 4; i++) {
      is_true[0] = *literal_plane(tile, quad.literals[i], 0);
      is_true[1] = *literal_plane(tile, quad.literals[i], 1);
      falsify_if_last(&trues, tile, quad.literals[i], is_true);
    }
  }
}

RULE void sweep_class(const Tile *tile, const WidthClass *nogoods, uint32_t width, Plane alive[2]) {
  const uint32_t count = tile->counters[width];
  ROLLED WARPS_SHARE(i, count) {
    const uint32_t index = tile->marked[nogoods->first + i];
    if (width == LONG_CLASS)
      sweep_long(tile, nogoods, index, alive);
    else
      sweep_short(tile, nogoods, width, index, alive);
  }
}

// Dissolves the children that hold a literal and its negation. Returns a number that grows with
// every bit that is added to this warp's share of the planes.
RULE Plane find_clashes(const Tile *tile, const Shape *shape, Plane alive[2]) {
  Plane growth = plane_all(0);
  WARPS_SHARE(variable, shape->variables) {
    UNROLLED for (uint32_t child = 0; child < 2; child++) {
      const Plane a = *literal_plane(tile, 2 * variable, child);
      const Plane b = *literal_plane(tile, 2 * variable + 1, child);
      alive[child] &= ~(a & b);
      growth += ((a | b) & 0xffff) + ((a | b) >> 16);
    }
  }
  return growth;
}

// Leaves the dissolved children in STATE_DEAD. A raw membrane is always taken to the fixpoint.
RULE void sweep_children(const Tile *tile, const Slicing *slicing, const Shape *shape) {
  const uint32_t most = plane_any(*state_plane(tile, STATE_RAW)) ? UINT32_MAX : slicing->sweeps;
  Plane before = plane_all(0);
  bool changed = true;
  ROLLED for (uint32_t sweep = 0; changed && sweep < most; sweep++) {
    Plane alive[2] = {~*state_plane(tile, STATE_DEAD), ~*state_plane(tile, STATE_DEAD + 1)};
#define SWEEP(width) sweep_class(tile, &slicing->classes[width], width, alive);
    SHORT_WIDTHS(SWEEP)
    SWEEP(LONG_CLASS)
#undef SWEEP
    block_sync();
    const Plane after = find_clashes(tile, shape, alive);
    plane_or(state_plane(tile, STATE_DEAD), ~alive[0]);
    plane_or(state_plane(tile, STATE_DEAD + 1), ~alive[1]);
    changed = block_any(plane_any(after ^ before));
    before = after;
  }
}

#endif
