// The choice of a literal to divide on. The variables that have been in most conflicts are tried
// both ways, and the one that does most on both sides wins.
#ifndef KERNELS_LEARNING_LOOK_AHEAD_H
#define KERNELS_LEARNING_LOOK_AHEAD_H

#include "kernels/learning/activity.h"
#include "kernels/learning/assign.h"

// The best variable of each remainder modulo 32 may stand. Variable 0 fills the empty places.
DEVICE_FN void begin_look_ahead(Solver *m) {
  SlotHeader *const header = header_of(m);
  uint32_t *const scores = m->scratch->scores;
  warp_sync();
  WARP_EACH_OF_32(i) {
    Scored best = {0, 0};
    for (uint32_t variable = i; variable < m->learning->variables; variable += MAX_CANDIDATES)
      if (is_unassigned(m, 2 * variable))
        keep_better(&best, score_of(split_scores_of(m)[variable]), variable);
    scores[i] = best.score;
    header->candidates[i] = best.item;
  }
  warp_sync();
  WARP_EACH_OF_32(i) {
    uint32_t rank = 0;
    ROLLED_FOR(uint32_t j = 0; j < MAX_CANDIDATES; j++)
      rank += scores[j] + (j < i) > scores[i];
    if (rank >= m->learning->rules.candidates)
      header->candidates[i] = 0;
  }
  warp_sync();
  m->state.mode = MODE_LOOK_AHEAD;
  m->state.subject = 0;
}

// A probe is worth the split scores of what it has set, times the short clauses that it has
// shortened.
DEVICE_FN void weigh_probe(Solver *m) {
  float scores = 0;
  ROLLED_FOR(uint32_t at = m->state.base + lane_id(); at < m->state.top; at += WARP_SIZE)
    scores += 1 + split_scores_of(m)[trail_of(m)[at] / 2];
  scores = warp_sum_float(scores);
  const uint32_t shortened = warp_sum(m->state.shortened) + m->state.top - m->state.base;
  float *const merit = &header_of(m)->merits[m->state.subject / 2];
  if (is_leader())
    *merit = (m->state.subject % 2 ? *merit : 1) * scores * (float)shortened;
  m->state.subject++;
  backtrack_to(m, 0);
}

// With no candidate left open, the membrane starts to age anew.
DEVICE_FN void end_look_ahead(Solver *m) {
  const SlotHeader *const header = header_of(m);
  Scored best = {0, 0};
  WARP_EACH_OF_32(i) {
    if (is_unassigned(m, 2 * header->candidates[i]))
      keep_better(&best, score_of(header->merits[i]), header->candidates[i]);
  }
  best = warp_best(best);
  m->state.mode = MODE_SEARCH;
  m->state.pick = best.score ? liked_literal(m, best.item) : (uint32_t)NEVER;
  m->state.age = best.score ? m->state.age : 0;
}

// The literal to try next, or NEVER after the last. A probe that fails is learned from like any
// conflict, which fixes a variable, and is then tried again if it is still open.
DEVICE_FN uint32_t next_probe(Solver *m) {
  if (m->state.level)
    weigh_probe(m);
  m->state.shortened = 0;
  for (; m->state.subject < 2 * MAX_CANDIDATES; m->state.subject++) {
    const uint32_t literal =
        2 * header_of(m)->candidates[m->state.subject / 2] + m->state.subject % 2;
    if (is_unassigned(m, literal))
      return literal;
  }
  end_look_ahead(m);
  return NEVER;
}

#endif
