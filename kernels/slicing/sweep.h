// Unit propagation in both children of every membrane of a tile, a warp to a clause.
//
// Warps read planes while others add to them. That race is intended: bits are only ever added, and
// each is a true consequence. A missed one is found by a later sweep or by the child's own step.
#ifndef KERNELS_SLICING_SWEEP_H
#define KERNELS_SLICING_SWEEP_H

#include "kernels/slicing/mark.h"

// Sorted clauses come in runs that begin with the same literals. Those stay in registers.
enum { MAX_HEADS = 2 };
typedef struct Heads {
  Quad quad;                                           // begins with them
  Plane is_true[2][MAX_HEADS], is_false[2][MAX_HEADS]; // by child
} Heads;

DEVICE_FN uint32_t head_count(uint32_t width) { return width < 6 ? 1 : 2; }

DEVICE_FN Heads load_heads(const Tile *tile, Quad quad, uint32_t width) {
  Heads heads;
  heads.quad = quad;
  UNROLLED_FOR(uint32_t i = 0; i < 2 * head_count(width); i++) {
    heads.is_true[i % 2][i / 2] = *quad_plane(tile, &quad, i / 2, false, i % 2);
    heads.is_false[i % 2][i / 2] = plane_all(0);
  }
  return heads;
}

DEVICE_FN void store_heads(const Tile *tile, const Heads *heads, uint32_t width) {
  UNROLLED_FOR(uint32_t i = 0; i < 2 * head_count(width); i++)
    plane_or(quad_plane(tile, &heads->quad, i / 2, true, i % 2), heads->is_false[i % 2][i / 2]);
}

DEVICE_FN bool begins_with(const Record *clause, const Heads *heads, uint32_t width) {
  const uint32_t difference = clause->quads[0].pairs[0] ^ heads->quad.pairs[0];
  return !(head_count(width) == 1 ? difference << 16 : difference);
}

// Each literal becomes false where all the others are true. Where the clause is falsified, that
// makes a clash, and a dissolved child may fill up with nonsense.
DEVICE_FN void sweep_short(const Tile *tile, const Record *clause, uint32_t width, Heads *heads) {
  Plane is_true[2][LONG_CLASS];
  UNROLLED_FOR(uint32_t i = 0; i < 2 * width; i++)
    is_true[i % 2][i / 2] = i / 2 < head_count(width)
                                ? heads->is_true[i % 2][i / 2]
                                : *quad_plane(tile, clause->quads, i / 2, false, i % 2);
  UNROLLED_FOR(uint32_t child = 0; child < 2; child++) {
    Plane after[LONG_CLASS], before = plane_all(UINT32_MAX);
    after[width - 1] = before;
    UNROLLED_FOR(uint32_t i = width - 1; i > 0; i--)
      after[i - 1] = after[i] & is_true[child][i];
    UNROLLED_FOR(uint32_t i = 0; i < width; i++) {
      if (i < head_count(width))
        heads->is_false[child][i] |= before & after[i];
      else
        plane_or(quad_plane(tile, clause->quads, i, true, child), before & after[i]);
      before &= is_true[child][i];
    }
  }
}

DEVICE_FN void sweep_shorts(const Tile *tile, const Quad *list, uint32_t count, uint32_t width) {
  Heads heads = load_heads(tile, list[0], width);
  ROLLED_FOR(uint32_t first = 0; first < count; first += SWEPT_TOGETHER) {
    Record clauses[SWEPT_TOGETHER];
    UNROLLED_FOR(uint32_t i = 0; i < SWEPT_TOGETHER; i++)
      clauses[i] = load_record(list + (size_t)first * quads_for(width), i, width);
    UNROLLED_FOR(uint32_t i = 0; i < SWEPT_TOGETHER; i++) {
      if (first + i >= count)
        break;
      if (!begins_with(&clauses[i], &heads, width)) {
        store_heads(tile, &heads, width);
        heads = load_heads(tile, clauses[i].quads[0], width);
      }
      sweep_short(tile, &clauses[i], width, &heads);
    }
  }
  store_heads(tile, &heads, width);
}

// Where the four literals of a quad are true, in each child.
typedef struct QuadView {
  Quad quad;
  Plane is_true[8];
} QuadView;

DEVICE_FN QuadView view_quad(const Tile *tile, Quad quad) {
  QuadView view;
  view.quad = quad;
  UNROLLED_FOR(uint32_t i = 0; i < 8; i++)
    view.is_true[i] = *quad_plane(tile, &quad, i / 2, false, i % 2);
  return view;
}

DEVICE_FN void narrow_down(const QuadView *view, Plane all[2], Plane most[2]) {
  UNROLLED_FOR(uint32_t i = 0; i < 8; i++) {
    most[i % 2] = (most[i % 2] & view->is_true[i]) | all[i % 2];
    all[i % 2] &= view->is_true[i];
  }
}

