// A problem's nogoods as a set, and the one test of whether a permutation is a symmetry.
#ifndef SRC_SYMMETRY_NOGOODS_H
#define SRC_SYMMETRY_NOGOODS_H

#include "src/cnf/traversal.h"

typedef struct NogoodSet {
  const Problem *problem;
  uint32_t count;
  uint32_t *members; // one number in the problem for each different nogood
  uint32_t *table;   // open addressing: such a number plus one, or 0
  uint32_t mask;
  uint32_t *keys;  // by literal: random bits, whose sum is a nogood's hash
  uint64_t *marks; // by literal: the last look-up that held it
  uint64_t lookups;
} NogoodSet;

// False without memory. Free the set in either case.
bool nogood_set_create(NogoodSet *set, const Problem *problem);
void nogood_set_free(NogoodSet *set);

// Whether `image`, by literal, is a permutation that respects negation and maps the units and the
// nogoods onto themselves. The answer is exact: hashes only say where to look.
bool is_symmetry(NogoodSet *set, const uint16_t *image);

#endif
