// The one clause store: a formula as every engine reads it. It is made once, and never changed.
//
// Only the variables that occur are numbered, from the most frequent. A literal is twice its
// variable, plus one for the sign that more clauses hold. Variable 0 is a constant.
#ifndef SRC_CNF_CNF_H
#define SRC_CNF_CNF_H

#include "base/failure.h"
#include "base/rows.h"
#include "kernels/pool/step.h"
#include "src/formula/formula.h"

BEGIN_C

typedef struct Cnf {
  const Formula *formula; // that it was made from
  uint32_t variables;     // those that occur in clauses or cubes, and the constant
  uint32_t shown;         // the first so many of them; the others are hidden by a projection
  bool refuted;           // by an empty clause, or by two units
  uint32_t *units;        // a bit for each true literal: what every membrane starts with
  Rows clauses;           // of two or more different variables, in the file's order
  uint32_t *inner;        // by the file's variable: our literal for its true value, or NEVER
  int32_t *outer;         // by our literal: the file's
  Arena arena;
} Cnf;

// False without a failure if it was stopped. Free the store in any case.
bool cnf_create(Cnf *cnf, const Formula *formula, const Stop *stop, Failure *failure);
void cnf_free(Cnf *cnf);

static inline uint32_t inner_literal(const Cnf *cnf, int32_t literal) {
  return cnf->inner[variable_of(literal)] ^ (uint32_t)(literal < 0);
}

static inline bool cnf_is_unit(const Cnf *cnf, uint32_t literal) {
  return cnf->units[literal / 32] >> literal % 32 & 1;
}

// For the tables of kernels, whose literals have two bytes or four.
static inline void store_literal(size_t bytes, void *literals, size_t at, uint32_t literal) {
  if (bytes == sizeof(uint16_t))
    ((uint16_t *)literals)[at] = (uint16_t)literal;
  else
    ((uint32_t *)literals)[at] = literal;
}

// For those who make a store.
static inline void cnf_add_unit(Cnf *cnf, uint32_t literal) {
  cnf->refuted |= cnf_is_unit(cnf, literal ^ 1);
  cnf->units[literal / 32] |= 1U << literal % 32;
}

// Random formulas have little of either, and encodings much of one.
typedef struct Structure {
  double binary; // clauses for each variable
  double spread; // the standard deviation of the variables' occurrences, over their mean
} Structure;

Structure cnf_structure(const Cnf *cnf);

static inline bool cnf_has_hidden(const Cnf *cnf) { return cnf->shown < cnf->variables; }

// The shown variables that never occur, each of which doubles a count.
static inline uint32_t cnf_absent(const Cnf *cnf) {
  return formula_shown(cnf->formula) - (cnf->shown - 1);
}

Shape cnf_shape(const Cnf *cnf);

// By literal, the numbers of its clauses of those widths, ascending. `items` is NULL on a shortage
// or a stop.
Rows cnf_occurrences(const Cnf *cnf, uint32_t min_width, uint32_t max_width, Arena *arena,
                     const Stop *stop);

END_C

#endif
