// Dividing can multiply the conflicts and help no cube to dissolve, if the variables were badly
// chosen, or if the formula has no good ones. So a tree that has stalled is grown anew, from a
// membrane that has searched its root all along, and a share of the slots goes to a portfolio.
//
// Each period of watching is at least as long as all before it, so that a tree which is merely slow
// loses no more than a constant factor.
#ifndef SRC_LEARNING_REGROWTH_H
#define SRC_LEARNING_REGROWTH_H

#include "src/learning/scheduler.h"

// Starts as all zeros with each lease.
typedef struct Regrowth {
  uint64_t conflicts, watched; // so far, and in the periods that have ended
  uint64_t dissolved;          // in the present one
} Regrowth;

// After a step with so many conflicts.
bool is_regrowth_due(Regrowth *regrowth, Scheduler *scheduler, uint64_t conflicts);

// The proof may be NULL. False without memory.
bool regrow(Scheduler *scheduler, Drat *drat);

#endif
