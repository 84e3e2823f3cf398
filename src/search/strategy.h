// A strategy of evolution, ready on its device. The pool knows it by this interface alone.
#ifndef SRC_SEARCH_STRATEGY_H
#define SRC_SEARCH_STRATEGY_H

#include "kernels/enumerating/enumerating.h"
#include "kernels/probing/probing.h"
#include "kernels/slicing/slicing.h"
#include "src/search/problem.h"
#include "src/search/search.h"
#include "src/search/store.h"

typedef struct Strategy Strategy;
struct Strategy {
  Evolution evolution;
  uint32_t tile;     // membranes that a team takes at once
  uint32_t batch;    // membranes that keep the device busy
  size_t note_bytes; // of Step.notes, for each slot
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
                      Store *store, Failure *failure);

// The strategies' own parts. The store's budget, over SCRATCH_SHARE, is for scratch.
enum { SCRATCH_SHARE = 4 };
void probing_prepare(Strategy *strategy, const Problem *problem, Store *store);
bool slicing_fits(const Problem *problem, const Store *store);
void slicing_prepare(Strategy *strategy, const Problem *problem, bool repeatable, Store *store);

#endif
