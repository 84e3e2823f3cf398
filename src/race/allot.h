// Gives the cores to the workers of a race, by how each is getting on.
#ifndef SRC_RACE_ALLOT_H
#define SRC_RACE_ALLOT_H

#include "base/sizes.h"

// How an engine's progress is judged, and what it gets for it.
typedef struct Terms {
  // An advance shrinks the work left by this fraction. With 0 the engine is "blind": it shows none.
  double advance;
  double patience;       // the least seconds without an advance that count as a stall
  double stalled_weight; // its right to a contested core when stalled, where advancing gives 1
  uint32_t cores, stalled_cores; // the most that it can use
} Terms;

// Set `terms`, and `present` while the worker wants cores. Times count only while it has some.
typedef struct Claim {
  Terms terms;
  bool present;
  uint32_t given;
  double served;
  double done, advanced; // its progress at its last advance, and when that was
  double credit;         // seconds of a core that it is owed
} Claim;

// Notes that the last allotment has held for so long, and brought the worker so far.
void claim_note(Claim *claim, double done, double seconds);

// Sets `given` for the next `seconds`, never to more than `cores` in all. No claim starves.
void allot(Claim *claims, uint32_t count, uint32_t cores, double seconds);

#endif
