// Vivification (Piette, Hamadi and Sais, 2008): a clause's literals are falsified one by one, and
// if propagation objects early, a shorter clause takes its place. The shortest learned clauses get
// this treatment before they are offered to the other membranes.
#ifndef KERNELS_LEARNING_VIVIFY_H
#define KERNELS_LEARNING_VIVIFY_H

#include "kernels/learning/share.h"

// Says whether the new clause will be vivified. The bar moves until the wanted share of them is.
DEVICE_FN bool queue_for_vivifying(Solver *m, uint32_t cell, uint32_t size) {
  SolverState *const state = &m->state;
  const bool is_short = dithered(m, size) < state->vivify_bar && size <= SHARED_WIDTH;
  const bool is_noted = is_short && size > 2 && state->queued < VIVIFY_QUEUE;
  if (state->vivify_bar <= SHARED_WIDTH || is_noted)
    state->vivify_bar += (m->learning->rules.vivify - (float)is_noted) / 4;
  if (is_noted && is_leader())
    header_of(m)->vivify_queue[state->queued] = cell;
  state->queued += is_noted;
  warp_sync();
  return is_noted;
}

DEVICE_FN void begin_vivifying(Solver *m) {
  m->state.mode = MODE_VIVIFY;
  m->state.subject = header_of(m)->vivify_queue[--m->state.queued];
}

DEVICE_FN Reason reason_for(const Solver *m, uint32_t literal) {
  uint32_t at = level_starts_of(m)[stamps_of(m)[literal / 2] - ABOVE_BASE], found;
  while (!(
      found = warp_ballot(at + lane_id() < m->state.top && trail_of(m)[at + lane_id()] == literal)))
    at += WARP_SIZE;
  return reasons_of(m)[at + lowest_one(found)];
}

// The clause's literal that is true, or else its open one of the highest split score. It is still
// watched, so they cannot all be false.
DEVICE_FN uint32_t next_to_vivify(const Solver *m) {
  const Lit *const clause = clause_at(m, m->state.subject);
  Scored best = {0, NEVER};
  WARP_EACH(i, clause[CLAUSE_SIZE]) {
    const uint32_t literal = clause[CLAUSE_HEAD + i], value = values_of(m)[literal];
    if (value != IS_FALSE)
      keep_better(&best, value == IS_TRUE ? UINT32_MAX : score_of(split_scores_of(m)[literal / 2]),
                  literal);
  }
  best = warp_best(best);
  INVARIANT(best.score);
  return best.item;
}

#endif
