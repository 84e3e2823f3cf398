// Evolves one tile, from the batch to the fates and the children.
#ifndef KERNELS_SLICING_EVOLVE_H
#define KERNELS_SLICING_EVOLVE_H

#include "kernels/slicing/pick.h"
#include "kernels/slicing/sweep.h"

// Makes two copies of each membrane and gives them opposite decisions. A raw membrane goes on as
// one child. Any other without a decision is satisfied, or else has a falsified clause.
DEVICE_FN void start_children(const Tile *tile, const Shape *shape) {
  BLOCK_EACH_BY_WARP(literal, 2 * shape->variables) {
    *literal_plane(tile, literal, 1) = *literal_plane(tile, literal, 0);
  }
  block_sync();
  BLOCK_EACH(membrane, 32 * tile_words(tile)) {
    const uint32_t literal = picked_literal(tile, membrane);
    if (literal != NEVER) {
      UNROLLED_FOR(uint32_t child = 0; child < 2; child++)
        team_or(word_of(tile, literal_plane(tile, literal ^ child, child), membrane),
                bit_of(tile, membrane));
    } else {
      enter_state(tile, STATE_DEAD + 1, membrane);
      if (!in_state(tile, STATE_RAW, membrane))
        enter_state(tile, STATE_DEAD, membrane);
    }
  }
  block_sync();
}

// With hidden variables the sweeps reach the fixpoint, so that no membrane has a falsified clause.
DEVICE_FN uint32_t fate_of(const Tile *tile, const Shape *shape, uint32_t membrane) {
  if (!in_state(tile, STATE_OPEN, membrane) ||
      (has_hidden(shape) && !in_state(tile, STATE_RAW, membrane) &&
       picked_literal(tile, membrane) == NEVER))
    return FATE_SATISFIED;
  return (in_state(tile, STATE_DEAD, membrane) ? 0U : (uint32_t)FATE_FIRST_CHILD) |
         (in_state(tile, STATE_DEAD + 1, membrane) ? 0U : (uint32_t)FATE_SECOND_CHILD) |
         picked_literal(tile, membrane) << FATE_LITERAL_SHIFT;
}

DEVICE_FN void evolve_tile(const Tile *tile, const Slicing *slicing, const Step *step,
                           uint32_t first) {
  load_tile(tile, slicing, step, first);
  mark_open(tile, slicing, &step->shape);
  pick_variables(tile, slicing, &step->shape);
  start_children(tile, &step->shape);
  sweep_children(tile, slicing, &step->shape);
  store_children(tile, step, first);
  BLOCK_EACH(membrane, min_u32(32 * tile_words(tile), step->count - first)) {
    const bool shallow = in_state(tile, STATE_RAW, membrane) ||
                         shallow_pick_of(slicing, step, first + membrane) & PICK_SHALLOW_CHILDREN;
    step->fates[first + membrane] =
        fate_of(tile, &step->shape, membrane) | (shallow ? (uint32_t)FATE_SHALLOW_CHILDREN : 0);
  }
  block_sync();
}

// Works through a team's part of the batch.
DEVICE_FN void evolve_tiles(const Tile *tile, const Slicing *slicing, const Step *step,
                            uint32_t team, uint32_t teams) {
  const Schedule schedule = schedule_tiles(step, slicing->plan.tile, 0);
  BLOCK_EACH_ITEM(cursor, &schedule, team, teams) {
    evolve_tile(tile, slicing, step, (uint32_t)cursor.item * slicing->plan.tile);
  }
}

#endif
