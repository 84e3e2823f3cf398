// Tells from random assignments how much of the enumeration the constraints will spare.
#ifndef SRC_CIRCUIT_FORESIGHT_H
#define SRC_CIRCUIT_FORESIGHT_H

#include "src/circuit/network.h"

// Roughly how many assignments have to be tried, if those are skipped that a constraint rules out
// before the last `lane_inputs` inputs are read. Infinite without memory.
double foresee_assignments(const Network *network, uint32_t lane_inputs, Arena *arena);

#endif
