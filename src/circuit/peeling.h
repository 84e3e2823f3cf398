// Tells which way reversible gates point, from the outputs backwards: a variable that only one gate
// is left to hold can be its output, whatever the rest do.
#ifndef SRC_CIRCUIT_PEELING_H
#define SRC_CIRCUIT_PEELING_H

#include "src/circuit/gates.h"

// By variable: whether it came off as an output. Gates with fewer fanins than `least_fanins` are
// passed over. NULL without memory.
const bool *peel_outputs(const Gates *gates, uint32_t variables, uint32_t least_fanins,
                         Arena *arena);

#endif
