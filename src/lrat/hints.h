// Finds the hints of lemmas, the latest first: the clauses that become units in turn once the lemma
// is negated, and then the one that is false.
#ifndef SRC_LRAT_HINTS_H
#define SRC_LRAT_HINTS_H

#include "src/lrat/propagator.h"

typedef struct Hinter {
  Propagator propagator;
  bool *is_needed;
  uint32_t previous; // lemma, or NO_CLAUSE
  uint32_t
      *explained; // by variable: the last lemma that had it among its own or its hints', plus 1
  struct Explanation *stack;
  uint32_t *hints, hint_count;
  Indices waiting; // cited clauses that have not fired
} Hinter;

// Threads share the marks, and most are set already.
static inline void mark_needed(bool *is_needed, uint32_t clause) {
  if (!__atomic_load_n(&is_needed[clause], __ATOMIC_RELAXED))
    __atomic_store_n(&is_needed[clause], true, __ATOMIC_RELAXED);
}

// Free it in any case. A shortage, now or later, shows in the propagator.
void hinter_create(Hinter *hinter, const Window *window, bool *is_needed);
void hinter_free(Hinter *hinter);

// Marks the hints as needed. The lemma's citations must have been turned into clauses. False if it
// does not follow by unit propagation.
bool find_hints(Hinter *hinter, uint32_t lemma);

#endif
