// How one lane copies a clause under the present base, which turns false literals into premises.
#ifndef KERNELS_LEARNING_REWRITE_H
#define KERNELS_LEARNING_REWRITE_H

#include "kernels/learning/premises.h"

// Literals in whole octets, of which the first few are to be skipped.
typedef struct LiteralSpan {
  const Octet *octets;
  uint32_t skipped, end;
} LiteralSpan;

DEVICE_FN LiteralSpan span_of(const Lit *clause) {
  const LiteralSpan span = {(const Octet *)clause, CLAUSE_HEAD,
                            CLAUSE_HEAD + (uint32_t)clause[CLAUSE_SIZE]};
  return span;
}

DEVICE_FN Octet octet_at(LiteralSpan span, uint32_t at) {
  Octet octet = span.octets[at / OCTET];
  octet.pairs[0] = at < span.skipped ? 0 : octet.pairs[0];
  return octet;
}

enum { SATISFIED_WIDTH = INT32_MAX };

// The literals that are not plainly false, or SATISFIED_WIDTH. It stops counting past `enough`.
DEVICE_FN uint32_t open_width(const Solver *m, LiteralSpan span, uint32_t enough) {
  uint32_t width = 0;
  ROLLED_FOR(uint32_t at = 0; at < span.end; at += OCTET) {
    const Octet octet = octet_at(span, at);
    uint32_t highest = 0;
    UNROLLED_FOR(uint32_t i = 0; i < OCTET; i++) {
      const uint32_t value = values_of(m)[literal_in(octet.pairs, i)];
      width += value != IS_FALSE;
      highest = max_u32(highest, value);
    }
    if (highest == IS_TRUE)
      return SATISFIED_WIDTH;
    if (width > enough)
      break;
  }
  return width;
}

// Begins the tail of a clause that will have `size` literals. `inherited` has `words` premises.
DEVICE_FN TailWord *begin_tail(const Solver *m, Lit *clause, uint32_t size, uint32_t lemma,
                               const TailWord *inherited, uint32_t words) {
  TailWord *const tail = tail_of(clause, size);
  tail[TAIL_LEMMA] = lemma;
  ROLLED_FOR(uint32_t word = 0; word < premise_words(m); word++)
    tail[TAIL_PREMISES + word] = word < words ? inherited[TAIL_PREMISES + word] : 0;
  return tail;
}

// Copies the literals that are not plainly false. The others become premises, or if there is no
// `tail` go to the end, from `width` on.
DEVICE_FN void rewrite_literals(const Solver *m, LiteralSpan span, Lit *clause, uint32_t width,
                                TailWord *tail) {
  Lit *open = clause + CLAUSE_HEAD, *closed = open + width;
  ROLLED_FOR(uint32_t at = span.skipped; at < span.end; at++) {
    const Lit literal = ((const Lit *)span.octets)[at];
    if (values_of(m)[literal] != IS_FALSE) {
      *open++ = literal;
    } else if (!tail) {
      *closed++ = literal;
    } else if (literal != NEVER) {
      const uint32_t stamp = stamps_of(m)[literal / 2];
      tail[TAIL_PREMISES + stamp / 32] |= 1U << stamp % 32;
    }
  }
}

#endif
