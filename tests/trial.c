// Properties of the tuning.
#include <math.h>

#include "src/search/estimate.h"
#include "src/trial/candidate.h"
#include "tests/support/solving.h"

// The noise is as large as the loss at a distance of 1.
static void descends_through_noise(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Optimiser optimiser = {.dimensions = 10};
    for (uint32_t i = 0; i < optimiser.dimensions; i++) {
      optimiser.mean[i] = i % 2 ? 2 : -2;
      optimiser.spread[i] = 1;
      optimiser.least[i] = i ? -9 : -3;
      optimiser.most[i] = i ? 9 : -1;
    }
    for (uint32_t generation = 0; generation < 40; generation++) {
      double losses[GENERATION_SIZE], point[MAX_DIMENSIONS];
      optimiser_draw(&optimiser, &trial->random);
      for (uint32_t member = 0; member < GENERATION_SIZE; member++) {
        optimiser_member(&optimiser, member, point);
        EXPECT(point[0] >= -3 && point[0] <= -1, "a point within its bounds");
        losses[member] = random_below(&trial->random, 1000) / 500.0;
        for (uint32_t i = 0; i < optimiser.dimensions; i++)
          losses[member] += point[i] * point[i];
      }
      optimiser_learn(&optimiser, losses);
    }
    for (uint32_t i = 0; i < optimiser.dimensions; i++)
      EXPECT(fabs(optimiser.mean[i] - (i ? 0 : -1)) < 0.8, "the minimum, not %g",
             optimiser.mean[i]);
  }
}

static uint64_t tree_size(Trial *trial, const Formula *formula, const Tuning *tuning) {
  Request options = trial->options;
  options.tuning = tuning;
  return solve(trial, formula, &options).membranes;
}

static void mends_bad_constants(Trial *trial) {
  Formula formula = uniform_formula(&trial->random, 180, 820, 3);
  Tuning bad = DEFAULT_TUNING, given = DEFAULT_TUNING;
  EXPECT(
      tuning_set(&bad,
                 "probing.own_power=0.01,probing.key_offset=500,probing.binary=1,probing.rivalry=1,"
                 "probing.decay=0.5,trial.timing=1e-4,trial.cpu_width=16,trial.gpu_width=16",
                 &(Failure){0}),
      "settings");
  given.probing_decay = bad.probing_decay;
  Cnf cnf;
  Monitor monitor = monitor_make(NULL, 2);
  Sampling sampling = {.mapping = MAPPING_DEFAULT, .monitor = &monitor};
  Candidate candidate = {.tuning = bad};
  EXPECT(cnf_create(&cnf, &formula, NULL, &(Failure){0}) &&
             sampling_open(&sampling, trial->device, 2, 64 * MEBIBYTE) &&
             candidate_create(&candidate, trial->options.strategy, &cnf, cubes_to_search(&formula),
                              (StrategyOptions){0}, &given),
         "a candidate");
  candidate_count(&candidate, &sampling, &trial->random);
  const double before = (double)tree_size(trial, &formula, &bad);
  EXPECT(fabs(log(candidate.membranes / before)) < log(3), "about %g membranes, not %g", before,
         candidate.membranes);
  candidate.speed = 1e-9; // so that no clock has a say
  candidate_tune(&candidate, &sampling, &trial->random);
  const double after = (double)tree_size(trial, &formula, &candidate.tuning);
  EXPECT(after < 0.8 * before, "fewer than %g membranes, not %g", before, after);
  EXPECT(candidate.tuning.probing_decay == given.probing_decay, "the user's constant");
  plan_free(&candidate.plan);
  sampling_close(&sampling);
  cnf_free(&cnf);
  formula_free(&formula);
}

int main(int argc, char **argv) {
  static const Property properties[] = {PROPERTY_UNDER(descends_through_noise, "auto"),
                                        PROPERTY_UNDER(mends_bad_constants, "probing")};
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
