#include "src/trial/candidate.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAIRS = GENERATION_SIZE / 2, MAX_WIDENINGS = 3 };

static bool is_constant_of(const TuningRow *row, const StrategyKind *kind) {
  const size_t length = strlen(kind->name);
  return row->tuned && strncmp(row->name, kind->name, length) == 0 && row->name[length] == '.';
}

void candidate_start_from(Candidate *candidate, const Tuning *tuning) {
  Optimiser *optimiser = &candidate->optimiser;
  for (uint32_t i = 0; i < optimiser->dimensions; i++)
    optimiser->mean[i] =
        fmax(log(tuning_get(tuning, candidate->constants[i])), optimiser->least[i]);
}

bool candidate_create(Candidate *candidate, const StrategyKind *kind, const Cnf *cnf,
                      const Lists *cubes, StrategyOptions options, const Tuning *given) {
  Optimiser *optimiser = &candidate->optimiser;
  for (const TuningRow *row = TUNING_ROWS; given && row->name; row++) {
    if (!is_constant_of(row, kind) || tuning_get(given, row) != row->usual)
      continue;
    const uint32_t i = optimiser->dimensions++;
    assert(i < MAX_DIMENSIONS);
    candidate->constants[i] = row;
    optimiser->least[i] = log(fmax(row->min, row->usual / 100));
    optimiser->most[i] = log(row->max);
    optimiser->spread[i] =
        fmin(candidate->tuning.tune_spread, (optimiser->most[i] - optimiser->least[i]) / 6);
  }
  candidate_start_from(candidate, &candidate->tuning);
  candidate->cubes = cubes;
  options.tuning = &candidate->tuning;
  return plan_create(&candidate->plan, kind, cnf, &options, &(Failure){0});
}

// Each failure makes the samples wider, since a smaller gain must stand out from their noise.
static uint32_t sample_width(const Candidate *candidate, const Sampling *sampling) {
  return sampling_usual_width(sampling, &candidate->tuning)
         << min_u32(candidate->failures, MAX_WIDENINGS);
}

void candidate_count(Candidate *candidate, Sampling *sampling, Random *random) {
  const uint32_t count = max_u32(sampling->part_count, 2);
  Sample samples[MAX_SAMPLERS];
  for (uint32_t i = 0; i < count; i++)
    samples[i] = (Sample){{&candidate->plan, candidate->cubes},
                          random_bits(random),
                          candidate->tuning.trial_membranes,
                          0};
  sampling_count(sampling, samples, count, sample_width(candidate, sampling));
  for (uint32_t i = 0; i < count; i++)
    candidate->membranes += samples[i].membranes / count;
}

static double speed_of(const Candidate *candidate, const Plan *plan, double membranes,
                       Sampling *sampling) {
  return membranes < candidate->tuning.trial_membranes
             ? sampling_speed(sampling, (Subtree){plan, candidate->cubes}, membranes,
                              sample_width(candidate, sampling))
             : 0;
}

void candidate_time(Candidate *candidate, Sampling *sampling) {
  candidate->speed = speed_of(candidate, &candidate->plan, candidate->membranes, sampling);
}

// Three digits are all that matter, and keep the line of settings short and exact.
static double constant_at(const TuningRow *row, double logarithm) {
  char digits[32];
  (void)snprintf(digits, sizeof digits, "%.3g", exp(logarithm));
  const double value = strtod(digits, NULL);
  return fmin(fmax(row->whole ? round(value) : value, row->min), row->max);
}

// The candidate with other constants. It must stay in place.
typedef struct Variation {
  Tuning tuning;
  Plan plan;
} Variation;

static bool vary(Variation *variation, const Candidate *candidate, const double *point) {
  variation->tuning = candidate->tuning;
  for (uint32_t i = 0; i < candidate->optimiser.dimensions; i++)
    tuning_put(&variation->tuning, candidate->constants[i],
               constant_at(candidate->constants[i], point[i]));
  StrategyOptions options = candidate->plan.options;
  options.tuning = &variation->tuning;
  return plan_create(&variation->plan, candidate->plan.kind, candidate->plan.cnf, &options,
                     &(Failure){0});
}

