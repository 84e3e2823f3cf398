// Marks the hot clauses that may be open in some membrane of the tile, and lists them and the
// cold ones. Weighing leaves the cold ones out, and so do most sweeps.
#ifndef KERNELS_SLICING_MARK_H
#define KERNELS_SLICING_MARK_H

#include "kernels/slicing/relevance.h"
#include "kernels/slicing/weigh.h"

DEVICE_FN Plane open_short(const Tile *tile, const WidthClass *clauses, uint32_t width,
                           uint32_t index) {
  const Record record = load_record(clauses->quads, index, width);
  Plane closed = plane_all(0);
  UNROLLED_FOR(uint32_t i = 0; i < width; i++)
    closed |= *quad_plane(tile, record.quads, i, false, 1);
  return ~closed;
}

// Also notes its weight, so that the open width need not be counted again for each literal.
DEVICE_FN Plane open_long(const Tile *tile, const WidthClass *clauses, uint32_t index,
                          uint32_t leniency) {
  const QuadRange range = quads_of(clauses, LONG_CLASS, index);
  const Plane zero = plane_all(0);
  Plane closed = zero, ones = zero, twos = zero, fours = zero, eights = zero, beyond = zero;
  for (uint32_t q = range.start; q < range.end; q++) {
    const Quad quad = clauses->quads[q];
    Plane carries[2];
    UNROLLED_FOR(uint32_t half = 0; half < 2; half++) {
      const uint32_t a = 2 * half, b = a + 1;
      const Plane a_free = ~*quad_plane(tile, &quad, a, false, 0),
                  b_free = ~*quad_plane(tile, &quad, b, false, 0);
      closed |= *quad_plane(tile, &quad, a, false, 1) | *quad_plane(tile, &quad, b, false, 1);
      carries[half] = majority(ones, a_free, b_free);
      ones ^= a_free ^ b_free;
    }
    const Plane carry = majority(twos, carries[0], carries[1]);
    twos ^= carries[0] ^ carries[1];
    beyond |= eights & fours & carry;
    eights |= fours & carry;
    fours ^= carry;
  }
  if (plane_any(~closed)) {
    const Plane width[WIDTH_BITS] = {ones | beyond, twos | beyond, fours | beyond, eights};
    UNROLLED_FOR(uint32_t known = 1; known <= MAX_LENIENCY; known++) // so that its table folds away
      if (leniency == known)
        tile->codes[((size_t)index + 1) * tile->columns] = encode_width(width, ~closed, known);
  }
  return ~closed;
}

DEVICE_FN Quad *list_of(const Tile *tile, const WidthClass *clauses) {
  return tile->lists + (size_t)MAX_SHORT_QUADS * clauses->first;
}

DEVICE_FN void list_clause(const Tile *tile, const WidthClass *clauses, uint32_t width,
                           uint32_t index, uint32_t place) {
  const QuadRange range = quads_of(clauses, width, index);
  if (width == LONG_CLASS) {
    const Quad both_ends = {{range.start, range.end}};
    list_of(tile, clauses)[place] = both_ends;
    return;
  }
  store_record(list_of(tile, clauses), place, width, load_record(clauses->quads, index, width));
}

// Lists those of the 32 clauses from `first` on that `chosen` has a bit for.
DEVICE_FN void list_group(const Tile *tile, const WidthClass *clauses, uint32_t width,
                          uint32_t first, uint32_t chosen, bool cold) {
  if (!chosen)
    return;
  uint32_t place = 0;
  if (lane_id() == 0)
    place = team_add(&tile->totals[width].listed[cold], count_ones(chosen));
  place = warp_from(cold ? clauses->count - place - count_ones(chosen) : place, 0);
  WARP_EACH_BIT(bit, chosen) {
    list_clause(tile, clauses, width, first + bit, place + count_ones(chosen & ((1U << bit) - 1)));
  }
}

// Hot clauses are nearly all open somewhere, and so many of each 32 show every membrane open.
enum { HOT_TESTS = 3 };

// Returns the membranes in which this warp found an open hot clause.
DEVICE_FN Plane mark_class(const Tile *tile, const Slicing *slicing, uint32_t width,
                           bool neglecting) {
  const WidthClass *clauses = &slicing->classes[width];
  Plane open_somewhere = plane_all(0);
  if (!clauses->count)
    return open_somewhere;
  const uint32_t limit =
      neglecting && clauses->crowded ? cold_from(tile, width) : (uint32_t)CLOSED_EVERYWHERE;
  const uint32_t tests = limit < CLOSED_EVERYWHERE && width != LONG_CLASS ? HOT_TESTS : 32;
  BLOCK_EACH_BY_WARP(group, divide_up(clauses->count, 32)) {
    uint32_t marks = 0, cold = 0;
    for (uint32_t bit = 0; bit < 32; bit += WARP_SIZE) {
      const uint32_t rarity = clause_rarity(tile, clauses, width, 32 * group + bit + lane_id());
      marks |= warp_ballot(rarity < limit) << bit;
      cold |= warp_ballot(rarity >= limit && rarity < CLOSED_EVERYWHERE) << bit;
    }
    for (uint32_t left = marks, tested = 0; left && tested < tests; left &= left - 1, tested++) {
      const uint32_t bit = lowest_one(left), index = 32 * group + bit;
      const Plane open = width == LONG_CLASS ? open_long(tile, clauses, index, slicing->leniency)
                                             : open_short(tile, clauses, width, index);
      open_somewhere |= open;
      marks ^= (uint32_t)!plane_any(open) << bit;
    }
    if (lane_id() == 0)
      tile->marks[clauses->first / 32 + group] = marks;
    ROLLED_FOR(uint32_t part = 0; part < 2; part++)
      list_group(tile, clauses, width, 32 * group, part ? cold : marks, part);
  }
  return open_somewhere;
}

// No clause is cold in a tile with a raw membrane, which must reach the fixpoint, or with one that
// may be satisfied, which only all the clauses can tell.
DEVICE_FN void mark_open(const Tile *tile, const Slicing *slicing, const Shape *shape) {
  const Plane zero = plane_all(0);
  const Code blank = {{zero, zero, zero, zero}};
  if (block_warp() == 0)
    tile->codes[0] = blank;
  rate_literals(tile, shape);
  bool neglecting = !plane_any(*state_plane(tile, STATE_RAW)) && total_classes(tile, slicing);
  for (;; neglecting = false) {
    Plane open = mark_class(tile, slicing, LONG_CLASS, neglecting);
#define MARK(width) open |= mark_class(tile, slicing, width, neglecting);
    SHORT_WIDTHS(MARK)
#undef MARK
    plane_or(state_plane(tile, STATE_OPEN), open);
    block_sync();
    if (!neglecting ||
        !plane_any(~(*state_plane(tile, STATE_OPEN) | *state_plane(tile, STATE_ABSENT))))
      return;
    BLOCK_EACH(i, 2 * CLASSES) {
      tile->totals[i / 2].listed[i % 2] = 0;
    }
    block_sync();
  }
}

#endif
