// Runs whole jobs on harder formulas, with the clocks shortened so that the trials, and on a GPU
// learning and the walk, get their turns within milliseconds. Every other formula has a few planted
// models. A model is checked against its formula, and a refutation by its proof or by CaDiCaL.
//
//   soak_jobs cpu|gpu FIRST COUNT THREADS SECONDS
//
// The formulas grow until most jobs come that far, so a number does not name one. The file of a
// fault has the options in its first line.
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "src/job/state.h"
#include "src/strategy/kinds.h"
#include "tests/support/checker.h"
#include "tests/support/soaking.h"
#include "tests/support/specimen.h"
#include "tests/support/support.h"
#include "tests/support/task.h"

enum { STRATEGY_COUNT = COUNT_OF(NAMES_OF(STRATEGY_KINDS)), PROOF_EVERY = 6 };
static const double JOB_SECONDS = 1.5, SLOW_SECONDS = 0.6, CHECK_SECONDS = 3;
static const double FIRST_SIZE = 0.7, MOST_SIZE = 3.5, GROWTH = 0.15, DECLINE = 0.02;

// A job is "deep" if it has had all the trials and turns that its options allow.
enum {
  ROW_ALL,
  ROW_DEEP,
  ROW_PLANTED,
  ROW_PROOF,
  ROW_TRIALS,
  ROW_CHANGED,
  ROW_LEARNING,
  ROW_WALK,
  ROW_WON,
  ROW_DECLINED,
  ROW_STRATEGIES,
  ROW_COUNT = ROW_STRATEGIES + STRATEGY_COUNT
};

static const char *name_of(size_t row) {
  static const char *const names[] = {"all jobs",
                                      "deep",
                                      "deep and planted",
                                      "proofs checked",
                                      "had trials",
                                      "changed course",
                                      "learning's turn",
                                      "the walk's turn",
                                      "won by one of those",
                                      "declined"};
  return row < ROW_STRATEGIES ? names[row] : STRATEGY_NAMES[row - ROW_STRATEGIES];
}

typedef struct Case {
  Specimen specimen;
  bool is_planted;
  JobOptions options;
  _Atomic double *growth; // of such formulas under such options, so far
  bool rows[ROW_COUNT];   // that it counts for
} Case;

static Species choose_species(const Case *it, Random *random) {
  static const Species circuits[] = {SPECIES_CIRCUIT, SPECIES_MITER},
                       planted[] = {SPECIES_3_SAT, SPECIES_4_SAT, SPECIES_MIXED, SPECIES_MIXED},
                       others[] = {SPECIES_3_SAT, SPECIES_4_SAT, SPECIES_5_SAT, SPECIES_SYMMETRIC};
  if (strcmp(STRATEGY_NAMES[it->options.evolution], "enumerating") == 0 ||
      !random_below(random, 12))
    return circuits[random_below(random, COUNT_OF(circuits))];
  return (it->is_planted ? planted : others)[random_below(random, COUNT_OF(others))];
}

static void shorten_clocks(Tuning *tuning, Random *random) {
  Failure failure = {0};
  EXPECT(tuning_set(tuning,
                    "trial.delay=0,trial.least=0,trial.share=0.6,trial.fraction=1e6,"
                    "trial.plain_fraction=1e6,trial.timing=1e-3,trial.turn=2e-3,search.review=2e-3,"
                    "challenge.warm_up=0,challenge.least=0,challenge.turn=2e-3,"
                    "challenge.learning=1e6,challenge.plain_learning=1e6,challenge.fraction=1e6,"
                    "challenge.plain_walk=1e6,challenge.walk_ratio=0.3,learning.review=0.01",
                    &failure),
         "%s", failure.message);
  if (random_below(random, 2)) // every finding is followed
    tuning->trial_margin = 0;
  tuning->trial_restart = random_below(random, 2);
}

// Half of the jobs choose their own strategy, and most of those are races.
static void choose_options(Case *it, uint64_t number, bool on_gpu, Random *random) {
  JobOptions *options = &it->options;
  *options = default_job_options();
  options->seed = number;
  options->threads = 2;
  options->memory = 128U << random_below(random, 5);
  options->placement.place = on_gpu ? PLACE_GPU : PLACE_CPU;
  options->evolution = random_below(random, 2) * (1 + random_below(random, STRATEGY_COUNT - 1));
  options->engine = options->evolution || !random_below(random, 3) ? 1 + ENGINE_MEMBRANE : 0;
  options->unsat = !options->engine && !random_below(random, 3); // a wrong hint, as often as not
  const StrategyKind *forced = strategy_named(STRATEGY_NAMES[options->evolution]);
  if (!it->is_planted && !random_below(random, PROOF_EVERY) &&
      (!forced || can_meet(forced->can, GOAL_PROVE)) && (forced || !options->engine))
    options->proof = "proof.lrat";
  shorten_clocks(&options->tuning, random);
  options->tuning.lrat_head_start = 0;
}

