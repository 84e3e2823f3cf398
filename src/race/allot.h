// Gives the cores to the workers of a race, by how each is getting on.
#ifndef SRC_RACE_ALLOT_H
#define SRC_RACE_ALLOT_H

#include "base/sizes.h"

// How an engine's progress is judged, and what it gets for it.
typedef struct Terms {
  // An advance shrinks the work left by this fraction. With 0 the engine is "blind": it shows none.
  double advance;
  double patience;               // the least seconds without an advance that count as a stall
  double weight, stalled_weight; // its right to a contested core, where a blind engine has 1
  uint32_t cores, stalled_cores; // the most that it can use
  // If its progress foretells its end, its right rises to `hope` times the seconds of the race over
  // the seconds that it still needs, up to `most_weight`.
  double hope, most_weight;
} Terms;

// How far a worker had come after so many seconds of a core, and after how many it seemed to end.
typedef struct Mark {
  double work, done, end;
} Mark;

// Set `terms`, and `present` while the worker wants cores. Times count only while it has some.
typedef struct Claim {
  Terms terms;
  bool present;
  uint32_t most_cores; // that it has a use for at present; 0 if only its terms limit them
  bool steady;         // it cannot be paused at present, so it keeps a core
  uint32_t given;
  double age, served;
  double done, advanced; // its progress at its last advance, and when that was
  Mark older, old, now;  // for the forecast, which goes by the latest part of its work
  double weight, due;    // its right, and the cores that come of it
  double credit;         // seconds of a core that it is owed
} Claim;

// Notes that the last allotment has held for so long, and brought the worker so far.
void claim_note(Claim *claim, double done, double seconds);

// Sets `given` for the next `seconds`, never to more than `cores` in all. No claim starves.
void allot(Claim *claims, uint32_t count, uint32_t cores, double seconds);

#endif