DEVICE_FN void falsify_missing(const Tile *tile, const QuadView *view, const Plane most[2]) {
  UNROLLED_FOR(uint32_t i = 0; i < 8; i++)
    plane_or(quad_plane(tile, &view->quad, i / 2, true, i % 2), most[i % 2] & ~view->is_true[i]);
}

// One pass finds where all literals are true, and where all but one; a second finds that one.
// Registers hold the first quads from one pass to the other, and any more are read twice.
DEVICE_FN void sweep_long(const Tile *tile, const Quad *quads, uint32_t count, Plane alive[2]) {
  enum { HELD = 4, FEWEST = LONG_CLASS / 4 };
  Plane all[2] = {alive[0], alive[1]}, most[2] = {alive[0], alive[1]};
  ROLLED_FOR(uint32_t q = HELD; q < count; q++) {
    const QuadView view = view_quad(tile, quads[q]);
    narrow_down(&view, all, most);
  }
  QuadView held[HELD];
  UNROLLED_FOR(uint32_t q = 0; q < HELD; q++) {
    if (q < FEWEST || q < count) {
      held[q] = view_quad(tile, quads[q]);
      narrow_down(&held[q], all, most);
    }
  }
  alive[0] &= ~all[0];
  alive[1] &= ~all[1];
  if (!plane_any((most[0] & alive[0]) | (most[1] & alive[1])))
    return;
  UNROLLED_FOR(uint32_t q = 0; q < HELD; q++)
    if (q < FEWEST || q < count)
      falsify_missing(tile, &held[q], most);
  ROLLED_FOR(uint32_t q = HELD; q < count; q++) {
    const QuadView view = view_quad(tile, quads[q]);
    falsify_missing(tile, &view, most);
  }
}

// The list lies in global memory, so a range is fetched a turn ahead.
DEVICE_FN void sweep_longs(const Tile *tile, const Quad *quads, const Quad *list, uint32_t count,
                           Plane alive[2]) {
  Quad next = list[0];
  ROLLED_FOR(uint32_t i = 1; i <= count; i++) {
    const Quad range = next;
    next = list[i];
    sweep_long(tile, quads + range.pairs[0], range.pairs[1] - range.pairs[0], alive);
  }
}

// Each warp takes a stretch of the list.
DEVICE_FN void sweep_list(const Tile *tile, const WidthClass *clauses, uint32_t width, bool cold,
                          Plane alive[2]) {
  const uint32_t listed = tile->totals[width].listed[cold];
  INVARIANT(listed + tile->totals[width].listed[!cold] <= clauses->count);
  const uint32_t each = (listed + block_warps() - 1) / block_warps(), before = block_warp() * each;
  if (before >= listed)
    return;
  const uint32_t count = min_u32(each, listed - before);
  const size_t first = before + (cold ? clauses->count - listed : 0);
  if (width == LONG_CLASS)
    sweep_longs(tile, clauses->quads, list_of(tile, clauses) + first, count, alive);
  else
    sweep_shorts(tile, list_of(tile, clauses) + first * quads_for(width), count, width);
}

DEVICE_FN void sweep_class(const Tile *tile, const WidthClass *clauses, uint32_t width,
                           bool cold_too, Plane alive[2]) {
  if (!clauses->count)
    return;
  ROLLED_FOR(uint32_t cold = 0; cold <= cold_too; cold++)
    sweep_list(tile, clauses, width, cold, alive);
}

// Dissolves the children that hold a literal and its negation. Returns a number that grows with
// every bit that a live child adds to this warp's part of the planes.
DEVICE_FN Plane find_clashes(const Tile *tile, const Shape *shape, Plane alive[2]) {
  Plane growth = plane_all(0);
  const Plane dead[2] = {*state_plane(tile, STATE_DEAD), *state_plane(tile, STATE_DEAD + 1)};
  BLOCK_EACH_BY_WARP(variable, shape->variables) {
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

// The sweep that takes in the cold clauses. It always comes, since the first counts as a change.
enum { COLD_SWEEP = 1 };

// Leaves the dissolved children in STATE_DEAD. A raw membrane is always taken to the fixpoint.
DEVICE_FN void sweep_children(const Tile *tile, const Slicing *slicing, const Shape *shape) {
  const uint32_t most = plane_any(*state_plane(tile, STATE_RAW)) ? UINT32_MAX : slicing->sweeps;
  Plane before = plane_all(0);
  bool changed = true;
  ROLLED_FOR(uint32_t sweep = 0; changed && sweep < most; sweep++) {
    Plane alive[2] = {~*state_plane(tile, STATE_DEAD), ~*state_plane(tile, STATE_DEAD + 1)};
#define SWEEP(width) sweep_class(tile, &slicing->classes[width], width, sweep == COLD_SWEEP, alive);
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
