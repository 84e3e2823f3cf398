// Clauses that leave, of the models that symmetries turn into each other, at least one.
#ifndef SRC_SYMMETRY_BREAKING_H
#define SRC_SYMMETRY_BREAKING_H

#include "base/tuning.h"
#include "src/cnf/cnf.h"

enum { MAX_BREAKING_VARIABLES = 1 << 16 };

// The most variables that a formula of so many has afterwards. Every model needs room for them.
static inline uint32_t breaking_limit(uint32_t variables) {
  enum { FOR_EACH = 64 };
  return variables + FOR_EACH * min_u32(variables, MAX_BREAKING_VARIABLES / FOR_EACH);
}

// Appends the clauses to `extended`, in the file's numbering. They may bring new variables, which
// follow those that it has. The store's units have been propagated. No clock has a say. False
// without memory.
bool break_symmetries(const Cnf *cnf, const Tuning *tuning, Formula *extended,
                      uint32_t *generators);

#endif
