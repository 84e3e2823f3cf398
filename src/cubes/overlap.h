// Counts add up over cubes only if no assignment lies in two of them.
#ifndef SRC_CUBES_OVERLAP_H
#define SRC_CUBES_OVERLAP_H

#include "base/failure.h"
#include "src/formula/formula.h"

// False if two of the formula's cubes overlap, which the failure names, or without memory. Leaves
// of a decision tree are told apart as the tree did it; any other cubes are compared in pairs.
bool cubes_disjoint(const Formula *formula, Failure *failure);

#endif
