// Clause weighting with a fixed number of tokens. A falsified clause takes one at random from
// whichever clause holds it, so old weight fades without a sweep over the clauses.
#ifndef KERNELS_WALKING_TOKENS_H
#define KERNELS_WALKING_TOKENS_H

#include "kernels/walking/list.h"

enum { MAX_CLAUSE_WEIGHT = UINT8_MAX - 32 }; // several lanes may raise one clause at once

DEVICE_FN void add_weight(const Walker *walker, uint32_t clause, int32_t change) {
  if (WARP_SIZE == 1)
    walker->weights[clause] = (uint8_t)(walker->weights[clause] + change);
  else
    (void)team_add((uint32_t *)walker->weights + clause / 4, (uint32_t)change << clause % 4 * 8);
}

// For the last `count` clauses of the list. False if one of them can take no more.
DEVICE_FN bool take_tokens(Walker *walker, uint32_t count) {
  WalkerState *state = &walker->state;
  bool is_full = false;
  for (uint32_t done = 0; done < count; done += WARP_SIZE) {
    const bool is_in = done + lane_id() < count;
    const uint32_t taker = *list_entry(walker, state->listed - count + done + lane_id());
    const bool takes = is_in && walker->weights[taker] < MAX_CLAUSE_WEIGHT;
    const bool are_all_held = state->tokens + WARP_SIZE > walker->pool_size;
    uint32_t end = are_all_held ? draw_below(walker, state->tokens) : state->tokens;
    uint32_t token = warp_append(&end, takes);
    token -= are_all_held && token >= state->tokens ? state->tokens : 0;
    state->tokens = are_all_held ? state->tokens : end;
    const bool is_given = takes && are_all_held;
    const uint32_t giver = is_given ? walker->pool[token] : 0;
    is_full |= is_in && !takes;
    warp_sync();
    if (takes) {
      walker->pool[token] = taker;
      add_weight(walker, taker, 1);
    }
    if (is_given)
      add_weight(walker, giver, -1);
    (void)score_clause(walker, takes, taker, SCORE_POINT);
    (void)score_clause(walker, is_given, giver, -(uint32_t)SCORE_POINT);
    warp_sync();
  }
  return !warp_any(is_full);
}

#endif
