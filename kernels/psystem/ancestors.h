// How the hybrid mode stores a tile of membranes.
//
// Without ages, a membrane is the set of clauses for which it has a mark. Division and evolution
// make these sets for the first variables: the ancestors. The last few variables add the same marks
// below every ancestor, so they are run once, bit-sliced: a clause's plane has a bit for each
// descendant, set if that one gains a mark. The check then joins the two, a bit to a membrane.
#ifndef KERNELS_PSYSTEM_ANCESTORS_H
#define KERNELS_PSYSTEM_ANCESTORS_H

#include "base/sizes.h"

enum {
  PLANE_WORDS = 8,      // of a plane, for each lane of a warp
  UNIT_SET_WORDS = 256, // a unit of division or evolution
  UNIT_ANCESTORS = 16,  // a unit of the check
};

typedef struct Ancestors {
  uint32_t clauses;
  uint32_t set_shift; // a set of clauses takes 2^set_shift words; its spare bits are ones

  uint32_t count;  // a power of two
  uint64_t first;  // the values of the first ancestor, as a numeral; the others follow in order
  uint32_t *marks; // [ancestor][word]
  const uint32_t *parents; // division: the marks of the generation before
  const uint32_t *gains;   // evolution: [value][word], the clauses that the variable satisfies

  uint32_t plane_variables;
  const uint32_t *planes; // [clause][descendant], and a last plane of the descendants that exist
} Ancestors;

#endif
