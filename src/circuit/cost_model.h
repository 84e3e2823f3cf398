// Tells from random assignments how much of the enumeration the constraints will spare.
#ifndef SRC_CIRCUIT_COST_MODEL_H
#define SRC_CIRCUIT_COST_MODEL_H

#include "src/circuit/aig.h"

// Roughly how many assignments have to be tried, if those are skipped that a constraint rules out
// before the last `lane_inputs` inputs are read. Infinite without memory.
double expected_assignments(const Aig *aig, uint32_t lane_inputs, Arena *arena);

#endif
