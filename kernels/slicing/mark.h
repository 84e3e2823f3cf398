// Marks the nogoods that are open in some membrane of the tile. Neighbours in the tree share most
// of their values, so the later passes can leave out a good part of the formula.
#ifndef KERNELS_SLICING_MARK_H
#define KERNELS_SLICING_MARK_H

#include "kernels/slicing/tile.h"

// A nogood's quads; `width` names its class.
typedef struct QuadRange {
  uint32_t start, end;
} QuadRange;

RULE QuadRange quads_of(const WidthClass *nogoods, uint32_t width, uint32_t index) {
  QuadRange range = {index * quads_for(width), (index + 1) * quads_for(width)};
  if (width == LONG_CLASS) {
    range.start = nogoods->nogood_starts[index];
    range.end = nogoods->nogood_starts[index + 1];
  }
  return range;
}

// The cheap test, a thread to a nogood: no literal is false throughout the tile.
RULE bool may_be_open(const Tile *tile, const WidthClass *nogoods, uint32_t width, uint32_t index) {
  if (index >= nogoods->count)
    return false;
  const QuadRange range = quads_of(nogoods, width, index);
  bool open = true;
  for (uint32_t q = range.start; q < range.end; q++) {
    const Quad quad = nogoods->nogoods[q];
    UNROLLED_FOR(uint32_t i = 0; i < min_u32(4, width); i++)
      open &= has_bit(tile->ever_open, (quad.pairs[i / 2] >> 16 * (i % 2) & 0xffff) / 2);
  }
  return open;
}

RULE Plane open_short(const Tile *tile, const WidthClass *nogoods, uint32_t width, uint32_t index) {
  const Record record = load_record(nogoods->nogoods, index, width);
  Plane closed = plane_all(0);
  UNROLLED_FOR(uint32_t i = 0; i < width; i++)
    closed |= *quad_plane(tile, record.quads, i, false, 1);
  return ~closed;
}

// Also notes the open width, so that weighing need not count it again for each literal.
RULE Plane open_long(const Tile *tile, const WidthClass *nogoods, uint32_t index) {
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
    const OpenWidth width = {{(ones | beyond) & ~closed, (twos | beyond) & ~closed,
                              (fours | beyond) & ~closed, eights & ~closed}};
    tile->widths[(size_t)index * tile->columns] = width;
  }
  return ~closed;
}

RULE Quad *marked_list(const Tile *tile, const WidthClass *nogoods) {
  return tile->marked + (size_t)MOST_SHORT_QUADS * nogoods->first;
}

RULE void list_nogood(const Tile *tile, const WidthClass *nogoods, uint32_t width, uint32_t index,
                      uint32_t place) {
  const QuadRange range = quads_of(nogoods, width, index);
  if (width == LONG_CLASS) {
    const Quad both_ends = {{range.start, range.end}};
    marked_list(tile, nogoods)[place] = both_ends;
    return;
  }
  UNROLLED_FOR(uint32_t q = 0; q < quads_for(width); q++)
    marked_list(tile, nogoods)[place * quads_for(width) + q] = nogoods->nogoods[range.start + q];
}

// Returns the membranes in which this warp found an open nogood.
RULE Plane mark_class(const Tile *tile, const WidthClass *nogoods, uint32_t width) {
  Plane open_somewhere = plane_all(0);
  WARPS_SHARE(group, divide_up(nogoods->count, 32)) {
    uint32_t marks = 0;
    for (uint32_t bit = 0; bit < 32; bit += WARP_SIZE)
      marks |= warp_ballot(may_be_open(tile, nogoods, width, 32 * group + bit + warp_rank()))
               << bit;
    for (uint32_t left = marks; left; left &= left - 1) {
      const uint32_t bit = lowest_one(left), index = 32 * group + bit;
      const Plane open = width == LONG_CLASS ? open_long(tile, nogoods, index)
                                             : open_short(tile, nogoods, width, index);
      open_somewhere |= open;
      marks ^= (uint32_t)!plane_any(open) << bit;
    }
    uint32_t place = 0;
    if (warp_rank() == 0) {
      tile->marks[nogoods->first / 32 + group] = marks;
      place = team_add(&tile->counters[width], count_ones(marks));
    }
    place = warp_from(place, 0);
    WARP_EACH_BIT(bit, marks) {
      list_nogood(tile, nogoods, width, 32 * group + bit,
                  place + count_ones(marks & ((1U << bit) - 1)));
    }
  }
  return open_somewhere;
}

RULE void mark_open(const Tile *tile, const Slicing *slicing) {
  Plane open = mark_class(tile, &slicing->classes[LONG_CLASS], LONG_CLASS);
#define MARK(width) open |= mark_class(tile, &slicing->classes[width], width);
  SHORT_WIDTHS(MARK)
#undef MARK
  plane_or(state_plane(tile, STATE_OPEN), open);
  block_sync();
}

#endif
