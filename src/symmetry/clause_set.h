// A problem's nogoods as a set, and the one test of whether a permutation is a symmetry.
#ifndef SRC_SYMMETRY_CLAUSE_SET_H
#define SRC_SYMMETRY_CLAUSE_SET_H

#include "src/cnf/traversal.h"

typedef struct ClauseSet {
  const Problem *problem;
  uint32_t count;
  uint32_t *members; // one number in the problem for each different nogood
  uint32_t *table;   // open addressing: such a number plus one, or 0
  uint32_t mask;
  uint32_t *keys;  // by literal: random bits, whose sum is a nogood's hash
  uint64_t *marks; // by literal: the last look-up that held it
  uint64_t lookups;
} ClauseSet;

// False without memory. Free the set in either case.
bool clause_set_create(ClauseSet *set, const Problem *problem);
void clause_set_free(ClauseSet *set);

// Whether `image`, by literal, is a permutation that respects negation and maps the units and the
// nogoods onto themselves. The answer is exact: hashes only say where to look.
bool is_symmetry(ClauseSet *set, const uint16_t *image);

#endif
