// The membrane search: divide, evolve and check membranes until one is satisfied or none is left.
#ifndef SRC_SEARCH_SEARCH_H
#define SRC_SEARCH_SEARCH_H

#include "base/answer.h"
#include "base/meter.h"
#include "kernels/device/device.h"
#include "kernels/simt/mapping.h"
#include "src/cubes/tiers.h"
#include "src/formula/formula.h"
#include "src/proof/drat.h"
#include "src/search/choose.h"

// What one step did, for --trace.
typedef struct StepTrace {
  uint64_t step;
  uint32_t batch, dissolved, satisfied, children, pool;
} StepTrace;

// Makes the search go on past every model. Under cubes that overlap, a model comes up once for
// each. A callback that returns false ends the search, with the failure that it has set.
typedef struct Census {
  // More models: the sum of digits[i] * 2^(i * digit_bits), times 2^doublings.
  bool (*add)(void *self, const uint64_t *digits, uint32_t digit_count, uint32_t digit_bits,
              uint32_t doublings, Failure *failure);
  // May be NULL. By variable: 1, -1, or 0 where both values give a model.
  bool (*list)(void *self, const int8_t *values, Failure *failure);
  void *self;
} Census;

// Is handed the unfinished work every `seconds`, and when the search is stopped. The cubes cover
// every model that the census has not yet added, and no other. Without a census they hold a model
// if there is one.
typedef struct Keeper {
  bool (*keep)(void *self, const Lists *unfinished, const Tiers *tiers, Failure *failure);
  double seconds;
  void *self;
} Keeper;

typedef struct SearchOptions {
  const StrategyKind *strategy; // NULL leaves it to the search
  const Choice *choice;         // if not NULL, the search uses this and its clause store
  Mapping mapping;
  bool repeatable;
  bool provable; // the same search may be asked for a proof later, and must be able to give one
  bool symmetry; // allows leaving out mirror images of subtrees, where that is safe
  size_t memory_limit;                                  // bytes of device memory; 0 for the default
  uint32_t batch_limit;                                 // 0 for the default
  void (*trace)(void *listener, const StepTrace *step); // may be NULL
  void *listener;
  // Each may be NULL. A proof derives the negation of every cube, which without cubes is the empty
  // clause, and is flushed before ANSWER_UNSAT. It goes with neither a census nor a keeper.
  Drat *proof;
  const Census *census;
  const Keeper *keeper;
  const Tiers *tiers; // of the formula's cubes; without them, all count the same towards `done`
} SearchOptions;

// Searches the formula under its cubes. With ANSWER_SAT it fills `model`, except for a census. A
// formula past the limits, a shortage of memory or a failed device gives ANSWER_UNKNOWN and a
// failure.
Answer search_solve(const Formula *formula, Device *device, const SearchOptions *options,
                    Meter *meter, bool *model, Failure *failure);

#endif
