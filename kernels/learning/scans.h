// How the lanes of a warp share out lists, and agree on sums and winners.
#ifndef KERNELS_LEARNING_SCANS_H
#define KERNELS_LEARNING_SCANS_H

#include "kernels/simt/team.h"

DEVICE_FN bool is_leader(void) { return lane_id() == 0; }

// Over this lane and those before it.
DEVICE_FN uint32_t warp_running_sum(uint32_t value) {
  UNROLLED_FOR(uint32_t distance = 1; distance < WARP_SIZE; distance *= 2) {
    const uint32_t earlier = warp_from(value, lane_id() - distance);
    value += lane_id() >= distance ? earlier : 0;
  }
  return value;
}

// Gives each lane `amount` places from `*end` on, and returns its first.
DEVICE_FN uint32_t warp_allot(uint32_t *end, uint32_t amount) {
  const uint32_t past = *end + warp_running_sum(amount);
  *end = warp_from(past, WARP_SIZE - 1);
  return past - amount;
}

// The same for one place or none.
DEVICE_FN uint32_t warp_append(uint32_t *end, bool wanted) {
  const uint32_t ballot = warp_ballot(wanted), place = *end + votes_before(ballot);
  *end += count_ones(ballot);
  return place;
}

// An item with a score, which is 0 if there is no item.
typedef struct Scored {
  uint32_t score, item;
} Scored;

DEVICE_FN uint32_t score_of(float merit) { return float_bits(merit) + 1; }

DEVICE_FN void keep_better(Scored *best, uint32_t score, uint32_t item) {
  best->item = score > best->score ? item : best->item;
  best->score = max_u32(score, best->score);
}

DEVICE_FN Scored warp_best(Scored own) {
  const uint32_t score = warp_max(own.score);
  const uint32_t winner = lowest_one(warp_ballot(own.score == score));
  const Scored best = {score, warp_from(own.item, winner)};
  return best;
}

// The first lanes bring a list each, none of them empty. Laid end to end, the lists are then gone
// through by the whole warp, however uneven they are.
typedef struct Chain {
  uint32_t offset; // of this lane's list
  uint32_t total, begun;
} Chain;

DEVICE_FN Chain chain_lists(uint32_t lists, uint32_t length) {
  Chain chain = {0, 0, 0};
  if (lists == 1)
    chain.total = warp_from(length, 0);
  else
    chain.offset = warp_allot(&chain.total, length);
  chain.offset = lane_id() < lists ? chain.offset : (uint32_t)INT32_MAX;
  return chain;
}

// The lane that brought the item at `at` + lane_id(). Call it for each multiple of the warp's size.
DEVICE_FN uint32_t chain_owner(Chain *chain, uint32_t at) {
  const uint32_t ahead = chain->offset - at;
  const uint32_t beginnings = warp_or(ahead < WARP_SIZE ? 1U << ahead : 0);
  const uint32_t owner = chain->begun + count_ones(beginnings << (31 - lane_id())) - 1;
  chain->begun += count_ones(beginnings);
  return owner;
}

#endif
