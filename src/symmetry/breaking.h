// Clauses that leave, of the models that symmetries turn into each other, at least one.
#ifndef SRC_SYMMETRY_BREAKING_H
#define SRC_SYMMETRY_BREAKING_H

#include "base/tuning.h"
#include "src/cnf/cnf.h"

enum { MAX_BREAKING_VARIABLES = 1 << 16 };

// Appends the clauses to `extended`, in the file's numbering. They may bring up to
// MAX_BREAKING_VARIABLES new variables, which follow those that it has. The store's units have been
// propagated. No clock has a say. False without memory.
bool break_symmetries(const Cnf *cnf, const Tuning *tuning, Formula *extended,
                      uint32_t *generators);

#endif