static void case_create(Case *it, uint64_t number, bool on_gpu) {
  static _Atomic double growths[2][SPECIES_COUNT][STRATEGY_COUNT];
  Random random = {number};
  *it = (Case){.is_planted = number % 2};
  choose_options(it, number, on_gpu, &random);
  const Species species = choose_species(it, &random);
  it->growth = &growths[it->is_planted][species][it->options.evolution];
  it->specimen = (it->is_planted ? specimen_planted : specimen_sized)(&random, species,
                                                                      FIRST_SIZE + *it->growth);
}

static void resize(const Case *it, double change) {
  *it->growth = fmax(fmin(*it->growth + change, MOST_SIZE - FIRST_SIZE), -FIRST_SIZE / 2);
}

static void note_course(Case *it, Job *job) {
  bool *rows = it->rows;
  race_join(&job->race);
  uint64_t steps = 0;
  for (Seat *seat = job->seats; seat < job->seats + job->seat_count; seat++) {
    const Stats stats = monitor_read(&seat->worker.monitor);
    const bool searches = seat->engine->can & CAN_LEASE;
    steps += searches ? stats.steps : 0;
    rows[ROW_TRIALS] |= seat->trial_seconds > 0;
    rows[ROW_LEARNING] |= seat->champion && searches && stats.steps;
    rows[ROW_WALK] |= seat->champion && stats.flips;
  }
  rows[ROW_ALL] = true;
  rows[ROW_CHANGED] = job->attempts[0].changes > 0;
  rows[ROW_WON] = job->winner && job->winner->champion;
  rows[ROW_DEEP] = steps > 1 && (rows[ROW_TRIALS] || !job_has_trials(job)) &&
                   (rows[ROW_LEARNING] || rows[ROW_WALK] || !job_has_challenger(job));
  rows[ROW_PLANTED] = rows[ROW_DEEP] && it->is_planted;
  rows[ROW_STRATEGIES + it->options.evolution] = rows[ROW_DEEP];
}

// NULL if the refutation holds. If CaDiCaL cannot tell in time, the formula counts as open.
static const char *refutation_fault(Case *it, const Job *job, int proof, Answer *answer) {
  if (it->is_planted)
    return "a planted model is missed";
  if (!it->options.proof) {
    *answer = ask_cadical(&it->specimen.formula, CHECK_SECONDS);
    return *answer == ANSWER_SAT ? "CaDiCaL finds a model" : NULL;
  }
  size_t length;
  EXPECT(lseek(proof, 0, SEEK_SET) == 0, "a file in memory");
  uint8_t *bytes = read_all(proof, &length);
  const char *fault = lrat_fault(&job->formula, bytes, length, &(size_t){0});
  free(bytes);
  it->rows[ROW_PROOF] = true;
  return fault;
}

// A strategy that was named may find that it does not suit the formula.
static bool is_declined(const Job *job) {
  return job->attempts[0].forced && job->seat_count && job->seats[0].worker.is_unfit;
}

static void try_job(Soak *soak, Case *it) {
  TestJob test;
  test_job_open(&test, &it->specimen.formula, &it->options);
  const ProofFile proof = {memfd_create("proof", 0), .binary = true};
  const double began = clock_seconds();
  const Stop stop = {.deadline = began + JOB_SECONDS};
  const Result result =
      job_run(test.job, it->options.threads, it->options.proof ? &proof : NULL, &stop);
  note_course(it, test.job);
  it->rows[ROW_DECLINED] = is_declined(test.job);
  Answer answer = result.answer;
  const char *fault = NULL;
  if (failed(&result.failure) && !it->rows[ROW_DECLINED])
    fault = result.failure.message;
  else if (answer == ANSWER_SAT && !formula_satisfied(&test.job->formula, result.model))
    fault = "the model is false";
  else if (answer == ANSWER_UNSAT)
    fault = refutation_fault(it, test.job, proof.descriptor, &answer);
  if (fault)
    soak_job_fault(soak, &it->specimen.formula, &it->options, fault);
  for (size_t row = 0; row < ROW_COUNT; row++)
    if (it->rows[row])
      soak_count(soak, row, answer);
  const bool is_too_hard = answer == ANSWER_UNKNOWN || clock_seconds() - began > SLOW_SECONDS;
  resize(it, is_too_hard ? -GROWTH : it->rows[ROW_DEEP] ? -DECLINE : GROWTH);
  test_job_close(&test);
  close(proof.descriptor);
}

static void work(Soak *soak, const char *device) {
  for (uint64_t number; soak_next(soak, &number);) {
    Case it;
    case_create(&it, number, strcmp(device, "gpu") == 0);
    try_job(soak, &it);
    formula_free(&it.specimen.formula);
  }
}

int main(int argc, char **argv) {
  return soak_main(&(SoakKind){work, name_of, ROW_COUNT}, argc, argv);
}
