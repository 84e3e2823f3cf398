// Lets each membrane of a tile pick the variable to divide on, a warp to a variable.
//
// A literal weighs the sum, over its open nogoods, of a weight for their open width (Ahmed,
// Kullmann and Snevily, 2014). The variable with the greatest product of its two weights wins.
#ifndef KERNELS_SLICING_PICK_H
#define KERNELS_SLICING_PICK_H

#include "kernels/slicing/tile.h"

// A binary number for each membrane, a plane to a bit. The top bit sticks, so an overflow can
// neither give zero nor depend on the order of adding.
enum { SUM_BITS = 16 };
typedef struct Sum {
  Plane bits[SUM_BITS];
} Sum;

enum { KEY_VARIABLE_MASK = (1 << SLICING_VARIABLE_BITS) - 1 };

// No weight is zero: a variable in an open nogood always beats one in none.
RULE uint32_t short_weight_bit(uint32_t open_width) {
  return open_width > 6 ? 0 : 13 - 2 * max_u32(open_width, 2);
}

RULE uint32_t long_weight(uint32_t open_width) {
  const uint32_t weights[1 << WIDTH_BITS] = {0, 512, 512, 128, 48, 16, 8, 6,
                                             4, 3,   2,   2,   1,  1,  1, 1};
  return weights[open_width];
}

RULE Sum zero_sum(void) {
  Sum sum;
  UNROLLED_FOR(uint32_t bit = 0; bit < SUM_BITS; bit++)
    sum.bits[bit] = plane_all(0);
  return sum;
}

RULE void add_sum(Sum *sum, const Sum *addend) {
  Plane carry = plane_all(0);
  UNROLLED_FOR(uint32_t bit = 0; bit + 1 < SUM_BITS; bit++) {
    const Plane old = sum->bits[bit];
    sum->bits[bit] = old ^ addend->bits[bit] ^ carry;
    carry = majority(old, addend->bits[bit], carry);
  }
  sum->bits[SUM_BITS - 1] |= carry;
}

// Where the binary number in `bits` equals `value`.
RULE Plane equals(const Plane *bits, uint32_t bit_count, uint32_t value) {
  Plane equal = plane_all(UINT32_MAX);
  UNROLLED_FOR(uint32_t bit = 0; bit < bit_count; bit++)
    equal &= value >> bit & 1 ? bits[bit] : ~bits[bit];
  return equal;
}

// Adds up `count` planes with full adders, and returns the low bit. The carries replace them.
RULE Plane add_planes(Plane *planes, uint32_t count) {
  Plane low = count ? planes[0] : plane_all(0);
  UNROLLED_FOR(uint32_t i = 1; i < count; i += 2) {
    const Plane a = planes[i], b = i + 1 < count ? planes[i + 1] : plane_all(0);
    planes[i / 2] = majority(low, a, b);
    low ^= a ^ b;
  }
  return low;
}

// The weight of one occurrence in a short nogood: a single bit in each membrane.
RULE Sum short_weight(const Tile *tile, const WidthClass *nogoods, uint32_t width,
                      uint32_t occurrence) {
  const Record others = load_record(nogoods->others, occurrence, width - 1);
  Plane closed = plane_all(0), is_true[LONG_CLASS], trues[3];
  UNROLLED_FOR(uint32_t i = 0; i + 1 < width; i++) {
    is_true[i] = *quad_plane(tile, others.quads, i, false, 0);
    closed |= *quad_plane(tile, others.quads, i, false, 1);
  }
  UNROLLED_FOR(uint32_t bit = 0; bit < 3; bit++)
    trues[bit] = add_planes(is_true, (width - 1) >> bit);
  Sum weight = zero_sum();
  UNROLLED_FOR(uint32_t count = 0; count < width; count++)
    weight.bits[short_weight_bit(width - count)] |= equals(trues, 3, count);
  UNROLLED_FOR(uint32_t bit = 0; bit < SUM_BITS; bit++)
    weight.bits[bit] &= ~closed;
  return weight;
}

// A bit for each of the 32 occurrences from `start` on whose nogood is marked.
RULE uint32_t marked_occurrences(const Tile *tile, const WidthClass *nogoods, uint32_t start,
                                 uint32_t end) {
  const uint32_t *marks = tile->marks + nogoods->first / 32;
  uint32_t marked = 0;
  for (uint32_t bit = 0; bit < min_u32(32, end - start); bit += WARP_SIZE) {
    const uint32_t at = start + bit + warp_rank();
    marked |= warp_ballot(at < end && has_bit(marks, nogoods->occurrences[at])) << bit;
  }
  return marked;
}

// Takes an occurrence out of `marked`, or the blank one if there is none.
RULE uint32_t take_occurrence(uint32_t *marked, uint32_t start) {
  if (!*marked)
    return 0;
  const uint32_t bit = highest_one(*marked);
  *marked ^= 1U << bit;
  return start + bit;
}

