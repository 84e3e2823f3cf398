// A sample runs as the search does. Whenever the device has been full for a while, it drops most
// of the open cubes, and the rest count for those too. The freed slots make it divide sooner than
// the search would, so where dividing wastes conflicts the estimate is high.
#include <math.h>

#include "src/learning/run.h"

typedef struct Totals {
  double conflicts, membranes; // weighted
  double rate;                 // the most conflicts that a second has had
} Totals;

// Steps for so many seconds, or until no cube is open.
static bool search_period(LearningRun *run, double seconds, double weight, Totals *totals) {
  const Stats before = run->stats;
  const double began = clock_seconds();
  bool going;
  do
    going = learning_step(run) && (!run->is_stalled || learning_regrow(run));
  while (going && run->tree.open_leaves && clock_seconds() < began + seconds);
  const double conflicts = (double)(run->stats.conflicts - before.conflicts);
  totals->conflicts += weight * conflicts;
  totals->membranes += weight * (double)(run->stats.membranes - before.membranes);
  totals->rate = fmax(totals->rate, conflicts / fmax(clock_seconds() - began, seconds));
  return going;
}

// The first sample waits longer before it drops anything, in case the whole search is short.
static SampleEnd take_sample(LearningRun *run, Random *random, Totals *totals) {
  const Tuning *tuning = run->tuning;
  const double period = remainder_seconds(tuning);
  const uint32_t thinning = min_u32((uint32_t)tuning->sample_thinning, run->solvers.slots);
  const double first_period = totals->rate > 0 ? period : 3 * period;
  double weight = 1;
  bool going = learning_begin(run, cubes_to_search(run->cnf->formula));
  for (bool is_first = true; going && run->tree.open_leaves && !run->cnf->refuted;
       is_first = false) {
    if (!is_first && 4 * run->tree.open_leaves > run->solvers.slots) {
      cube_tree_thin_out(&run->tree, thinning, random);
      weight *= thinning;
    }
    going = search_period(run, is_first ? first_period : period, weight, totals);
  }
  return !going && !run->satisfiable ? SAMPLE_CUT_SHORT : weight == 1 ? SAMPLE_EXACT : SAMPLE_WHOLE;
}

// The statistics are those of the conflicts, which the time follows, and are scaled at the end.
bool learning_estimate(const Search *search, const Plan *plan, uint64_t seed, double end,
                       Estimate *estimate) {
  LearningRun run;
  Random random = {seed};
  Totals totals = {0};
  for (bool going = learning_open(&run, search, plan);
       going && estimate_wants_more(estimate, end);) {
    const double before = totals.conflicts, began = clock_seconds();
    const SampleEnd how = take_sample(&run, &random, &totals);
    estimate_add(estimate, totals.conflicts - before, how, run.tuning);
    estimate->seconds =
        estimate->exact ? clock_seconds() - began : estimate->membranes / fmax(totals.rate, 1);
    going = how != SAMPLE_CUT_SHORT && !run.satisfiable;
  }
  const double scale = totals.membranes / fmax(totals.conflicts, 1);
  estimate->membranes *= scale;
  estimate->least *= scale;
  estimate->most *= scale;
  estimate->satisfiable = run.satisfiable;
  learning_close(&run);
  return !failed(search->failure);
}
