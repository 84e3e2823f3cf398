// Marks the hot nogoods that may be open in some membrane of the tile, and lists them and the
// cold ones. Weighing leaves the cold ones out, and so do most sweeps.
#ifndef KERNELS_SLICING_MARK_H
#define KERNELS_SLICING_MARK_H

#include "kernels/slicing/chill.h"
#include "kernels/slicing/weigh.h"

DEVICE_FN Plane open_short(const Tile *tile, const WidthClass *nogoods, uint32_t width,
                           uint32_t index) {
  const Record record = load_record(nogoods->nogoods, index, width);
  Plane closed = plane_all(0);
  UNROLLED_FOR(uint32_t i = 0; i < width; i++)
    closed |= *quad_plane(tile, record.quads, i, false, 1);
  return ~closed;
}

// Also notes its weight, so that the open width need not be counted again for each literal.
DEVICE_FN Plane open_long(const Tile *tile, const WidthClass *nogoods, uint32_t index) {
  const QuadRange range = quads_of(nogoods, LONG_CLASS, index);
  const Plane zero = plane_all(0);
  Plane closed = zero, ones = zero, twos = zero, fours = zero, eights = zero, beyond = zero;
  for (uint32_t q = range.start; q < range.end; q++) {
    const Quad quad = nogoods->nogoods[q];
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
    tile->codes[((size_t)index + 1) * tile->columns] = encode_width(width, ~closed);
  }
  return ~closed;
}

DEVICE_FN Quad *list_of(const Tile *tile, const WidthClass *nogoods) {
  return tile->lists + (size_t)MAX_SHORT_QUADS * nogoods->first;
}

DEVICE_FN void list_nogood(const Tile *tile, const WidthClass *nogoods, uint32_t width,
                           uint32_t index, uint32_t place) {
  const QuadRange range = quads_of(nogoods, width, index);
  if (width == LONG_CLASS) {
    const Quad both_ends = {{range.start, range.end}};
    list_of(tile, nogoods)[place] = both_ends;
    return;
  }
  store_record(list_of(tile, nogoods), place, width, load_record(nogoods->nogoods, index, width));
}

// Lists those of the 32 nogoods from `first` on that `chosen` has a bit for.
DEVICE_FN void list_group(const Tile *tile, const WidthClass *nogoods, uint32_t width,
                          uint32_t first, uint32_t chosen, bool cold) {
  if (!chosen)
    return;
  uint32_t place = 0;
  if (lane_id() == 0)
    place = team_add(&tile->musters[width].listed[cold], count_ones(chosen));
  place = warp_from(cold ? nogoods->count - place - count_ones(chosen) : place, 0);
  WARP_EACH_BIT(bit, chosen) {
    list_nogood(tile, nogoods, width, first + bit, place + count_ones(chosen & ((1U << bit) - 1)));
  }
}

// Returns the membranes in which this warp found an open hot nogood.
DEVICE_FN Plane mark_class(const Tile *tile, const Slicing *slicing, uint32_t width, bool choosy) {
  const WidthClass *nogoods = &slicing->classes[width];
  Plane open_somewhere = plane_all(0);
  if (!nogoods->count)
    return open_somewhere;
  const uint32_t limit = choosy && nogoods->crowded ? cold_from(tile, width) : (uint32_t)FROZEN;
  // Hot nogoods are nearly all open somewhere, and a few of each group show every membrane open.
  const uint32_t tests = limit < FROZEN && width != LONG_CLASS ? 3 : 32;
  WARPS_SHARE(group, divide_up(nogoods->count, 32)) {
    uint32_t marks = 0, cold = 0;
    for (uint32_t bit = 0; bit < 32; bit += WARP_SIZE) {
      const uint32_t chill = nogood_chill(tile, nogoods, width, 32 * group + bit + lane_id());
      marks |= warp_ballot(chill < limit) << bit;
      cold |= warp_ballot(chill >= limit && chill < FROZEN) << bit;
    }
    for (uint32_t left = marks, tested = 0; left && tested < tests; left &= left - 1, tested++) {
      const uint32_t bit = lowest_one(left), index = 32 * group + bit;
      const Plane open = width == LONG_CLASS ? open_long(tile, nogoods, index)
                                             : open_short(tile, nogoods, width, index);
      open_somewhere |= open;
      marks ^= (uint32_t)!plane_any(open) << bit;
    }
    if (lane_id() == 0)
      tile->marks[nogoods->first / 32 + group] = marks;
    ROLLED_FOR(uint32_t part = 0; part < 2; part++)
      list_group(tile, nogoods, width, 32 * group, part ? cold : marks, part);
  }
  return open_somewhere;
}

// No nogood is cold in a tile with a raw membrane, which must reach the fixpoint, or with one that
// may be satisfied, which only all the nogoods can tell.
DEVICE_FN void mark_open(const Tile *tile, const Slicing *slicing, const Shape *shape) {
  const Plane zero = plane_all(0);
  const Code blank = {{zero, zero, zero, zero}};
  if (block_warp() == 0)
    tile->codes[0] = blank;
  chill_literals(tile, shape);
  bool choosy = !plane_any(*state_plane(tile, STATE_RAW)) && muster_nogoods(tile, slicing);
  for (;; choosy = false) {
    Plane open = mark_class(tile, slicing, LONG_CLASS, choosy);
#define MARK(width) open |= mark_class(tile, slicing, width, choosy);
    SHORT_WIDTHS(MARK)
#undef MARK
    plane_or(state_plane(tile, STATE_OPEN), open);
    block_sync();
    if (!choosy || !plane_any(~(*state_plane(tile, STATE_OPEN) | *state_plane(tile, STATE_ABSENT))))
      return;
    BLOCK_EACH(i, 2 * CLASSES) {
      tile->musters[i / 2].listed[i % 2] = 0;
    }
    block_sync();
  }
}

#endif
