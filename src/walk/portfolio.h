// Which setting each population follows. A population makes tries, each from a fresh start until it
// has stalled. The settings whose tries come nearest to a model for their time get most of the
// time.
//
// Time is the sum of the steps' planned lengths, so no clock has a say here.
#ifndef SRC_WALK_PORTFOLIO_H
#define SRC_WALK_PORTFOLIO_H

#include "src/walk/populations.h"

typedef struct Standing {
  double prior;
  double seconds;
  double idle_seconds; // of those, in tries that had already reached `fewest`
  double merit;        // of its finished tries, as a logarithm
  double share;        // of the time
  uint32_t tries, running;
  uint32_t fewest;
} Standing;

typedef enum TryState { TRY_NONE, TRY_RUNNING, TRY_PAUSED } TryState;

typedef struct Try {
  TryState state;
  PopulationTask task;
  uint32_t fewest;
  uint32_t turns;                 // before which it has not stalled, as a multiple of the usual
  double seconds, record_seconds; // so far, and when it reached `fewest`
  double turn_end;
  double undivided_flips; // of each walker, since the last division
} Try;

typedef struct Portfolio {
  Populations *populations;
  Standing standings[MAX_WALK_SETTINGS];
  uint32_t count;
  Try *tries;      // by slot
  uint32_t active; // populations in the last step
  uint64_t plain_tries;
  double seconds; // of all populations
} Portfolio;

// False without memory.
bool portfolio_open(Portfolio *portfolio, Populations *populations);

// Enters the settings that the populations have gained with this variant.
void portfolio_add(Portfolio *portfolio, const WalkVariant *variant);

// Writes the tasks for the populations that take the next step.
void portfolio_plan(Portfolio *portfolio);

// Takes in its results and its seconds. A try that has satisfied all clauses is over, since its
// model lay outside the cubes.
void portfolio_review(Portfolio *portfolio, double seconds);

#endif
