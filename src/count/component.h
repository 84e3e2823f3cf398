// Finds the components of a formula under a trail: free variables that open clauses link.
#ifndef SRC_COUNT_COMPONENT_H
#define SRC_COUNT_COMPONENT_H

#include "src/cnf/trail.h"
#include "src/count/fingerprint.h"

typedef struct Finder {
  Trail trail;
  uint64_t found;           // components so far
  uint64_t *variable_marks; // the number of the last component that each was in,
  uint64_t *clause_marks;   // and each clause
  uint32_t *variables;      // a stack of components
  size_t size, capacity;
  Arena arena;
} Finder;

typedef struct Component {
  size_t first, end;       // its variables on the stack
  Fingerprint fingerprint; // of those and its clauses, which fix its count
} Component;

// False without memory. Free the finder in either case.
bool finder_create(Finder *finder, const Cnf *cnf);
void finder_free(Finder *finder);

// Whether the variable is free, and in none of the components after the first so many.
static inline bool finder_is_new(const Finder *finder, uint32_t variable, uint64_t found) {
  return trail_is_free(&finder->trail, 2 * variable) && finder->variable_marks[variable] <= found;
}

// Puts the component of a free variable on the stack. False without memory.
bool finder_push(Finder *finder, uint32_t seed, Component *component);

#endif
