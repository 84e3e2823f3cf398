// Weighs a literal in all the membranes of a tile, a warp to a literal: the sum, over its open
// clauses, of a weight for their open width (Ahmed, Kullmann and Snevily, 2014).
//
// A literal in an open clause never weighs zero, so it always beats one in none.
#ifndef KERNELS_SLICING_WEIGH_H
#define KERNELS_SLICING_WEIGH_H

#include "kernels/slicing/sum.h"
#include "kernels/slicing/tile.h"

// A short clause weighs a single bit. Those that are open wider than `widest` weigh 1 between them.
DEVICE_FN uint32_t short_weight_bit(uint32_t open_width) { return 13 - 2 * max_u32(open_width, 2); }

// A long clause's code is its weight up to 7. With the top bit, the low two name a heavier one.
enum { HEAVY = 1 << (CODE_BITS - 1), HEAVY_WEIGHTS = 4 };

DEVICE_FN uint32_t heavy_weight(uint32_t index) {
  const uint32_t weights[HEAVY_WEIGHTS] = {16, 48, 128, 512};
  return weights[index];
}

// With more leniency, a long clause weighs as a shorter one would. The usual is 2.
enum { WIDTH_BITS = 4, MAX_LENIENCY = 4 };
DEVICE_FN uint32_t code_for(uint32_t open_width, uint32_t leniency) {
  const uint32_t codes[(1 << WIDTH_BITS) + MAX_LENIENCY] = {
      HEAVY + 3, HEAVY + 3, HEAVY + 3, HEAVY + 3, HEAVY + 3, HEAVY + 2, HEAVY + 1, HEAVY, 7, 6,
      4,         3,         2,         2,         1,         1,         1,         1,     1, 1};
  return open_width ? codes[open_width + MAX_LENIENCY - leniency] : 0;
}

DEVICE_FN Code encode_width(const Plane width[WIDTH_BITS], Plane open, uint32_t leniency) {
  Code code;
  UNROLLED_FOR(uint32_t bit = 0; bit < CODE_BITS; bit++) {
    Plane by_top_bit[2] = {plane_all(0), plane_all(0)}; // each a function of three planes
    UNROLLED_FOR(uint32_t value = 0; value < 1 << WIDTH_BITS; value++)
      if (code_for(value, leniency) >> bit & 1)
        by_top_bit[value / 8] |= equals(width, 3, value % 8);
    code.bits[bit] = ((by_top_bit[0] & ~width[3]) | (by_top_bit[1] & width[3])) & open;
  }
  return code;
}

DEVICE_FN Sum long_weight(const Tile *tile, Record entry) {
  const Code code = tile->codes[entry.quads[0].pairs[0] * (size_t)tile->columns];
  const Plane heavy = code.bits[CODE_BITS - 1];
  Sum weight = zero_sum();
  UNROLLED_FOR(uint32_t bit = 0; bit < SUM_BITS; bit++) {
    if (bit + 1 < CODE_BITS)
      weight.bits[bit] = code.bits[bit] & ~heavy;
    UNROLLED_FOR(uint32_t index = 0; index < HEAVY_WEIGHTS; index++)
      if (heavy_weight(index) >> bit & 1)
        weight.bits[bit] |= equals(code.bits, 2, index) & heavy;
  }
  return weight;
}

// Also adds the membranes in which the clause is open to `open`.
DEVICE_FN Sum short_weight(const Tile *tile, Record others, uint32_t width, uint32_t widest,
                           Plane *open) {
  Plane closed = plane_all(0), is_true[LONG_CLASS], trues[3];
  UNROLLED_FOR(uint32_t i = 0; i + 1 < width; i++) {
    is_true[i] = *quad_plane(tile, others.quads, i, false, 0);
    closed |= *quad_plane(tile, others.quads, i, false, 1);
  }
  UNROLLED_FOR(uint32_t bit = 0; bit < 3; bit++)
    trues[bit] = add_planes(is_true, (width - 1) >> bit);
  Sum weight = zero_sum();
  UNROLLED_FOR(uint32_t open_width = 1; open_width <= min_u32(width, widest); open_width++)
    weight.bits[short_weight_bit(open_width)] |= equals(trues, 3, width - open_width);
  UNROLLED_FOR(uint32_t bit = 0; bit < SUM_BITS; bit++)
    weight.bits[bit] &= ~closed;
  *open |= ~closed;
  return weight;
}

