// What a run is for, and what a strategy, an engine or a job can do.
#ifndef BASE_GOAL_H
#define BASE_GOAL_H

#include "base/sizes.h"

typedef enum Goal {
  GOAL_DECIDE, // a model, or the word that there is none
  GOAL_PROVE,  // the same, with a proof of that word
  GOAL_COUNT,
  GOAL_LIST
} Goal;

// The bits of a table row's `can`. The first four stand for the goals.
enum {
  CAN_DECIDE = 1 << GOAL_DECIDE,
  CAN_PROVE = 1 << GOAL_PROVE,
  CAN_COUNT = 1 << GOAL_COUNT,
  CAN_LIST = 1 << GOAL_LIST,
  CAN_MEET_ANY_GOAL = CAN_DECIDE | CAN_PROVE | CAN_COUNT | CAN_LIST,
  // Of a strategy.
  CAN_USE_SYMMETRY = 1 << 4, // it gains from the cubes that symmetries leave
  CAN_FILL_POOL = 1 << 5,    // its tree can be sampled, cut, repeated and mapped
  CAN_DESCEND = 1 << 6,      // its tree depends on the variables of the first divisions
  CAN_PROJECT = 1 << 7,      // it picks no hidden variable, and propagates to the fixpoint
  CAN_LEARN = 1 << 8,        // it gains from a simplified formula, and its time is unforeseeable
  // Of an engine.
  CAN_REFUTE = 1 << 9,    // it ends on a formula without a model
  CAN_LEASE = 1 << 10,    // it works off the queue's cubes, on any devices; so may a job
  CAN_TAKE_GPU = 1 << 11, // without leases: alone, it runs on the GPUs that are asked for
};

static inline bool can_meet(unsigned can, Goal goal) { return can >> goal & 1; }

static inline bool needs_all_models(Goal goal) { return goal == GOAL_COUNT || goal == GOAL_LIST; }

#endif
