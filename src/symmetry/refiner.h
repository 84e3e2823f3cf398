// Colour refinement: tells literals apart by the colours of the literals that they share nogoods
// with. A colour is a hash that owes nothing to the numbering, so a symmetry keeps every colour.
#ifndef SRC_SYMMETRY_REFINER_H
#define SRC_SYMMETRY_REFINER_H

#include "src/symmetry/clause_set.h"

typedef uint32_t Colour;

// The literals of one colour.
typedef struct ColourCell {
  Colour colour;
  uint32_t size;
} ColourCell;

// A colouring is an array of colours, by literal.
typedef struct Refiner {
  const ClauseSet *set;
  uint32_t literals;
  uint32_t *sums;    // by literal: over its nogoods
  ColourCell *cells; // of the last colouring, by open addressing
  uint32_t mask, cell_count;
  uint64_t work; // literals visited so far
} Refiner;

// False without memory. Free the refiner in either case.
bool refiner_create(Refiner *refiner, const ClauseSet *set);
void refiner_free(Refiner *refiner);

// Colours by the units alone. Variables in no nogood get colours of their own.
void colour_afresh(Refiner *refiner, Colour *colours);

// Gives one literal a new colour, which depends only on its old one.
void individualize(Refiner *refiner, Colour *colours, uint32_t literal);

// One round. False once another would split no cell.
bool refine_once(Refiner *refiner, Colour *colours);

// How many literals have that colour in the last colouring.
uint32_t cell_size(const Refiner *refiner, Colour colour);

#endif
