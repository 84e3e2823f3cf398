// One assignment on the host, closed under unit propagation, which grows and shrinks like a stack.
// It serves the root and the few nodes below it, for which a device's steps would take too long.
#ifndef SRC_CNF_TRAIL_H
#define SRC_CNF_TRAIL_H

#include "src/cnf/problem.h"

// How many of a nogood's literals are not true, and how many are false.
typedef struct ClauseCounts {
  uint16_t untrue, falsified;
} ClauseCounts;

typedef struct Trail {
  const Problem *problem;
  Selection all;
  ClauseCounts *nogoods;
  bool *is_true;     // by literal
  uint32_t *weights; // by literal: the sum over its open nogoods, in which short ones count most
  uint16_t *literals;
  uint32_t size, propagated;
  bool conflict;
  uint64_t work; // occurrences visited so far
} Trail;

// Starts with the problem's units. False without memory. Free the trail in either case.
bool trail_create(Trail *trail, const Problem *problem);
void trail_free(Trail *trail);

static inline bool trail_is_free(const Trail *trail, uint32_t literal) {
  return !trail->is_true[literal] && !trail->is_true[literal ^ 1];
}

// Makes the literal true, with all that follows from it, or sets `conflict`.
void trail_assume(Trail *trail, uint32_t literal);

// Goes back to an earlier size, at which there was no conflict.
void trail_shrink(Trail *trail, uint32_t size);

#endif
