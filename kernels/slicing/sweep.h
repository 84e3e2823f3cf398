// Unit propagation in both children of every membrane of a tile, a warp to a nogood.
//
// Warps read planes while others add to them. That race is intended: bits are only ever added, and
// each is a true consequence. A missed one is found by a later sweep or by the child's own step.
#ifndef KERNELS_SLICING_SWEEP_H
#define KERNELS_SLICING_SWEEP_H

#include "kernels/slicing/mark.h"

// Each literal becomes false where all the others are true. Where the nogood is whole, that makes
// a clash, and a dissolved child may fill up with nonsense.
RULE void sweep_short(const Tile *tile, const Record *nogood, uint32_t width) {
  Plane is_true[2][LONG_CLASS];
  UNROLLED_FOR(uint32_t i = 0; i < 2 * width; i++)
    is_true[i % 2][i / 2] = *quad_plane(tile, nogood->quads, i / 2, false, i % 2);
  UNROLLED_FOR(uint32_t child = 0; child < 2; child++) {
    Plane after[LONG_CLASS], before = plane_all(UINT32_MAX);
    after[width - 1] = before;
    UNROLLED_FOR(uint32_t i = width - 1; i > 0; i--)
      after[i - 1] = after[i] & is_true[child][i];
    UNROLLED_FOR(uint32_t i = 0; i < width; i++) {
      plane_or(quad_plane(tile, nogood->quads, i, true, child), before & after[i]);
      before &= is_true[child][i];
    }
  }
}

// One pass finds where all literals are true, and where all but one; a second finds that one.
RULE void sweep_long(const Tile *tile, const Quad *quads, QuadRange range, Plane alive[2]) {
  Plane all[2] = {alive[0], alive[1]}, most[2] = {alive[0], alive[1]};
  for (uint32_t q = range.start; q < range.end; q++) {
    const Quad quad = quads[q];
    UNROLLED_FOR(uint32_t i = 0; i < 8; i++) {
      const Plane is_true = *quad_plane(tile, &quad, i / 2, false, i % 2);
      most[i % 2] = (most[i % 2] & is_true) | all[i % 2];
      all[i % 2] &= is_true;
    }
  }
  UNROLLED_FOR(uint32_t child = 0; child < 2; child++) {
    alive[child] &= ~all[child];
    most[child] &= ~all[child];
    if (!plane_any(most[child]))
      continue;
    for (uint32_t q = range.start; q < range.end; q++) {
      const Quad quad = quads[q];
      Plane missing[4];
      UNROLLED_FOR(uint32_t i = 0; i < 4; i++)
        missing[i] = most[child] & ~*quad_plane(tile, &quad, i, false, child);
      UNROLLED_FOR(uint32_t i = 0; i < 4; i++)
        plane_or(quad_plane(tile, &quad, i, true, child), missing[i]);
    }
  }
}

RULE void sweep_class(const Tile *tile, const WidthClass *nogoods, uint32_t width, Plane alive[2]) {
  const uint32_t count = tile->counters[width], listed = width == LONG_CLASS ? 1 : width;
  const Quad *const list = marked_list(tile, nogoods);
  uint32_t at = block_warp();
  if (at >= count)
    return;
  ROLLED_FOR(Record next = load_record(list, at, listed); at < count;) {
    const Record record = next; // fetched a turn ahead, since the list lies in far memory
    at += block_warps();
    next = load_record(list, min_u32(at, count - 1), listed);
    const QuadRange range = {record.quads[0].pairs[0], record.quads[0].pairs[1]};
    if (width == LONG_CLASS)
      sweep_long(tile, nogoods->nogoods, range, alive);
    else
      sweep_short(tile, &record, width);
  }
}

// Dissolves the children that hold a literal and its negation. Returns a number that grows with
// every bit that a live child adds to this warp's share of the planes.
RULE Plane find_clashes(const Tile *tile, const Shape *shape, Plane alive[2]) {
  Plane growth = plane_all(0);
  const Plane dead[2] = {*state_plane(tile, STATE_DEAD), *state_plane(tile, STATE_DEAD + 1)};
  WARPS_SHARE(variable, shape->variables) {
    UNROLLED_FOR(uint32_t child = 0; child < 2; child++) {
      const Plane a = *literal_plane(tile, 2 * variable, child);
      const Plane b = *literal_plane(tile, 2 * variable + 1, child);
      alive[child] &= ~(a & b);
      const Plane set = a | b | dead[child];
      growth += (set & 0xffff) + (set >> 16);
    }
  }
  return growth;
}

// Leaves the dissolved children in STATE_DEAD. A raw membrane is always taken to the fixpoint.
RULE void sweep_children(const Tile *tile, const Slicing *slicing, const Shape *shape) {
  const uint32_t most = plane_any(*state_plane(tile, STATE_RAW)) ? UINT32_MAX : slicing->sweeps;
  Plane before = plane_all(0);
  bool changed = true;
  ROLLED_FOR(uint32_t sweep = 0; changed && sweep < most; sweep++) {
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