// Short weights lie two bits apart, so three of them add up with no carry between neighbours, and
// only their total has to ripple through the sum.
RULE void add_three(Sum *sum, const Sum three[3]) {
  Sum total = zero_sum(), lowest = zero_sum();
  UNROLLED_FOR(uint32_t bit = 0; bit + 1 < SUM_BITS; bit++) {
    const Plane a = three[0].bits[bit], b = three[1].bits[bit], c = three[2].bits[bit];
    Sum *const part = bit == 0 ? &lowest : &total; // bit 0 is the exception: its neighbour is used
    part->bits[bit] |= a ^ b ^ c;
    part->bits[bit + 1] |= majority(a, b, c);
  }
  add_sum(&total, &lowest);
  add_sum(sum, &total);
}

RULE void weigh_short(const Tile *tile, const WidthClass *nogoods, uint32_t width, uint32_t literal,
                      Sum *sum) {
  if (!nogoods->count)
    return;
  const uint32_t end = nogoods->occurrence_starts[literal + 1];
  ROLLED_FOR(uint32_t start = nogoods->occurrence_starts[literal]; start < end; start += 32) {
    ROLLED_FOR(uint32_t marked = marked_occurrences(tile, nogoods, start, end); marked;) {
      Sum three[3];
      UNROLLED_FOR(uint32_t i = 0; i < 3; i++)
        three[i] = short_weight(tile, nogoods, width, take_occurrence(&marked, start));
      add_three(sum, three);
    }
  }
}

RULE void weigh_long(const Tile *tile, const WidthClass *nogoods, uint32_t literal, Sum *sum) {
  if (!nogoods->count)
    return;
  const uint32_t end = nogoods->occurrence_starts[literal + 1];
  ROLLED_FOR(uint32_t start = nogoods->occurrence_starts[literal]; start < end; start += 32) {
    ROLLED_FOR(uint32_t marked = marked_occurrences(tile, nogoods, start, end); marked;) {
      const uint32_t index = nogoods->occurrences[take_occurrence(&marked, start)];
      const OpenWidth width = tile->widths[(size_t)index * tile->columns];
      Sum weight = zero_sum();
      UNROLLED_FOR(uint32_t bit = 0; bit < SUM_BITS; bit++) {
        Plane by_top_bit[2] = {plane_all(0), plane_all(0)}; // each a function of three planes
        UNROLLED_FOR(uint32_t value = 0; value < 1 << WIDTH_BITS; value++)
          if (long_weight(value) >> bit & 1)
            by_top_bit[value / 8] |= equals(width.bits, 3, value % 8);
        weight.bits[bit] = (by_top_bit[0] & ~width.bits[3]) | (by_top_bit[1] & width.bits[3]);
      }
      add_sum(sum, &weight);
    }
  }
}

RULE Sum weigh_literal(const Tile *tile, const Slicing *slicing, uint32_t literal) {
  Sum sum = zero_sum();
#define WEIGH(width) weigh_short(tile, &slicing->classes[width], width, literal, &sum);
  SHORT_WIDTHS(WEIGH)
#undef WEIGH
  weigh_long(tile, &slicing->classes[LONG_CLASS], literal, &sum);
  return sum;
}

// Enters the variable in the contest of each membrane in which it is free. A key is the top of the
// product as a float, then the variable; with no weight at all, it is the variable alone.
RULE void weigh_variable(const Tile *tile, const Slicing *slicing, uint32_t variable) {
  const Plane free =
      ~(*literal_plane(tile, 2 * variable, 0) | *literal_plane(tile, 2 * variable, 1));
  if (!plane_any(free))
    return;
  Plane rows[2 * SUM_BITS] = {0};
  ROLLED_FOR(uint32_t sign = 0; sign < 2; sign++) {
    const Sum sum = weigh_literal(tile, slicing, 2 * variable + sign);
    UNROLLED_FOR(uint32_t bit = 0; bit < SUM_BITS; bit++) {
      rows[bit] = rows[SUM_BITS + bit];
      rows[SUM_BITS + bit] = sum.bits[bit] & free;
    }
  }
  transpose(rows);
  UNROLLED_FOR(uint32_t i = 0; i < 32; i++) {
    const Plane first = rows[i] & 0xffff, second = rows[i] >> SUM_BITS;
    const Plane merit = (first * second >> 2) + (first + second) * slicing->one_sided;
    plane_max(state_plane(tile, STATE_KEYS + i),
              (plane_as_floats(merit) & ~(uint32_t)KEY_VARIABLE_MASK) | variable);
  }
}

RULE void pick_variables(const Tile *tile, const Slicing *slicing, const Shape *shape) {
  for (uint32_t variable = block_warp(); variable < shape->variables;) {
    weigh_variable(tile, slicing, variable);
    if (warp_rank() == 0)
      variable = block_warps() + team_add(&tile->counters[0], 1);
    variable = warp_from(variable, 0);
  }
  block_sync();
}

// The decision of a membrane's first child: the variable's rarer literal in nogoods, which is the
// likelier to leave a model. NEVER if it is raw, or if no free variable is in an open nogood.
RULE uint32_t picked_literal(const Tile *tile, uint32_t membrane) {
  const uint32_t key = ((const uint32_t *)(state_plane(tile, STATE_KEYS) - tile->column))[membrane];
  const bool picked = key > KEY_VARIABLE_MASK && !in_state(tile, STATE_RAW, membrane);
  return picked ? 2 * (key & KEY_VARIABLE_MASK) + 1 : (uint32_t)NEVER;
}

#endif
