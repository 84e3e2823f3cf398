// Cuts the top of the tree into cubes, and leaves out those that mirror others.
#ifndef SRC_SYMMETRY_ORBITAL_H
#define SRC_SYMMETRY_ORBITAL_H

#include "base/tuning.h"
#include "src/cnf/cnf.h"

// Fills the empty `cubes` with at most `most`, in the formula's numbering. They do not overlap, and
// hold a model if the formula has one, but not every model. If no symmetry is of use, there are no
// cubes and no generators. No clock has a say. False without memory.
bool cut_by_symmetry(const Cnf *cnf, const Tuning *tuning, uint32_t most, Lists *cubes,
                     uint32_t *generators);

#endif
