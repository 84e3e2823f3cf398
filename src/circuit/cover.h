// Covers an AIG with full adders, whatever gates they were made of.
#ifndef SRC_CIRCUIT_COVER_H
#define SRC_CIRCUIT_COVER_H

#include "src/circuit/aig.h"

// How a node follows from its leaves. An AND node is their sum or their majority; a wire has one
// leaf. Missing leaves are node 0.
typedef struct Match {
  uint32_t leaves[3];
  uint8_t flips; // a bit for each leaf that is negated
  bool is_sum;
  uint32_t twin;    // the node that is the other output of the same adder, or 0
  uint32_t readers; // adders, wires and constraints
} Match;

// By node. Those that neither a constraint nor a wire needs have no readers. NULL without memory.
Match *cover_aig(const Aig *aig, Arena *arena);

#endif
