// The strategies of evolution, as rows of a table. A plan is what one works out on the host, once
// for all devices; a Strategy is that plan on one device.
#ifndef SRC_STRATEGY_STRATEGY_H
#define SRC_STRATEGY_STRATEGY_H

#include "base/answer.h"
#include "base/goal.h"
#include "base/tuning.h"
#include "kernels/device/device_arena.h"
#include "src/cnf/cnf.h"
#include "src/count/witnessing.h"

enum { SEARCH_MAX_VARIABLES = (1 << VARIABLE_BITS) - 1, SEARCH_MAX_LITERALS = 50000000 };

typedef struct StrategyKind StrategyKind;

// The tuning and the stop must outlive the plan.
typedef struct StrategyOptions {
  Goal goal;
  bool repeatable;
  const Tuning *tuning;
  const Stop *stop;
} StrategyOptions;

// Read-only once it is made. It may be moved.
typedef struct Plan {
  const StrategyKind *kind;
  const Cnf *cnf;
  StrategyOptions options;
  uint32_t breadth; // the variables that it branches on
  // Of an offer: it is the better only if the general strategy's tree has more membranes than this.
  // 0 if there is no doubt.
  double break_even;
  const void *own; // the kind's, in the arena
  Arena arena;
} Plan;

typedef struct Strategy {
  const StrategyKind *kind;
  uint32_t tile;             // membranes that a team takes at once
  uint32_t batch;            // membranes that keep the device busy
  size_t slot_scratch_bytes; // of Step.slot_scratch, for each slot
  bool logs_lemmas;          // a proof needs Step.lemmas
  void *own;                 // the kind's, of its `own_bytes`
  Witnessing witnessing;
} Strategy;

struct Search;
struct CubeQueue;
struct Lease;
struct Estimate;

// A kind that CAN_FILL_POOL has `load` and `evolve`, and the search does the rest. Any other has
// `solve` and `estimate`, and may lie in a later layer.
struct StrategyKind {
  const char *name;
  unsigned can;           // base/goal.h
  uint32_t max_variables; // that occur
  size_t own_bytes;
  // Unless it is `forced`, it also declines a formula that does not suit it.
  bool (*plan)(Plan *plan, bool forced, Failure *failure);
  bool (*load)(Strategy *strategy, const Plan *plan, DeviceArena *arena, Failure *failure);
  void (*evolve)(const Strategy *strategy, Device *device, const Step *step);
  // As search_solve.
  Answer (*solve)(const struct Search *search, const Plan *plan, struct CubeQueue *queue,
                  struct Lease *lease, bool *model);
  // As search_estimate.
  bool (*estimate)(const struct Search *search, const Plan *plan, uint64_t seed, double end,
                   struct Estimate *estimate);
};

// Closed by NULL. The first is the general strategy, which suits any formula and fits any device.
// Of those that suit a formula, a later one is the better.
extern const StrategyKind *const STRATEGIES[];

// The values of --evolution, closed by NULL: "auto", and then the names of STRATEGIES.
extern const char *const STRATEGY_NAMES[];

// NULL for "auto", as for any other word.
const StrategyKind *strategy_named(const char *name);

// Whether a formula in which so many variables occur is within the strategy's limits of size.
bool strategy_takes(const StrategyKind *kind, const Formula *formula, uint32_t variables,
                    Failure *failure);

// False if the kind cannot take the formula or meet the goal. An offer is also false, and quickly
// so, if the formula does not suit the kind. Free the plan in either case.
bool plan_create(Plan *plan, const StrategyKind *kind, const Cnf *cnf,
                 const StrategyOptions *options, Failure *failure);
bool plan_offer(Plan *plan, const StrategyKind *kind, const Cnf *cnf,
                const StrategyOptions *options);
void plan_free(Plan *plan);

// Packs the kernels' tables into the arena, with which the strategy goes. False with a failure, and
// no device memory taken, if the plan does not fit the device; false without one if the plan's stop
// has come. A shortage of memory shows in the arena.
bool strategy_load(Strategy *strategy, const Plan *plan, DeviceArena *arena, Failure *failure);

static inline void strategy_evolve(const Strategy *strategy, Device *device, const Step *step) {
  strategy->kind->evolve(strategy, device, step);
  witnessing_run(&strategy->witnessing, device, step);
}

#endif
