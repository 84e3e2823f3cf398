// A circuit as an and-inverter graph, in which equal nodes are merged. An edge is twice a node,
// plus one if it is negated. Node 0 is false, and each node comes after its operands.
#ifndef SRC_CIRCUIT_AIG_H
#define SRC_CIRCUIT_AIG_H

#include "src/circuit/circuit.h"

// A formula gives at most one node for each literal of its clauses, and two for each variable.
enum { NODE_BITS = 21, AIG_MAX_LITERALS = 500000 };

typedef enum NodeKind { NODE_FALSE, NODE_INPUT, NODE_AND, NODE_WIRE, NODE_ONE_SIDED_WIRE } NodeKind;

typedef struct Node {
  NodeKind kind;
  uint32_t literal;  // of an input or a wire
  uint32_t edges[2]; // a wire has one, whose value it passes on
  uint32_t depth;
  uint64_t support; // a bit for each input below it
} Node;

typedef struct Aig {
  Node *nodes;
  uint32_t *constraints; // edges that must be false, those first that need the fewest inputs
  uint32_t count, constraint_count;
} Aig;

// With `wires`, each variable has a node of that kind. False without memory.
bool aig_build(Aig *aig, const Circuit *circuit, bool wires, Arena *arena);

// A straight-line program that keeps few wires alive at a time, with its tables in `kept` and its
// `leaf_inputs` left to the caller. False if it takes more than MAX_SLOTS, or without memory.
bool program_compile(Program *program, const Aig *aig, Arena *kept, Arena *scratch);

// Roughly how many assignments have to be tried, if those are skipped that a constraint rules out
// before the last `lane_inputs` inputs are read. Infinite without memory.
double expected_assignments(const Aig *aig, uint32_t lane_inputs, const Tuning *tuning,
                            Arena *arena);

#endif
