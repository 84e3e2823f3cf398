// A formula's clauses as a set, and the one test of whether a permutation is a symmetry.
#ifndef SRC_SYMMETRY_CLAUSE_SET_H
#define SRC_SYMMETRY_CLAUSE_SET_H

#include "base/map.h"
#include "src/cnf/cnf.h"

typedef struct ClauseSet {
  const Cnf *cnf;
  uint32_t count;
  uint32_t *members; // the clauses, without repeats
  Map by_hash;       // a member plus one
  uint64_t *hashes;  // by literal; their sum is a clause's
  uint64_t *marks;   // by literal: the last look-up that held it
  uint64_t lookups;
} ClauseSet;

// False without memory.
bool clause_set_create(ClauseSet *set, const Cnf *cnf, Arena *arena);

// Whether `image`, by literal, is a permutation that respects negation and maps the units and the
// clauses onto themselves. A true answer is exact: hashes only say where to look.
bool is_symmetry(ClauseSet *set, const uint16_t *image);

#endif
