// The lemmas of a step, for the proof. A membrane uses only its own and those of earlier steps, so
// the order in which they take their places in the log is an order in which they follow.
//
// An entry has literals and NEVER. For LRAT it goes on with 32-bit words: a count, and the numbers
// of the lemmas that it cites. It follows from those and the formula by unit propagation.
#ifndef KERNELS_LEARNING_LOG_H
#define KERNELS_LEARNING_LOG_H

#include "kernels/learning/premises.h"

enum { LITS_PER_WORD = 32 / LIT_BITS };

DEVICE_FN bool has_citations(const Solver *m) { return m->logs && m->learning->cites; }

DEVICE_FN uint32_t *citations_of(const Solver *m) {
  return (uint32_t *)(m->memory + m->learning->layout.citations);
}

DEVICE_FN uint32_t lemma_of(Lit *clause) {
  return glue_of(clause[CLAUSE_QUALITY]) ? tail_of(clause, clause[CLAUSE_SIZE])[TAIL_LEMMA]
                                         : (uint32_t)NO_LEMMA;
}

// Each lane brings a lemma, or NO_LEMMA. Clearing the premises clears the citations too.
DEVICE_FN void cite_lemmas(const Solver *m, uint32_t lemma) {
  uint32_t count = m->scratch->minimising.citations;
  const uint32_t i = warp_append(&count, lemma != NO_LEMMA);
  if (lemma != NO_LEMMA)
    citations_of(m)[i] = lemma;
  warp_sync();
  if (is_leader())
    m->scratch->minimising.citations = count;
  warp_sync();
}

DEVICE_FN void cite_clause(const Solver *m, Lit *clause) {
  if (has_citations(m))
    cite_lemmas(m, is_leader() ? lemma_of(clause) : (uint32_t)NO_LEMMA);
}

// Once the premises are minimised, or rest on the whole cube: the reasons on the base that lead
// from those that are spelled to the others.
DEVICE_FN void cite_base(const Solver *m) {
  if (!has_citations(m))
    return;
  const bool whole = rests_on_whole_cube(m);
  const uint32_t end = whole ? base_size(m) : min_u32(base_size(m), last_premise(m));
  ROLLED_FOR(uint32_t at = 0; at < end; at += WARP_SIZE) {
    const uint32_t place = at + lane_id();
    const bool counts =
        place < end && (whole || (has_place(m->scratch->minimising.closure, place) &&
                                  !has_place(m->scratch->premises, place)));
    const Reason reason = counts ? reasons_of(m)[place] : no_reason();
    cite_lemmas(m, is_stored(reason) ? lemma_of(clause_at(m, reason_cell(reason)))
                                     : (uint32_t)NO_LEMMA);
  }
}

// Logs the literals together with the scratch's premises, and returns the lemma's number.
DEVICE_FN uint32_t log_clause(Solver *m, const Lit *literals, uint32_t size) {
  const uint32_t spelled = size + spell_premises(m, NULL) + 1;
  const uint32_t words = has_citations(m) ? 1 + m->scratch->minimising.citations : 0;
  const uint32_t length = spelled + words * LITS_PER_WORD;
  const uint64_t before =
      is_leader() ? grid_add(&m->learning->counts->logged, (uint64_t)1 << 32 | length) : 0;
  const uint32_t start = warp_from((uint32_t)before, 0);
  Lit *const lemma = (Lit *)m->learning->log + start;
  WARP_EACH(i, size) {
    lemma[i] = literals[i];
  }
  spell_premises(m, lemma + size);
  if (is_leader())
    lemma[spelled - 1] = NEVER;
  const uint32_t count =
      (words - 1) | (m->state.status == STATUS_REFUTED ? (uint32_t)REFUTES_CUBE : 0);
  ROLLED_FOR(uint32_t i = lane_id(); i < words * LITS_PER_WORD; i += WARP_SIZE) {
    const uint32_t word = i < LITS_PER_WORD ? count : citations_of(m)[i / LITS_PER_WORD - 1];
    lemma[spelled + i] = (Lit)(word >> i % LITS_PER_WORD * LIT_BITS);
  }
  m->must_pause |= start + length > m->learning->log_limit;
  return m->step->first_lemma + warp_from((uint32_t)(before >> 32), 0);
}

// A cube that ends at a literal which the base has falsified has learned no clause that says so.
DEVICE_FN void log_false_assumption(Solver *m) {
  if (!has_citations(m) || m->state.status != STATUS_REFUTED || m->state.pick == NEVER ||
      !warp_any(values_of(m)[m->state.pick] == IS_FALSE))
    return;
  clear_premises(m);
  if (is_leader())
    add_premise(m, last_premise(m));
  warp_sync();
  cite_base(m);
  if (is_leader())
    m->scratch->outgoing[0] = (Lit)(m->state.pick ^ 1);
  warp_sync();
  log_clause(m, m->scratch->outgoing, 1);
}

#endif
