// Lets each membrane of a tile pick the variable to divide on, a warp to a variable: the one with
// the greatest product of its two weights, unless shallow.h has picked for it.
#ifndef KERNELS_SLICING_PICK_H
#define KERNELS_SLICING_PICK_H

#include "kernels/slicing/weigh.h"

// Raises to the variable's key that of each membrane in which it is free. A key is the top of the
// product as a float, then the variable; with no weight at all, it is the variable alone.
DEVICE_FN void weigh_variable(const Tile *tile, const Slicing *slicing, uint32_t variable) {
  const Plane free = ~(*literal_plane(tile, 2 * variable, 0) |
                       *literal_plane(tile, 2 * variable, 1) | *state_plane(tile, STATE_PICKED));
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

DEVICE_FN void pick_variables(const Tile *tile, const Slicing *slicing, const Shape *shape) {
  for (uint32_t variable = block_warp(); variable < shape->shown;) {
    weigh_variable(tile, slicing, variable);
    if (lane_id() == 0)
      variable = block_warps() + team_add(tile->taken, 1);
    variable = warp_from(variable, 0);
  }
  block_sync();
}

// The decision of a membrane's first child: the variable's rarer literal in clauses, which is the
// likelier to leave a model. NEVER if it is raw, or if no free variable is in an open clause.
DEVICE_FN uint32_t picked_literal(const Tile *tile, uint32_t membrane) {
  const uint32_t key = *key_of(tile, membrane);
  const bool picked = key > KEY_VARIABLE_MASK && in_state(tile, STATE_OPEN, membrane) &&
                      !in_state(tile, STATE_RAW, membrane);
  return picked ? 2 * (key & KEY_VARIABLE_MASK) + 1 : (uint32_t)NEVER;
}

#endif
