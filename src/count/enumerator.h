// Spells out the models that a satisfied membrane stands for, and checks each against the clauses.
//
// A model is handed over at once, though its cube may yet move to another device and be searched
// again. So the models of unfinished cubes are remembered, and those of a moved one passed over.
#ifndef SRC_COUNT_ENUMERATOR_H
#define SRC_COUNT_ENUMERATOR_H

#include "base/failure.h"
#include "base/stop.h"
#include "src/formula/formula.h"

typedef struct Enumerator Enumerator;
typedef void ModelReceiver(void *receiver, const bool *model);

// The models that have come from the numbered cubes of one lease. Starts as all zeros.
typedef struct Listed {
  struct Sighting *models;
  size_t count, capacity;
  uint32_t finished; // the cubes below this are, so that their models may be forgotten
  uint32_t pinned;   // those below this had too many to remember, and cannot be searched again
} Listed;

// NULL without memory. The formula must outlive the enumerator.
Enumerator *enumerator_create(const Formula *formula, ModelReceiver *receive, void *receiver);
void enumerator_destroy(Enumerator *enumerator);

// `values` has 1, -1, or 0 for a variable that is free. False if stopped, and with a failure at a
// model that falsifies a clause.
bool enumerator_list(Enumerator *enumerator, const int8_t *values, Listed *listed, uint32_t cube,
                     const Stop *stop, Failure *failure);

// The cubes from `first` on will be searched again. False without memory.
bool enumerator_expect_again(Enumerator *enumerator, Listed *listed, uint32_t first);

// The models handed over so far.
uint64_t enumerator_count(const Enumerator *enumerator);

#endif
