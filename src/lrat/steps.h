// Steps of LRAT, spelled in memory.
#ifndef SRC_LRAT_STEPS_H
#define SRC_LRAT_STEPS_H

#include "src/proof/drat.h"

// Set the first two members, and leave the others zero.
typedef struct Steps {
  bool binary;
  uint64_t last_id;
  uint8_t *bytes;
  size_t length, capacity;
  uint64_t *spent; // clauses that wait to be deleted
  size_t spent_count, spent_capacity;
  bool exhausted; // memory has run out, and the steps are of no use
} Steps;

// Makes room for so many numbers, and those that open and close a step.
bool steps_reserve(Steps *steps, size_t numbers);

// Begins a lemma with the next id, and with that room.
bool steps_begin(Steps *steps, size_t numbers);

static inline void steps_add(Steps *steps, int64_t number) {
  steps->length += drat_encode(steps->binary, number, steps->bytes + steps->length);
}

// Adds the closing zero.
void steps_end(Steps *steps);

// The clause is deleted before one of the next lemmas, or by steps_delete_spent.
void steps_spend(Steps *steps, uint64_t id);
void steps_delete_spent(Steps *steps);

void steps_free(Steps *steps);

#endif
