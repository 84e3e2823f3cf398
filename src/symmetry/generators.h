// Finds symmetries of a problem, within a fixed amount of work.
#ifndef SRC_SYMMETRY_GENERATORS_H
#define SRC_SYMMETRY_GENERATORS_H

#include "src/cnf/problem.h"
#include "src/symmetry/group.h"

// Adds symmetries to the empty group, each checked against the nogoods. They may generate only a
// part of the problem's group, and are none if that leaves the most frequent variables alone. False
// without memory.
bool find_generators(const Problem *problem, Group *group);

#endif
