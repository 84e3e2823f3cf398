// Judges how much each nogood matters to a tile, without looking at single membranes.
//
// Neighbours in the tree share many values. A literal's chill is the logarithm of how seldom it is
// true among them, or free and so on the way there. A nogood's is the sum over its literals: the
// colder it is, the fewer membranes have it nearly whole.
#ifndef KERNELS_SLICING_CHILL_H
#define KERNELS_SLICING_CHILL_H

#include "kernels/slicing/tile.h"

enum { OCTAVE_BITS = 3 };  // a chill has this many bits after the point
enum { TRUE_WORTH = 4 };   // against being free
enum { FROZEN = 1 << 20 }; // false in every membrane; no nogood's other chills add up to this

// The bits of a float are close enough to its logarithm.
DEVICE_FN uint32_t logarithm(float number) { return float_bits(number) >> (23 - OCTAVE_BITS); }

DEVICE_FN float heat_of(uint32_t chill) {
  return bits_float((logarithm(1) - min_u32(chill, logarithm(1))) << (23 - OCTAVE_BITS));
}

DEVICE_FN void chill_literals(const Tile *tile, const Shape *shape) {
  const uint32_t present = plane_count(~*state_plane(tile, STATE_ABSENT));
  WARPS_SHARE(variable, shape->variables) {
    const uint32_t not_true = plane_count(~*literal_plane(tile, 2 * variable, 0));
    const uint32_t not_false = plane_count(~*literal_plane(tile, 2 * variable, 1));
    const uint32_t free = not_true + not_false - present;
    WARP_EACH(sign, 2) {
      const uint32_t warmth = TRUE_WORTH * (present - (sign ? not_false : not_true)) + free;
      tile->chills[2 * variable + sign] =
          warmth ? logarithm((float)(TRUE_WORTH * present)) - logarithm((float)warmth)
                 : (uint32_t)FROZEN;
    }
  }
  block_sync();
}

// A nogood's quads; `width` names its class.
typedef struct QuadRange {
  uint32_t start, end;
} QuadRange;

DEVICE_FN QuadRange quads_of(const WidthClass *nogoods, uint32_t width, uint32_t index) {
  QuadRange range = {index * quads_for(width), (index + 1) * quads_for(width)};
  if (width == LONG_CLASS) {
    range.start = nogoods->nogood_starts[index];
    range.end = nogoods->nogood_starts[index + 1];
  }
  return range;
}

// A thread to a nogood. From FROZEN on, it is closed in every membrane.
DEVICE_FN uint32_t nogood_chill(const Tile *tile, const WidthClass *nogoods, uint32_t width,
                                uint32_t index) {
  if (index >= nogoods->count)
    return FROZEN;
  const QuadRange range = quads_of(nogoods, width, index);
  uint32_t chill = 0;
  for (uint32_t q = range.start; q < range.end; q++) {
    const Quad quad = nogoods->nogoods[q];
    UNROLLED_FOR(uint32_t i = 0; i < min_u32(4, width); i++)
      chill +=
          *(const uint32_t *)entry_at(tile->chills, quad.pairs[i / 2], i % 2, sizeof(uint32_t) / 2);
  }
  return chill;
}

DEVICE_FN bool muster_class(const Tile *tile, const WidthClass *nogoods, uint32_t width) {
  if (!nogoods->crowded)
    return false;
  uint32_t count = 0;
  float heat = 0;
  BLOCK_EACH(index, nogoods->count) {
    const uint32_t chill = nogood_chill(tile, nogoods, width, index);
    count += chill < FROZEN;
    heat += heat_of(chill);
  }
  count = warp_sum(count);
  heat = warp_sum_float(heat);
  if (lane_id() == 0) {
    team_add(&tile->musters[width].count, count);
    team_add_float(&tile->musters[width].heat, heat);
  }
  return true;
}

// Says whether any class is crowded.
DEVICE_FN bool muster_nogoods(const Tile *tile, const Slicing *slicing) {
  bool any = false;
#define MUSTER(width) any |= muster_class(tile, &slicing->classes[width], width);
  SHORT_WIDTHS(MUSTER)
  MUSTER(LONG_CLASS)
#undef MUSTER
  if (any)
    block_sync();
  return any;
}

// The chill from which a nogood counts as cold: a margin past that of its class's mean heat. The
// dearer a short nogood is to weigh and sweep, the smaller the margin.
DEVICE_FN uint32_t cold_from(const Tile *tile, uint32_t width) {
  const Muster *muster = &tile->musters[width];
  const uint32_t margins[CLASSES] = {0, 0, 0, 12, 9, 8, 6, 5, 8};
  return logarithm(1) - logarithm(muster->heat / (float)max_u32(muster->count, 1)) + margins[width];
}

#endif
