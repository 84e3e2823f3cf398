// What is left of a problem once its units have been propagated.
#ifndef SRC_CIRCUIT_RESIDUE_H
#define SRC_CIRCUIT_RESIDUE_H

#include "base/arena.h"
#include "src/cnf/traversal.h"

typedef struct Residue {
  Problem problem; // more units, and fewer and shorter nogoods, in the arena
  Selection all;   // of its nogoods
} Residue;

// False without memory. Free the residue in either case.
bool residue_create(Residue *residue, const Problem *problem, Arena *arena);
void residue_free(Residue *residue);

static inline bool is_constant(const Problem *problem, uint32_t variable) {
  return is_unit(problem, 2 * variable) || is_unit(problem, 2 * variable + 1);
}

static inline uint32_t occurrences_of(const Residue *residue, uint32_t literal) {
  return residue->all.starts[literal + 1] - residue->all.starts[literal];
}

#endif
