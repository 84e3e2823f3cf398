// The walk: local searches on all of a device. It can find a model, but never shows that there is
// none.
#ifndef SRC_WALK_WALK_H
#define SRC_WALK_WALK_H

#include "base/answer.h"
#include "base/monitor.h"
#include "base/tuning.h"
#include "kernels/device/device.h"
#include "src/cnf/cnf.h"

typedef struct WalkOptions {
  const Tuning *tuning;
  uint64_t seed;
  size_t memory;   // the most bytes to take on the device; 0 for the tuning's
  bool repeatable; // no clock has a say on a GPU either
  bool simplify;   // blocked clauses are left out
  bool symmetry;   // some walkers keep to symmetric assignments
} WalkOptions;

// Walks until it has filled `model` or is stopped, and asks the monitor for cores before each step.
// In the stats, `falsified` is the fewest clauses so far, and `done` the share of the others. The
// same seed gives the same model on one thread, or on one kind of GPU if it is repeatable.
Answer walk_solve(const Cnf *cnf, Device *device, const WalkOptions *options, Monitor *monitor,
                  bool *model, Failure *failure);

#endif
