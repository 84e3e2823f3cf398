// A Cnf with each clause negated into a nogood of 16-bit literals.
#ifndef SRC_CNF_PROBLEM_H
#define SRC_CNF_PROBLEM_H

#include "src/cnf/cnf.h"

typedef struct Problem {
  Shape shape;
  bool refuted;    // by an empty clause, or by two units
  uint32_t *units; // value words: what every membrane starts with
  uint32_t count;  // nogoods of two literals or more
  uint32_t *starts;
  uint16_t *literals;
  int32_t *outer; // by our literal: the formula's
} Problem;

// False without memory.
bool problem_from_cnf(Problem *problem, const Cnf *cnf, Arena *arena);

static inline uint32_t nogood_width(const Problem *problem, uint32_t nogood) {
  return problem->starts[nogood + 1] - problem->starts[nogood];
}

// The nogoods of some range of widths, and where each literal stands in them.
typedef struct Selection {
  uint32_t count;
  uint32_t *nogoods;     // their numbers in the problem
  uint32_t *starts;      // by literal, and one more; occurrence 0 is left blank
  uint32_t *occurrences; // indices into `nogoods`
  uint32_t end;          // of the occurrences
} Selection;

// False without memory. Free the selection in either case.
bool select_widths(Selection *selection, const Problem *problem, uint32_t least, uint32_t most);
void selection_free(Selection *selection);

#endif
