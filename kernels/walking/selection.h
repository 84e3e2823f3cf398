// Checking finds a population's model and ranks its walkers. Division copies the best over the
// worst.
#ifndef KERNELS_WALKING_SELECTION_H
#define KERNELS_WALKING_SELECTION_H

#include "kernels/walking/evolve.h"

DEVICE_FN WalkerState *state_of_walker(const Walking *walking, uint32_t population,
                                       uint32_t index) {
  return (WalkerState *)walker_memory(walking, population_setting(walking, population),
                                      walking->tasks[population].slot, index);
}

// For a warp. `order` has room for MAX_WALKERS, and `means` too.
DEVICE_FN void check_population(const Walking *walking, uint32_t population, uint32_t *order,
                                float *means) {
  const uint32_t walkers = population_setting(walking, population)->walkers;
  PopulationResult result = {0, UINT32_MAX, NO_WALKER};
  WARP_EACH(index, walkers) {
    const WalkerState *state = state_of_walker(walking, population, index);
    result.flips += state->flips;
    result.fewest = min_u32(result.fewest, state->fewest);
    result.winner = min_u32(result.winner, state->fewest ? (uint32_t)NO_WALKER : index);
    means[index] = state->fewest == UINT32_MAX ? 0x1p40F : state->mean;
  }
  result.flips = warp_sum(result.flips);
  result.fewest = ~warp_max(~result.fewest);
  result.winner = ~warp_max(~result.winner);
  warp_sync();
  WARP_EACH(index, walkers) {
    uint32_t rank = 0;
    for (uint32_t other = 0; other < walkers; other++)
      rank += means[other] < means[index] || (means[other] == means[index] && other < index);
    order[rank] = index;
  }
  warp_sync();
  const uint32_t divisions = result.fewest ? walking->tasks[population].divisions : 0;
  INVARIANT(2 * divisions <= walkers);
  WARP_EACH(rank, walkers)
    state_of_walker(walking, population, order[rank])->parent =
        rank + divisions >= walkers ? order[walkers - 1 - rank] : (uint32_t)NO_WALKER;
  if (is_leader())
    walking->results[population] = result;
}

// For a block. The child parts from its parent by its random numbers alone.
DEVICE_FN void divide_walker(const Walking *walking, uint32_t population, uint32_t child) {
  const WalkSetting *setting = population_setting(walking, population);
  if (child >= setting->walkers)
    return;
  const uint32_t parent = state_of_walker(walking, population, child)->parent;
  block_sync();
  if (parent == NO_WALKER)
    return;
  const size_t tokens = state_of_walker(walking, population, parent)->tokens;
  const size_t bytes = setting->layout.pool + tokens * sizeof(uint32_t);
  copy_walker_bytes((char *)state_of_walker(walking, population, child),
                    (const char *)state_of_walker(walking, population, parent),
                    round_up(bytes, sizeof(SixteenBytes)), block_rank(), block_size());
}

#endif
