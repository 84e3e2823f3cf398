// Unit propagation for one thread that goes backward through a window.
//
// Clauses that the proof needs anyway make up the "core", and the "spare" ones get a turn only when
// those have nothing to add (Heule, Hunt and Wetzler, 2013). The trail has a level for each unit
// clause, and then for each assumption that the next lemma may share.
#ifndef SRC_LRAT_PROPAGATOR_H
#define SRC_LRAT_PROPAGATOR_H

#include "src/lrat/window.h"

typedef enum ClauseRank { RANK_CORE, RANK_SPARE, RANK_COUNT } ClauseRank;

typedef struct Assignment {
  uint32_t reason, level, place; // the reason is a clause, or NO_CLAUSE
} Assignment;

typedef struct TrailLevel {
  uint32_t start, horizon; // as they were before it
} TrailLevel;

typedef struct Propagator {
  const Window *window;
  const bool *is_needed; // by clause; other threads add to it
  uint32_t now;          // the lemma in hand; clauses from this one on are gone
  size_t endings;        // of the window's, so many are still to come into force
  uint32_t unit_levels;  // one for each unit before `now`
  Indices copies;        // of clauses, in which to move the watched literals
  size_t collection_due;
  struct Watches *watches[RANK_COUNT]; // by literal
  int8_t *values;                      // by literal: 1 for true, -1 for false
  Assignment *assignments;             // by variable
  uint32_t *trail;
  TrailLevel *levels;
  uint32_t top, head, level;
  uint32_t horizon; // all reasons lie before this clause
  uint32_t conflict;
  Indices fired; // the copies of the spare clauses that have been reasons for this lemma
  bool exhausted;
  Arena arena;
} Propagator;

// Free it in any case. The window must be closed.
void propagator_create(Propagator *propagator, const Window *window, const bool *is_needed);
void propagator_free(Propagator *propagator);

// Goes back to just before that lemma, and undoes all but the first `kept` assumptions.
void propagator_rewind(Propagator *propagator, uint32_t lemma, uint32_t kept);

// Those that follow give false at a conflict, and leave the clause in `conflict`.

// Makes sure that the units have their levels.
bool propagate_units(Propagator *propagator);

// Assumes the negations of the literals on one new level, and propagates over the core.
bool propagate_negations(Propagator *propagator, const uint32_t *literals, uint32_t count);

// Assigns an open literal, and propagates over the core.
bool propagate_implied(Propagator *propagator, uint32_t literal, uint32_t reason);

// Lets one spare clause fire, if there is one from the trail's place `*cursor` on, and propagates
// over the core.
bool propagate_spare(Propagator *propagator, uint32_t *cursor);

// After a conflict: undoes its level, and moves the spare clauses that it needed to the core.
void propagator_conclude(Propagator *propagator);

#endif