// The logarithm of the time, but for a constant. Of probing's constants only the rounds and the
// candidates bear much on the cost of a membrane.
static double loss_of(const Sample *sample) {
  const Tuning *tuning = sample->subtree.plan->options.tuning;
  return log(sample->membranes * (tuning->probing_rounds + tuning->tune_other_work +
                                  tuning->tune_candidate_work * tuning->probing_candidates));
}

static Sample sample_of(const Candidate *candidate, const Plan *plan, uint64_t seed) {
  return (Sample){{plan, candidate->cubes},
                  seed,
                  candidate->tuning.tune_cutoff * candidate->membranes,
                  INFINITY};
}

static void run_generation(Candidate *candidate, Sampling *sampling, Random *random) {
  Variation members[GENERATION_SIZE];
  Sample samples[GENERATION_SIZE];
  double losses[GENERATION_SIZE];
  const uint64_t seed = random_bits(random);
  bool planned = true;
  optimiser_draw(&candidate->optimiser, random);
  for (uint32_t i = 0; i < GENERATION_SIZE; i++) {
    double point[MAX_DIMENSIONS];
    optimiser_member(&candidate->optimiser, i, point);
    planned &= vary(&members[i], candidate, point);
    samples[i] = sample_of(candidate, &members[i].plan, seed);
  }
  if (planned)
    sampling_count(sampling, samples, GENERATION_SIZE, sample_width(candidate, sampling));
  for (uint32_t i = 0; i < GENERATION_SIZE; i++) {
    losses[i] = loss_of(&samples[i]);
    plan_free(&members[i].plan);
  }
  optimiser_learn(&candidate->optimiser, losses);
}

// Counts both anew, and says whether the variation is the better by more than the noise.
static bool stands_test(Candidate *candidate, const Variation *variation, Sampling *sampling,
                        Random *random, double *membranes) {
  Sample samples[2 * PAIRS];
  for (uint32_t pair = 0; pair < PAIRS; pair++) {
    samples[pair] = sample_of(candidate, &candidate->plan, random_bits(random));
    samples[PAIRS + pair] = sample_of(candidate, &variation->plan, samples[pair].seed);
  }
  sampling_count(sampling, samples, 2 * PAIRS, sample_width(candidate, sampling));
  double gain = 0, squares = 0;
  candidate->membranes = *membranes = 0;
  for (uint32_t pair = 0; pair < PAIRS; pair++) {
    const double difference = loss_of(&samples[pair]) - loss_of(&samples[PAIRS + pair]);
    gain += difference / PAIRS;
    squares += difference * difference / PAIRS;
    candidate->membranes += samples[pair].membranes / PAIRS;
    *membranes += samples[PAIRS + pair].membranes / PAIRS;
  }
  const double error = sqrt(fmax(squares - gain * gain, 0) / (PAIRS - 1));
  return gain - error > log(candidate->tuning.tune_gain);
}

double candidate_tune(Candidate *candidate, Sampling *sampling, Random *random) {
  Optimiser *optimiser = &candidate->optimiser;
  for (uint32_t i = 0; i < candidate->tuning.tune_generations && !sampling->satisfied; i++)
    run_generation(candidate, sampling, random);
  Variation mean;
  double membranes = 0, speed = 0;
  if (vary(&mean, candidate, optimiser->mean) && !sampling->satisfied &&
      stands_test(candidate, &mean, sampling, random, &membranes))
    speed = speed_of(candidate, &mean.plan, membranes, sampling);
  const double factor = speed > 0 ? candidate_seconds(candidate) * speed / membranes : 1;
  if (!(factor > 1)) {
    plan_free(&mean.plan);
    candidate->failures++;
    candidate_start_from(candidate, &candidate->tuning);
    for (uint32_t i = 0; i < optimiser->dimensions; i++)
      optimiser->spread[i] *= candidate->tuning.tune_narrowing;
    return 1;
  }
  plan_free(&candidate->plan);
  candidate->tuning = mean.tuning;
  candidate->plan = mean.plan;
  candidate->plan.options.tuning = &candidate->tuning;
  candidate->membranes = membranes;
  candidate->speed = speed;
  candidate->failures = 0;
  candidate->has_gained = true;
  return factor;
}
