// A candidate is a variant of the formula, a strategy and its constants. Its samples say how long
// its search would take, and its constants can be tuned to make that less.
#ifndef SRC_TRIAL_CANDIDATE_H
#define SRC_TRIAL_CANDIDATE_H

#include "base/optimiser.h"
#include "src/search/samples.h"

// It must stay in place, since its plan points to its tuning.
typedef struct Candidate {
  Tuning tuning; // which also names the variant and the strategy
  Plan plan;
  const Lists *cubes;
  double membranes, speed; // the speed is 0 if it is out of the running
  uint32_t failures;       // rounds of tuning in a row without a gain
  bool has_gained;
  const TuningRow *constants[MAX_DIMENSIONS]; // those that are tuned
  Optimiser optimiser;                        // over their logarithms
} Candidate;

static inline double candidate_seconds(const Candidate *candidate) {
  return candidate->membranes / candidate->speed;
}

// Set the tuning first. The constants that are not at their defaults in `given` stay as they are,
// and so do all if that is NULL. False if the strategy cannot take the formula. Free the plan in
// either case.
bool candidate_create(Candidate *candidate, const StrategyKind *kind, const Cnf *cnf,
                      const Lists *cubes, StrategyOptions options, const Tuning *given);

// Its first size, from a sample on each part of the device, and then its speed.
void candidate_count(Candidate *candidate, Sampling *sampling, Random *random);
void candidate_time(Candidate *candidate, Sampling *sampling);

// Lets the tuning start from the constants of another with the same strategy.
void candidate_start_from(Candidate *candidate, const Tuning *tuning);

// A few generations, whose outcome then meets the present constants on fresh samples. Returns by
// what factor the candidate has become quicker: 1 if its constants stay.
double candidate_tune(Candidate *candidate, Sampling *sampling, Random *random);

#endif
