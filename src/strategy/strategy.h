// A strategy of evolution, ready on its device. The pool knows it by this interface alone.
#ifndef SRC_STRATEGY_STRATEGY_H
#define SRC_STRATEGY_STRATEGY_H

#include "kernels/device/device_arena.h"
#include "kernels/enumerating/enumerating.h"
#include "kernels/probing/probing.h"
#include "kernels/slicing/slicing.h"
#include "src/cnf/problem.h"
#include "src/search/search.h"

typedef struct Strategy Strategy;
struct Strategy {
  Evolution evolution;
  uint32_t tile;             // membranes that a team takes at once
  uint32_t batch;            // membranes that keep the device busy
  size_t slot_scratch_bytes; // of Step.slot_scratch, for each slot
  void (*evolve)(Device *device, const Strategy *strategy, const Step *step);
  union {
    Probing probing;
    Slicing slicing;
    Enumerating enumerating;
  };
};

// Chooses the strategy and puts its tables in the store. False if the forced one cannot take the
// formula; a shortage of memory shows in the store.
bool strategy_prepare(Strategy *strategy, const Problem *problem, const SearchOptions *options,
                      DeviceArena *store, Failure *failure);

// The strategies' own parts. The store's budget, over SCRATCH_SHARE, is for scratch.
enum { SCRATCH_SHARE = 4 };
void probing_prepare(Strategy *strategy, const Problem *problem, DeviceArena *store);
bool slicing_fits(const Problem *problem, const DeviceArena *store);
void slicing_prepare(Strategy *strategy, const Problem *problem, bool repeatable,
                     DeviceArena *store);

#endif
