// Deals the cores to the engines of a race, by how each is getting on.
#ifndef SRC_RACE_ALLOT_H
#define SRC_RACE_ALLOT_H

#include "base/sizes.h"

// An engine's claim to cores. Times count only the seconds in which it had any.
typedef struct Claim {
  bool present; // in the race
  bool seated;  // it has a core now
  double served;
  double left, advanced; // the share of its work that was left at its last advance, and when
  double began;          // when its present attempt began
} Claim;

typedef struct Claims {
  Claim search, cdcl, walk;
  bool on_gpu; // the search then needs just one core
  bool expect_model;
} Claims;

typedef struct Allotment {
  uint32_t search, cdcl, walks;
} Allotment;

// Notes that an allotment has held for so long.
void claims_serve(Claims *claims, Allotment given, double seconds);

// Note an engine's progress, given as Stats.done.
void claim_note_search(Claim *search, double done);
void claim_note_walk(Claim *walk, double done);

// Forgets the progress so far, for an engine that starts afresh.
void claim_restart(Claim *claim);

// Never more than `cores` in all, and at least one if any engine is present.
Allotment allot(const Claims *claims, uint32_t cores);

#endif
