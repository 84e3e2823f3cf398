// Literals, clauses, reasons and watches in memory. The rules are compiled twice: with
// NARROW_LITERALS for the formulas that allow it, which halves the traffic to memory, and without.
#ifndef KERNELS_LEARNING_CLAUSE_H
#define KERNELS_LEARNING_CLAUSE_H

#include "kernels/learning/learning.h"

#define ALIASING __attribute__((may_alias))

#ifdef NARROW_LITERALS
typedef uint16_t Lit; // also holds the number of a cell, or a place on the trail
typedef uint32_t LitPair;
#else
typedef uint32_t Lit;
typedef uint64_t LitPair;
#endif
enum { LIT_BITS = 8 * sizeof(Lit) };

DEVICE_FN LitPair make_pair(uint32_t first, uint32_t second) {
  return first | (LitPair)second << LIT_BITS;
}
DEVICE_FN uint32_t first_of(LitPair pair) { return (Lit)pair; }
DEVICE_FN uint32_t second_of(LitPair pair) { return (uint32_t)(pair >> LIT_BITS); }

// Literals that are loaded together.
typedef struct ALIASING Quartet {
  alignas(2 * sizeof(LitPair)) LitPair pairs[2];
} Quartet;
typedef struct ALIASING Octet {
  alignas(16) LitPair pairs[OCTET / 2];
} Octet;

DEVICE_FN uint32_t literal_in(const LitPair *pairs, uint32_t i) {
  return i % 2 ? second_of(pairs[i / 2]) : first_of(pairs[i / 2]);
}

DEVICE_FN Quartet make_quartet(LitPair low, LitPair high) {
  const Quartet quartet = {{low, high}};
  return quartet;
}

DEVICE_FN LitPair pair_from(LitPair pair, uint32_t lane) {
  if (sizeof pair == sizeof(uint32_t))
    return warp_from((uint32_t)pair, lane);
  const uint32_t first = warp_from(first_of(pair), lane);
  return make_pair(first, warp_from(second_of(pair), lane));
}

// Why a literal is true: the other literals of a short clause, or a clause in the database. Neither
// constant comes first in a short clause, so they can mark the other cases.
typedef Quartet Reason;

DEVICE_FN Reason no_reason(void) { return make_quartet(NEVER, NEVER); }
DEVICE_FN Reason stored_reason(uint32_t cell, uint32_t size) {
  return make_quartet(ALWAYS, make_pair(cell, size));
}
DEVICE_FN bool is_decision(Reason reason) { return reason.pairs[0] == NEVER; }
DEVICE_FN bool is_stored(Reason reason) { return reason.pairs[0] == ALWAYS; }
DEVICE_FN uint32_t reason_cell(Reason reason) { return first_of(reason.pairs[1]); }
DEVICE_FN uint32_t reason_size(Reason reason) { return second_of(reason.pairs[1]); }

// For an index that differs between lanes, which would move an array out of the registers.
DEVICE_FN uint32_t reason_literal(Reason reason, uint32_t i) {
  return (Lit)((i & 2 ? reason.pairs[1] : reason.pairs[0]) >> i % 2 * LIT_BITS);
}

DEVICE_FN Reason reason_from(Reason reason, uint32_t lane) {
  const LitPair low = pair_from(reason.pairs[0], lane);
  return make_quartet(low, pair_from(reason.pairs[1], lane));
}

// A clause that is false. A short one has a literal more than a reason holds.
typedef struct Conflict {
  Reason reason;
  uint32_t literal;
} Conflict;

// A clause's quality has its glue (the levels that it spanned when it was learned; 0 for an
// original), the words of its premises, and the reductions since its last use.
enum { MAX_GLUE = 31, WORDS_SHIFT = 5, IDLE_SHIFT = 11 };
enum { MAX_IDLE = 29, UNUSED_IMPORT, RETIRED };

DEVICE_FN Lit make_quality(uint32_t glue, uint32_t words, uint32_t idle) {
  return (Lit)(min_u32(glue, MAX_GLUE) | words << WORDS_SHIFT | idle << IDLE_SHIFT);
}
DEVICE_FN uint32_t glue_of(uint32_t quality) { return quality & MAX_GLUE; }
DEVICE_FN uint32_t idle_of(uint32_t quality) { return quality >> IDLE_SHIFT; }
DEVICE_FN Lit with_idle(uint32_t quality, uint32_t idle) {
  return (Lit)(quality % (1 << IDLE_SHIFT) | idle << IDLE_SHIFT);
}
DEVICE_FN uint32_t premise_words_of(uint32_t quality) {
  return (uint32_t)with_idle(quality, 0) >> WORDS_SHIFT;
}

enum { TAIL_LEMMA, TAIL_PREMISES, NO_LEMMA = 0 };
typedef uint32_t ALIASING TailWord;

DEVICE_FN TailWord *tail_of(Lit *clause, uint32_t size) {
  return (TailWord *)(clause + padded_length(size));
}

DEVICE_FN uint32_t learned_cells(uint32_t size, uint32_t premise_words) {
  return cells_for(size, TAIL_PREMISES + premise_words, sizeof(Lit));
}

// By one lane, once the literals are in place.
DEVICE_FN void close_clause(Lit *clause, uint32_t size, Lit quality) {
  clause[CLAUSE_SIZE] = (Lit)size;
  clause[CLAUSE_QUALITY] = quality;
  ROLLED_FOR(uint32_t i = CLAUSE_HEAD + size; i % OCTET; i++)
    clause[i] = NEVER;
}

#endif
