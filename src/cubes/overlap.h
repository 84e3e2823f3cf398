// Counts add up over cubes only if no assignment lies in two of them.
#ifndef SRC_CUBES_OVERLAP_H
#define SRC_CUBES_OVERLAP_H

#include "base/failure.h"
#include "base/stop.h"
#include "src/formula/formula.h"

// False with a failure if two of the formula's cubes overlap, if that takes too much work to tell,
// or without memory. False with none after a stop.
bool cubes_disjoint(const Formula *formula, const Stop *stop, Failure *failure);

#endif
