// A problem seen as a circuit: every variable is a constant, an input or the output of one gate.
// The nogoods that the gates do not account for are its constraints.
#ifndef SRC_CIRCUIT_CIRCUIT_H
#define SRC_CIRCUIT_CIRCUIT_H

#include "kernels/enumerating/enumerating.h"
#include "src/circuit/gates.h"

typedef struct Circuit {
  Residue residue;
  uint32_t input_count, gate_count;
  uint16_t inputs[MAX_INPUTS]; // variables
  Gate *gates;                 // each after those of its fanins
} Circuit;

// False if it takes more inputs, or the arena is exhausted. Free the circuit in either case.
bool circuit_recover(Circuit *circuit, const Problem *problem, uint32_t most_inputs,
                     bool keep_models, Arena *arena);
void circuit_free(Circuit *circuit);

#endif
