// The order in which a window's lemmas are written: depth first from those that are wanted. Lemmas
// that many solvers have made side by side so come together again with their users, and a checker
// has few to hold at a time.
#ifndef SRC_LRAT_ORDER_H
#define SRC_LRAT_ORDER_H

#include "src/lrat/backward.h"

#define OUTLASTS UINT32_MAX // the last use of a wanted clause

// The arrays go by place. The first `old` places are those of the clauses that have their ids.
typedef struct Order {
  uint32_t old, count;
  uint32_t *clauses;
  const uint32_t **hints; // their number, and then their places
  uint32_t *last_uses;    // 0 for none
  uint64_t *numbers;      // the literals and hints of all lemmas before it; also for `count`
} Order;

// It rewrites the hints, and takes its memory from their arena. False without that.
bool order_lemmas(Order *order, const Window *window, Derivations *derivations, const bool *wanted);

#endif
