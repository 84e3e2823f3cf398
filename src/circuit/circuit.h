// A formula seen as a circuit: every variable is a constant, an input or the output of one gate.
// The clauses that the gates do not account for are its constraints.
#ifndef SRC_CIRCUIT_CIRCUIT_H
#define SRC_CIRCUIT_CIRCUIT_H

#include "kernels/enumerating/enumerating.h"
#include "src/circuit/gates.h"

typedef struct Circuit {
  GateSource source;
  uint32_t input_count, gate_count;
  uint32_t inputs[MAX_INPUTS]; // variables
  Gate *gates;                 // each after those of its fanins
} Circuit;

// False if it takes more inputs, or the arena is exhausted.
bool circuit_recover(Circuit *circuit, const Cnf *cnf, const Tuning *tuning, uint32_t max_inputs,
                     bool keep_models, Arena *arena);

#endif