DEVICE_FN uint32_t entry_literals(uint32_t width) { return width == LONG_CLASS ? 1 : width - 1; }

DEVICE_FN uint32_t ring_place(uint32_t place) { return min_u32(place, place - RING_RECORDS); }

// Of the 32 occurrences from `start` on, queues the entries of the marked ones from `place` on.
// Returns their number.
DEVICE_FN uint32_t fill_ring(const Tile *tile, const WidthClass *clauses, uint32_t width,
                             uint32_t start, uint32_t end, uint32_t place) {
  const uint32_t *marks = tile->marks + clauses->first / 32, literals = entry_literals(width);
  uint32_t count = 0;
  for (uint32_t i = 0; i < min_u32(32, WARP_SIZE == 1 ? end - start : 32); i += WARP_SIZE) {
    const uint32_t own = start + i + lane_id(), at = own < end ? own : 0;
    const Record entry = load_record(clauses->others, at, literals);
    const bool marked = has_bit(marks, 1, clauses->occurrences[at]) && own < end;
    const uint32_t ballot = warp_ballot(marked);
    if (marked || WARP_SIZE == 1) // a CPU would mispredict
      store_record(tile->ring, ring_place(place + count + votes_before(ballot)), literals, entry);
    count += count_ones(ballot);
  }
  return count;
}

// Three at a time, so that only their total has to ripple through the whole sum.
DEVICE_FN void weigh_three(const Tile *tile, uint32_t width, uint32_t widest, uint32_t first,
                           Sum *sum) {
  Sum three[3];
  Plane open = plane_all(0);
  UNROLLED_FOR(uint32_t i = 0; i < 3; i++) {
    const Record entry = load_record(tile->ring, first + i, entry_literals(width));
    three[i] = width == LONG_CLASS ? long_weight(tile, entry)
                                   : short_weight(tile, entry, width, widest, &open);
  }
  Sum total = three[0];
  if (width == LONG_CLASS) {
    add_sum(&total, &three[1]);
    add_sum(&total, &three[2]);
  } else {
    total = add_three_bits(three);
    if (width > widest)
      sum->bits[0] |= open;
  }
  add_sum(sum, &total);
}

DEVICE_FN void weigh_class(const Tile *tile, const WidthClass *clauses, uint32_t width,
                           uint32_t widest, uint32_t literal, Sum *sum) {
  if (!clauses->count)
    return;
  const uint32_t end = clauses->occurrence_starts[literal + 1];
  const Record blank = {{{{0}}}};
  uint32_t head = 0, count = 0;
  ROLLED_FOR(uint32_t start = clauses->occurrence_starts[literal]; start < end; start += 32) {
    warp_sync();
    count += fill_ring(tile, clauses, width, start, end, head + count);
    if (start + 32 >= end) {
      WARP_EACH(i, 2) {
        store_record(tile->ring, ring_place(head + count + i), entry_literals(width), blank);
      }
      count += 2;
    }
    INVARIANT(count <= RING_RECORDS);
    warp_sync();
    ROLLED_FOR(; count >= 3; count -= 3, head = ring_place(head + 3))
      weigh_three(tile, width, widest, head, sum);
  }
}

// Great open widths matter at the top of the tree, where shallow.h picks if it is on.
DEVICE_FN Sum weigh_literal(const Tile *tile, const Slicing *slicing, uint32_t literal) {
  Sum sum = zero_sum();
#define WEIGH(width)                                                            \
  if ((width) > 4 && (width) < LONG_CLASS && slicing->shallow.recursion.rounds) \
    weigh_class(tile, &slicing->classes[width], width, 4, literal, &sum);       \
  else                                                                          \
    weigh_class(tile, &slicing->classes[width], width, 5, literal, &sum);
  SHORT_WIDTHS(WEIGH)
  WEIGH(LONG_CLASS)
#undef WEIGH
  return sum;
}

#endif
