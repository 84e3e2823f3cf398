// Turns an AIG into a straight-line program that keeps few wires alive at a time.
#ifndef SRC_CIRCUIT_PROGRAM_H
#define SRC_CIRCUIT_PROGRAM_H

#include "src/circuit/aig.h"

// Its tables are in the arena; `leaf_inputs` is left to the caller. False if it takes more than
// MAX_SLOTS, or the arena is exhausted.
bool program_compile(Program *program, const Aig *aig, Arena *arena);

#endif
