// Finds the hints of many citing lemmas at once, each in a bit lane.
//
// Such a lemma follows from those that it cites and from the formula, and most of the work is to
// propagate over the formula. One look at a clause does that for all lanes.
#ifndef SRC_LRAT_BUNDLE_H
#define SRC_LRAT_BUNDLE_H

#include "src/lrat/window.h"

enum { BUNDLE_WORDS = 4, BUNDLE_LANES = 64 * BUNDLE_WORDS };

typedef struct LaneSet {
  uint64_t words[BUNDLE_WORDS];
} LaneSet;

typedef struct Bundle {
  uint32_t lemmas[BUNDLE_LANES], count; // the caller puts them here, the earliest first
  Indices hints[BUNDLE_LANES];          // none for a lemma that is left to find_hints
  const Window *window;
  struct Listed *listed; // the formula's clauses, by their place in a sweep
  size_t listed_count;
  size_t *starts;        // by literal, in `occurrences`
  uint32_t *occurrences; // places
  uint64_t *due;         // a bit for each place
  LaneSet *is_false;     // by literal
  LaneSet *is_explained; // by variable
  LaneSet open;          // the lanes without a conflict
  struct Firing *firings;
  struct Citation *citations; // those that have not fired
  size_t firing_count, firing_capacity, citation_count, citation_capacity;
  bool exhausted;
  Arena arena;
} Bundle;

// The formula is what is in force before the clause `first`, and stays so. Free it in any case.
void bundle_create(Bundle *bundle, const Window *window, uint32_t first);
void bundle_free(Bundle *bundle);

// The citations must have been turned into clauses. It leaves off once no more than `stragglers`
// lanes are open.
void bundle_find_hints(Bundle *bundle, uint32_t stragglers);

#endif
