// The host's side of the search for witnesses: packs its tables.
#ifndef SRC_COUNT_WITNESSING_H
#define SRC_COUNT_WITNESSING_H

#include "base/goal.h"
#include "base/tuning.h"
#include "kernels/device/device_arena.h"
#include "kernels/witness/witness.h"
#include "src/cnf/cnf.h"

// It has no teams if there are no hidden variables, or if a count can take their witnesses for
// granted. A shortage of memory shows in the arena.
Witnessing witnessing_load(const Cnf *cnf, Goal goal, const Tuning *tuning, DeviceArena *arena);

// Follows the evolution of a step.
static inline void witnessing_run(const Witnessing *witnessing, Device *device, const Step *step) {
  if (witnessing->teams)
    PICK_KERNELS(device, witness_kernels)->find(device, witnessing, step);
}

#endif
