// One assignment on the host, closed under unit propagation, which grows and shrinks like a stack.
// It serves the root and the few nodes below it, for which a device's steps would take too long.
#ifndef SRC_CNF_TRAIL_H
#define SRC_CNF_TRAIL_H

#include "src/cnf/cnf.h"

// How many of a clause's literals are not false, and how many are true.
typedef struct ClauseCounts {
  uint32_t unfalsified, satisfied;
} ClauseCounts;

typedef struct Trail {
  const Cnf *cnf;
  Rows occurrences;
  ClauseCounts *counts; // by clause
  bool *is_true;        // by literal
  uint32_t *weights;    // by literal: the sum over its open clauses, in which short ones count most
  uint32_t *literals;
  uint32_t size, propagated;
  bool conflict;
  uint64_t work; // occurrences visited so far
} Trail;

// Starts with the units. False without memory.
bool trail_create(Trail *trail, const Cnf *cnf, Arena *arena);

static inline bool trail_is_free(const Trail *trail, uint32_t literal) {
  return !trail->is_true[literal] && !trail->is_true[literal ^ 1];
}

// Makes the literal true, with all that follows from it, or sets `conflict`.
void trail_assume(Trail *trail, uint32_t literal);

// Goes back to an earlier size, at which there was no conflict.
void trail_shrink(Trail *trail, uint32_t size);

// What is left once the units have been propagated: more units, and fewer and shorter clauses. It
// lasts as long as both `cnf` and the arena. False without memory.
bool cnf_simplify(Cnf *simplified, const Cnf *cnf, Arena *arena);

#endif
