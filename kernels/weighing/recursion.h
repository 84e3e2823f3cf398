// The constants of recursive weights. They change the size of the tree, never the answer.
#ifndef KERNELS_WEIGHING_RECURSION_H
#define KERNELS_WEIGHING_RECURSION_H

#include "base/sizes.h"

typedef struct Recursion {
  uint32_t rounds; // of refining the weights
  float base;      // the weight of a literal in no open clause
  float binary;    // an open binary clause against a ternary one
  float rivalry;   // how much the weight of its negation takes from a literal's
} Recursion;

#endif
