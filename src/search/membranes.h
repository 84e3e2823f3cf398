// Membranes on the host, and their translation from cubes and into cubes and models.
#ifndef SRC_SEARCH_MEMBRANES_H
#define SRC_SEARCH_MEMBRANES_H

#include "src/cnf/cnf.h"

typedef struct Membranes {
  Columns columns;           // its stride is the capacity
  uint32_t *nodes;           // for a proof, each one's place in the tree
  uint32_t *order, *scratch; // for membranes_arrange
  uint32_t count;
} Membranes;

static inline uint32_t membrane_words(const Shape *shape) {
  return shape->head_words + shape->value_words;
}

// Empties the list and makes room for `capacity`. False without memory.
bool membranes_reserve(Membranes *membranes, const Shape *shape, uint32_t capacity);
void membranes_free(Membranes *membranes);

// Appends the cube, which ends at 0, unless it contradicts itself or the formula's units.
bool membranes_add_cube(Membranes *membranes, const Cnf *cnf, const int32_t *cube);

// Keeps the first `count` members that `order` names, in that order.
void membranes_arrange(Membranes *membranes, const Shape *shape, uint32_t count);

uint32_t membrane_assigned(const Membranes *membranes, const Shape *shape, uint32_t slot);

// Appends the membrane's decisions as a cube. False without memory.
bool membrane_to_cube(const Membranes *membranes, const Cnf *cnf, uint32_t slot, Lists *cubes);

// Sets `values`, by the formula's variable, to 1 or -1, or to 0 for a variable that is free.
// Variables that never occur are left alone.
void membrane_to_values(const Membranes *membranes, const Cnf *cnf, uint32_t slot, int8_t *values);

#endif
