// Distributes the cubes of a split among its shares.
#ifndef SRC_CUBES_DISTRIBUTE_H
#define SRC_CUBES_DISTRIBUTE_H

#include "src/formula/formula.h"

// Fills `count` empty lists from `cubes`, which run from the heaviest down. Each share is shuffled,
// so that its first cubes are a fair sample of it. False without memory.
bool distribute_cubes(const Lists *cubes, uint32_t count, Lists *shares);

#endif
