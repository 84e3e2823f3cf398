// How far an engine has come.
#ifndef BASE_STATS_H
#define BASE_STATS_H

#include "base/sizes.h"

enum { MAX_STAGES = 6 };

typedef struct Stage {
  const char *name; // static text; NULL past the last stage
  double seconds;
} Stage;

// Those that learning tunes as it runs: learning.restart, learning.decay and sharing.backlog.
typedef struct HabitConstants {
  double restart, decay, backlog;
} HabitConstants;

typedef struct Stats {
  const char *device;   // its name; NULL until it is open
  const char *strategy; // static text; NULL until one is chosen
  uint64_t steps, membranes, conflicts, flips;
  uint64_t satisfied;                  // membranes
  uint32_t symmetries, symmetry_cubes; // the generators that were used, and the cubes they left
  uint32_t falsified;    // with flips: the fewest clauses that an assignment has falsified
  double done;           // the fraction of a full run that is finished
  double began;          // the clock when the tables were ready and the solving began; 0 until then
  double seconds;        // of the solving alone
  uint32_t most_cores;   // that it has a use for at present; 0 if only its terms limit them
  bool idle;             // it waits for something else than a core
  bool steady;           // it cannot be paused at present
  HabitConstants habits; // all 0 until they have been tuned
  Stage stages[MAX_STAGES];
} Stats;

#endif
