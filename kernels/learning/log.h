// The lemmas of a step, for the proof. A membrane uses only its own and those of earlier steps, so
// the order in which they take their places in the log is an order in which they follow.
#ifndef KERNELS_LEARNING_LOG_H
#define KERNELS_LEARNING_LOG_H

#include "kernels/learning/premises.h"

// Logs the literals together with the scratch's premises, and returns the lemma's number.
DEVICE_FN uint32_t log_clause(Solver *m, const Lit *literals, uint32_t size) {
  const uint32_t length = size + spell_premises(m, NULL) + 1;
  const uint64_t before =
      is_leader() ? grid_add(&m->learning->counts->logged, (uint64_t)1 << 32 | length) : 0;
  const uint32_t start = warp_from((uint32_t)before, 0);
  Lit *const lemma = (Lit *)m->learning->log + start;
  WARP_EACH(i, size) {
    lemma[i] = literals[i];
  }
  spell_premises(m, lemma + size);
  if (is_leader())
    lemma[length - 1] = NEVER;
  m->must_pause |= start + length > m->learning->log_limit;
  return m->step->first_lemma + warp_from((uint32_t)(before >> 32), 0);
}

#endif
