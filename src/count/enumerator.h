// Spells out the models that a satisfied membrane stands for, and checks each against the clauses.
//
// A model is handed over at once, though its cube may yet move to another device and be searched
// again. So the models of unfinished cubes are remembered, and those of a moved one passed over.
// Where a rival engine lists too, all models are remembered, until they are so many that the next
// to list one has to go on alone.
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

typedef struct Listing {
  ModelReceiver *receive; // gets a whole model for each projection
  void *receiver;
  // Under a projection: turns a model of the formula that is searched into one of the original. May
  // be NULL.
  void (*repair)(const void *repairer, bool *model);
  const void *repairer;
  size_t contested; // the most models to remember for a rival
  uint64_t most;    // to hand over; 0 for all
  Stop *stop_when_full;
} Listing;

// NULL without memory. The formula must outlive the enumerator.
Enumerator *enumerator_create(const Formula *formula, const Listing *listing);
void enumerator_destroy(Enumerator *enumerator);

// `values` has 1, -1, or 0 for a variable that is free. `listed` is NULL for the rival. False if
// stopped or full, and with a failure at a model that falsifies a clause, or once the other engine
// goes on alone.
bool enumerator_list(Enumerator *enumerator, const int8_t *values, Listed *listed, uint32_t cube,
                     const Stop *stop, Failure *failure);

// The cubes from `first` on will be searched again. False without memory.
bool enumerator_expect_again(Enumerator *enumerator, Listed *listed, uint32_t first);

// The models handed over so far.
uint64_t enumerator_count(const Enumerator *enumerator);

// Whether those are the most. Any thread may ask.
bool enumerator_is_full(const Enumerator *enumerator);

#endif
