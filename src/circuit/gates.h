// Finds the ways in which a variable could be the output of a gate.
#ifndef SRC_CIRCUIT_GATES_H
#define SRC_CIRCUIT_GATES_H

#include "src/circuit/residue.h"

typedef enum GateKind {
  GATE_FULL,   // the fanins leave the output no choice
  GATE_PARITY, // the same, with the output as the XOR of the fanins' even literals
  // Half a gate (Plaisted and Greenbaum, 1986): no other nogood holds the output, so it does no
  // harm to make that true whenever these allow. That keeps satisfiability, but loses models.
  GATE_ONE_SIDED,
} GateKind;

// The output is true unless a nogood forbids that whose other variables are all among the fanins.
typedef struct Gate {
  GateKind kind;
  uint32_t output; // a literal
  uint32_t fanin_count;
  const uint16_t *fanins;   // variables
  const struct Gate *other; // the one before it with the same variable, or NULL
  // Its variables also form a gate with another of them as the output, as those of an XOR do. All
  // such gates but the first are repeats.
  bool reversible, repeat;
} Gate;

typedef struct Gates {
  Gate *of;
  uint32_t count;
  uint16_t *fanins; // of all
  uint32_t fanin_count, most_fanins;
  const Gate **last; // by variable
  uint32_t *marks;   // by literal
  bool *claimed;     // by nogood
  uint64_t work;     // scopes visited so far
} Gates;

// False if the arena is exhausted, or as soon as more than `most_inputs` variables have no gate,
// which is how most formulas leave.
bool gates_find(Gates *gates, const Residue *residue, uint32_t most_inputs, bool one_sided_too,
                Arena *arena);

#endif
