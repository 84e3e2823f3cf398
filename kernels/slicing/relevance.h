// Judges how much each clause matters to a tile, without looking at single membranes.
//
// Neighbours in the tree have many values in common. A literal's rarity is the logarithm of how
// seldom it is true among them, or free and so on the way there. A clause's is the sum over its
// literals, and its relevance is 2^-rarity: a cold clause is nearly falsified in few membranes.
#ifndef KERNELS_SLICING_RELEVANCE_H
#define KERNELS_SLICING_RELEVANCE_H

#include <float.h>

#include "kernels/slicing/tile.h"

enum { OCTAVE_BITS = 3 }; // a rarity has this many bits after the point
enum { RARITY_SHIFT = FLT_MANT_DIG - 1 - OCTAVE_BITS };
enum { TRUE_WEIGHT = 4 };             // against being free
enum { CLOSED_EVERYWHERE = 1 << 20 }; // false in all; a clause's other rarities add up to less

// The bits of a float are close enough to its logarithm.
DEVICE_FN uint32_t logarithm(float number) { return float_bits(number) >> RARITY_SHIFT; }

DEVICE_FN float relevance_of(uint32_t rarity) {
  return bits_float((logarithm(1) - min_u32(rarity, logarithm(1))) << RARITY_SHIFT);
}

DEVICE_FN void rate_literals(const Tile *tile, const Shape *shape) {
  const uint32_t present = plane_count(~*state_plane(tile, STATE_ABSENT));
  BLOCK_EACH_BY_WARP(variable, shape->variables) {
    const uint32_t not_true = plane_count(~*literal_plane(tile, 2 * variable, 0));
    const uint32_t not_false = plane_count(~*literal_plane(tile, 2 * variable, 1));
    const uint32_t free = not_true + not_false - present;
    WARP_EACH(sign, 2) {
      const uint32_t frequency = TRUE_WEIGHT * (present - (sign ? not_false : not_true)) + free;
      tile->rarities[2 * variable + sign] =
          frequency ? logarithm((float)(TRUE_WEIGHT * present)) - logarithm((float)frequency)
                    : (uint32_t)CLOSED_EVERYWHERE;
    }
  }
  block_sync();
}

// A clause's quads; `width` names its class.
typedef struct QuadRange {
  uint32_t start, end;
} QuadRange;

DEVICE_FN QuadRange quads_of(const WidthClass *clauses, uint32_t width, uint32_t index) {
  QuadRange range = {index * quads_for(width), (index + 1) * quads_for(width)};
  if (width == LONG_CLASS) {
    range.start = clauses->quad_starts[index];
    range.end = clauses->quad_starts[index + 1];
  }
  return range;
}

// A thread to a clause. From CLOSED_EVERYWHERE on, it is closed in every membrane.
DEVICE_FN uint32_t clause_rarity(const Tile *tile, const WidthClass *clauses, uint32_t width,
                                 uint32_t index) {
  if (index >= clauses->count)
    return CLOSED_EVERYWHERE;
  const QuadRange range = quads_of(clauses, width, index);
  uint32_t rarity = 0;
  for (uint32_t q = range.start; q < range.end; q++) {
    const Quad quad = clauses->quads[q];
    UNROLLED_FOR(uint32_t i = 0; i < min_u32(4, width); i++)
      rarity += *(const uint32_t *)entry_at(tile->rarities, quad.pairs[i / 2], i % 2,
                                            sizeof(uint32_t) / 2);
  }
  return rarity;
}

DEVICE_FN bool total_class(const Tile *tile, const WidthClass *clauses, uint32_t width) {
  if (!clauses->crowded)
    return false;
  uint32_t count = 0;
  float relevance = 0;
  BLOCK_EACH(index, clauses->count) {
    const uint32_t rarity = clause_rarity(tile, clauses, width, index);
    count += rarity < CLOSED_EVERYWHERE;
    relevance += relevance_of(rarity);
  }
  count = warp_sum(count);
  relevance = warp_sum_float(relevance);
  if (lane_id() == 0) {
    team_add(&tile->totals[width].count, count);
    team_add_float(&tile->totals[width].relevance, relevance);
  }
  return true;
}

// Says whether any class is crowded.
DEVICE_FN bool total_classes(const Tile *tile, const Slicing *slicing) {
  bool any = false;
#define TOTAL(width) any |= total_class(tile, &slicing->classes[width], width);
  SHORT_WIDTHS(TOTAL)
  TOTAL(LONG_CLASS)
#undef TOTAL
  if (any)
    block_sync();
  return any;
}

// The rarity from which a clause counts as cold: a margin past that of its class's mean
// relevance. The dearer a short clause is to weigh and sweep, the smaller the margin.
DEVICE_FN uint32_t cold_from(const Tile *tile, uint32_t width) {
  const ClassTotals *totals = &tile->totals[width];
  const uint32_t margin_by_width[CLASSES] = {0, 0, 0, 12, 9, 8, 6, 5, 8}; // in eighths of an octave
  return logarithm(1) - logarithm(totals->relevance / (float)max_u32(totals->count, 1)) +
         margin_by_width[width];
}

#endif
