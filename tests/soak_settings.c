// No value of a constant may change an answer. Runs whole jobs on small formulas, with some dozens
// of constants at an end of their range or somewhere between, against CaDiCaL or brute force. Such
// a job may well run out of time or memory.
//
//   soak_settings cpu|gpu FIRST COUNT THREADS SECONDS
#include <math.h>
#include <stdlib.h>

#include "src/strategy/kinds.h"
#include "tests/support/soaking.h"
#include "tests/support/specimen.h"
#include "tests/support/support.h"
#include "tests/support/task.h"

static const double JOB_SECONDS = 0.2;
enum { STRATEGY_COUNT = COUNT_OF(NAMES_OF(STRATEGY_KINDS)), ENGINE_COUNT = 4 };
enum { MOST_CHANGES = 60, COUNTED_VARIABLES = 22 };
enum { ROW_DECIDED, ROW_COUNTED, ROW_FAILED, ROW_COUNT };

static const char *name_of(size_t row) {
  return (const char *[]){"decided", "counted", "ended with an error"}[row];
}

// With the head starts gone, all parts of the program get to see a tiny formula.
static void choose_tuning(Tuning *tuning, Random *random) {
  tuning->race_head_start = tuning->trial_delay = tuning->trial_least = tuning->cdcl_first_try = 0;
  tuning->trial_fraction = tuning->trial_plain_fraction = 1e6;
  for (uint32_t changes = random_below(random, MOST_CHANGES); changes > 0; changes--) {
    const TuningRow *row = &TUNING_ROWS[random_below(random, sizeof(Tuning) / sizeof(double))];
    const double between =
                     row->min + (row->max - row->min) * pow(random_below(random, 99) / 99., 8),
                 values[] = {row->min, row->max, row->whole ? floor(between) : between};
    tuning_put(tuning, row, values[random_below(random, COUNT_OF(values))]);
  }
}

static JobOptions choose_options(const Formula *formula, Place place, Random *random) {
  const bool is_countable = formula->variables <= COUNTED_VARIABLES && !formula->cubes.count;
  for (;;) {
    JobOptions options = default_job_options();
    options.placement.place = place;
    options.threads = 1 + random_below(random, 2);
    options.count = HAVE_GMP && is_countable && random_below(random, 2);
    options.engine = random_below(random, options.count ? 2 : ENGINE_COUNT);
    options.evolution = random_below(random, 2) * random_below(random, STRATEGY_COUNT);
    choose_tuning(&options.tuning, random);
    JobOptions settled = options;
    if (job_options_settle(&settled, &(Failure){0}))
      return options;
  }
}

static bool is_wrong(const Formula *formula, const Result *result) {
  if (failed(&result->failure))
    return strstr(result->failure.message, "internal error") != NULL;
  if (result->models)
    return strtoull(result->models, NULL, 10) != count_by_brute_force(formula);
  return result->answer != ANSWER_UNKNOWN && result->answer != ask_cadical(formula, INFINITY);
}

static void work(Soak *soak, const char *device) {
  for (uint64_t number; soak_next(soak, &number);) {
    Specimen specimen = specimen_create(number);
    JobOptions options = choose_options(
        &specimen.formula, strcmp(device, "gpu") == 0 ? PLACE_GPU : PLACE_CPU, &(Random){~number});
    TestJob test;
    test_job_open(&test, &specimen.formula, &options);
    const Stop stop = {.deadline = clock_seconds() + JOB_SECONDS};
    const Result result = job_run(test.job, options.threads, NULL, &stop);
    if (is_wrong(&specimen.formula, &result))
      soak_job_fault(soak, &specimen.formula, &options,
                     failed(&result.failure) ? result.failure.message : "a wrong answer");
    soak_count(soak,
               failed(&result.failure) ? ROW_FAILED
               : options.count         ? ROW_COUNTED
                                       : ROW_DECIDED,
               result.answer);
    test_job_close(&test);
    formula_free(&specimen.formula);
  }
}

int main(int argc, char **argv) {
  return soak_main(&(SoakKind){work, name_of, ROW_COUNT}, argc, argv);
}
