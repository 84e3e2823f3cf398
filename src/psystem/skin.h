// The skin and the environment. They hold few kinds of object, so the host runs their rules on
// multiplicities.
#ifndef SRC_PSYSTEM_SKIN_H
#define SRC_PSYSTEM_SKIN_H

#include "base/answer.h"
#include "kernels/psystem/kernels.h"

typedef struct Skin {
  char charge;
  uint32_t clock;    // the index of the D
  uint64_t clocks;   // and its copies
  uint64_t starts;   // E
  uint64_t counters; // C(m+1)
  uint64_t verdicts; // C(m+2)
  uint64_t signals;  // T

  bool signal_sent; // the environment has a T
  Answer answer;    // it has yes, no or neither
} Skin;

#define EMPTY_SKIN ((Skin){.charge = NEUTRAL})

// Runs one step, with what the tally says that the workers sent and took. False if the system had
// halted before it.
bool skin_step(Skin *skin, const Workers *workers, const Tally *tally, uint32_t step);

#endif
