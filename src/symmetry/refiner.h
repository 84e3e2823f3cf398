// Colour refinement: tells literals apart by the colours of the clauses that they shorten. A colour
// is a hash that owes nothing to the numbering, so a symmetry keeps every colour.
#ifndef SRC_SYMMETRY_REFINER_H
#define SRC_SYMMETRY_REFINER_H

#include "base/tuning.h"
#include "src/symmetry/clause_set.h"

typedef uint32_t Colour;

// A colouring is an array of colours, by literal. A cell is the literals of one colour.
typedef struct Refiner {
  const ClauseSet *set;
  uint32_t literals;
  uint32_t *sums; // by literal: over the clauses of its negation
  Map cell_sizes; // of the last colouring
  uint32_t cell_count;
  uint64_t work, cell_work; // literals visited so far, and what counting the cells adds
} Refiner;

// False without memory.
bool refiner_create(Refiner *refiner, const ClauseSet *set, const Tuning *tuning, Arena *arena);

// Colours by the units alone. Variables in no clause get colours of their own.
void colour_afresh(Refiner *refiner, Colour *colours);

// Gives one literal a new colour, which depends only on its old one.
void individualize(Refiner *refiner, Colour *colours, uint32_t literal);

// One round. False once another would split no cell.
bool refine_once(Refiner *refiner, Colour *colours);

// How many literals have that colour in the last colouring.
uint32_t cell_size(const Refiner *refiner, Colour colour);

#endif
