// The premises of the clause in the making, in the scratch: the places on the base whose literals
// it holds negated.
#ifndef KERNELS_LEARNING_PREMISES_H
#define KERNELS_LEARNING_PREMISES_H

#include "kernels/learning/assign.h"

DEVICE_FN uint32_t premise_words(const Solver *m) {
  return min_u32((base_size(m) + 31) / 32, m->learning->rules.premise_words);
}

DEVICE_FN bool has_place(const uint32_t *words, uint32_t place) { return has_bit(words, 1, place); }

DEVICE_FN void clear_premises(const Solver *m) {
  warp_sync();
  WARP_EACH(word, m->learning->rules.premise_words) {
    m->scratch->premises[word] = 0;
  }
  if (m->logs && is_leader())
    m->scratch->minimising.citations = 0;
  warp_sync();
}

DEVICE_FN void add_premise(const Solver *m, uint32_t stamp) {
  team_or(&m->scratch->premises[stamp / 32], 1U << stamp % 32);
}

// The load does not wait for the quality, and so may reach into the clauses that follow.
DEVICE_FN void add_premises_of(const Solver *m, Lit *clause, uint32_t size, uint32_t quality) {
  for (uint32_t at = 0; at < MAX_PREMISE_WORDS; at += WARP_SIZE) {
    const uint32_t word = at + lane_id();
    const uint32_t bits = word < premise_words(m) ? tail_of(clause, size)[TAIL_PREMISES + word] : 0;
    if ((word < premise_words_of(quality)) & (bits != 0))
      m->scratch->premises[word] |= bits;
    if (at + WARP_SIZE >= premise_words(m))
      break;
  }
}

// Then it is not known which of the base's literals the clause holds.
DEVICE_FN bool rests_on_whole_cube(const Solver *m) {
  return has_place(m->scratch->premises, last_premise(m));
}

DEVICE_FN bool is_in_closure(const Solver *m, uint32_t literal) {
  const bool is_true = values_of(m)[literal] == IS_TRUE;
  const bool is_closed = has_place(m->scratch->minimising.closure, stamps_of(m)[literal / 2]);
  return literal == NEVER || is_true || is_closed;
}

// By one lane: whether all that a reason on the base rests on is in the closure.
DEVICE_FN bool follows_from_closure(const Solver *m, Reason reason) {
  const bool stored = is_stored(reason);
  Lit *const clause = clause_at(m, stored ? reason_cell(reason) : 0);
  const uint32_t size = stored ? reason_size(reason) : 0;
  const uint32_t words = stored ? premise_words_of(clause[CLAUSE_QUALITY]) : 0;
  bool follows = !is_decision(reason);
  UNROLLED_FOR(uint32_t i = 0; i < 4; i++)
    follows &= is_in_closure(m, stored ? (uint32_t)NEVER : literal_in(reason.pairs, i));
  for (uint32_t i = 0; follows & (i < words + size); i++)
    follows = i < words
                  ? !(tail_of(clause, size)[TAIL_PREMISES + i] & ~m->scratch->minimising.closure[i])
                  : is_in_closure(m, clause[CLAUSE_HEAD + i - words]);
  return follows;
}

// Drops the premises that follow from the others by propagation.
DEVICE_FN void minimise_premises(const Solver *m) {
  uint32_t *const premises = m->scratch->premises, *const closure = m->scratch->minimising.closure;
  uint32_t end = 0;
  WARP_EACH(word, m->learning->rules.premise_words) {
    closure[word] = premises[word];
    end = premises[word] ? 32 * word + highest_one(premises[word]) + 1 : end;
  }
  warp_sync();
  end = warp_max(end);
  ROLLED_FOR(uint32_t at = 0; at < end; at += WARP_SIZE) {
    const uint32_t place = at + lane_id();
    Reason reason = place < end ? reasons_of(m)[place] : no_reason();
    for (bool changed = true; changed;) {
      const bool follows = follows_from_closure(m, reason);
      const uint32_t found = warp_ballot(follows) << at % 32;
      reason = follows ? no_reason() : reason;
      changed = found & ~closure[at / 32];
      warp_sync();
      if (is_leader()) {
        closure[at / 32] |= found;
        premises[at / 32] &= ~found;
      }
      warp_sync();
    }
  }
}

// Goes through the base for the literals that the premises stand for, and returns their number.
// `to` may be NULL. The whole cube is spelled as its decisions.
DEVICE_FN uint32_t spell_premises(const Solver *m, Lit *to) {
  const bool whole = rests_on_whole_cube(m);
  const uint32_t end = whole ? base_size(m) : min_u32(base_size(m), last_premise(m));
  uint32_t count = 0;
  ROLLED_FOR(uint32_t at = 0; at < end; at += WARP_SIZE) {
    const uint32_t place = at + lane_id();
    const bool counts = place < end && (whole ? is_decision(reasons_of(m)[place])
                                              : has_place(m->scratch->premises, place));
    const uint32_t i = warp_append(&count, counts);
    if (counts && to)
      to[i] = trail_of(m)[place] ^ 1;
  }
  return count;
}

#endif
