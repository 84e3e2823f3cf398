// A formula in the kernels' terms: only the variables that occur, numbered from the most frequent,
// and each clause negated into a nogood, without repeated literals or tautologies.
#ifndef SRC_CNF_PROBLEM_H
#define SRC_CNF_PROBLEM_H

#include "base/failure.h"
#include "kernels/pool/step.h"
#include "src/formula/formula.h"

enum { SEARCH_MAX_VARIABLES = (1 << VARIABLE_BITS) - 1, SEARCH_MAX_LITERALS = 50000000 };

typedef struct Problem {
  const Formula *formula; // that it was made from
  Shape shape;
  uint32_t declared; // the formula's variables
  bool refuted;      // by an empty clause, or by two units
  uint32_t *units;   // value words: what every membrane starts with
  uint32_t count;    // nogoods of two literals or more
  uint32_t *starts;
  uint16_t *literals;
  uint16_t *inner; // by the formula's variable: our literal for its true value, or NEVER
  int32_t *outer;  // by our literal: the formula's
} Problem;

// False past the limits or without memory. Free the problem in either case.
bool problem_from_formula(Problem *problem, const Formula *formula, Failure *failure);
void problem_free(Problem *problem);

static inline uint32_t inner_literal(const Problem *problem, int32_t literal) {
  return problem->inner[variable_of(literal)] ^ (uint32_t)(literal < 0);
}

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
