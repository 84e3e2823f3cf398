// Checks a window backward on several threads, and only the lemmas that later ones need.
//
// The lemmas that cite others go first, in bundles and in any order. For the rest
// each thread takes the latest segment that is left. While any later one is still being checked, a
// lemma that may be used there is checked on suspicion; the writer drops it if nothing did.
#ifndef SRC_LRAT_BACKWARD_H
#define SRC_LRAT_BACKWARD_H

#include "base/stop.h"
#include "base/tuning.h"
#include "src/lrat/window.h"

typedef struct Derivations {
  uint32_t **hints; // by clause: their number, and then they; NULL if it was not checked
  Arena arena;
} Derivations;

// The window must be closed. Derives the clauses that are `wanted` and have no id yet. False
// without a failure if it was stopped. Release the arena in any case.
bool derive_backward(Derivations *derivations, Window *window, const bool *wanted, uint32_t threads,
                     const Tuning *tuning, const Stop *stop, Failure *failure);

#endif
