// Stops a search after some steps, and holds the work that it leaves.
#ifndef TESTS_SUPPORT_STINT_H
#define TESTS_SUPPORT_STINT_H

#include "src/search/search.h"

typedef struct Stint {
  Meter meter;
  uint64_t steps;
  Lists left;
  Tiers tiers;
  uint32_t keeps;
} Stint;

// The trace and the keeper of the search, each with the stint as its first argument.
void stint_count_down(void *listener, const StepTrace *step);
bool stint_keep(void *self, const Lists *unfinished, const Tiers *tiers, Failure *failure);

#endif
