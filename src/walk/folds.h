// Many extreme colourings are symmetric, and are found sooner among the symmetric assignments
// alone. Any model of a folded formula is one of the whole, so a poor fold costs only time.
#ifndef SRC_WALK_FOLDS_H
#define SRC_WALK_FOLDS_H

#include "src/walk/variant.h"

// Returns how many it has put in `folds`, the most promising first. They last as long as the arena.
// No clock has a say, and a shortage of memory only makes them fewer.
uint32_t find_folds(const Cnf *cnf, const Tuning *tuning, Fold *folds, uint32_t most, Arena *arena);

#endif
