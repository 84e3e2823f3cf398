// Runs numbered formulas through the engines, and holds each answer to CaDiCaL's and each model to
// its formula. A formula that an engine gets wrong is written to ./soak-NUMBER.cnf.
//
//   soak cpu|gpu FIRST COUNT THREADS SECONDS   stops early when the time is up; status 1 on a fault
//   soak write NUMBER                          prints the formula, with its answer in a comment
//
// Each goes through the membrane search on that device. The strategies, the mappings and
// `repeatable` take turns by the formula's number, so a count of 1 repeats a case.
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "src/cadical/cdcl.h"
#include "src/strategy/kinds.h"
#include "src/walk/walk.h"
#include "tests/support/lean_device.h"
#include "tests/support/specimen.h"
#include "tests/support/support.h"
#include "tests/support/task.h"

enum {
  STRATEGY_COUNT = COUNT_OF(NAMES_OF(STRATEGY_KINDS)), // "auto" included
  MAPPING_COUNT = COUNT_OF(NAMES_OF(MAPPINGS)) - 1
};
enum {
  RACE_EVERY = 7,
  RACES_TO_ONE_ON_GPU = 40,
  MAX_FAULTS = 20,
  LARGE_TREE = 4096,
  MAX_ENUMERATED = 24
};
static const size_t DEVICE_BYTES = 128 * MEBIBYTE;
static const double WALK_SECONDS = 0.005, HUNG_SECONDS = 30;

// What is counted, each by answer. An engine without one has declined, or as a walk, given up.
enum {
  ROW_ALL = SPECIES_COUNT,
  ROW_CUBES,
  ROW_LARGE,
  ROW_WALK,
  ROW_RACE,
  ROW_GPU_RACE,
  ROW_STRATEGIES,
  ROW_COUNT = ROW_STRATEGIES + STRATEGY_COUNT
};

typedef struct Soak {
  const char *device;
  uint64_t end;
  double deadline;
  _Atomic uint64_t next, faults, steps, membranes, rows[ROW_COUNT][ANSWER_UNSAT + 1];
} Soak;

typedef struct Worker {
  Soak *soak;
  pthread_t thread;
  LeanDevice lean;
  _Atomic double began; // 0 while it has no formula
  _Atomic uint64_t number;
  atomic_bool finished;
} Worker;

typedef struct Case {
  uint64_t number;
  Specimen specimen;
  Answer expected;
  bool *model;
  Random random;
} Case;

static Case case_create(uint64_t number) {
  Case it = {.number = number, .specimen = specimen_create(number), .random = {~number}};
  const Formula *formula = &it.specimen.formula;
  it.model = calloc(formula->variables + 1, sizeof *it.model);
  EXPECT(it.model, "out of memory");
  Failure failure = {0};
#if HAVE_CADICAL
  Cdcl *solver;
  Monitor monitor = monitor_make(NULL, 1);
  it.expected = cdcl_solve(formula, &(CdclOptions){0}, &monitor, &solver, it.model, &failure);
  cdcl_destroy(solver);
#endif
  EXPECT(it.expected != ANSWER_UNKNOWN, "an answer from CaDiCaL: %s", failure.message);
  return it;
}

static void case_free(Case *it) {
  formula_free(&it->specimen.formula);
  free(it->model);
}

static void write_case(FILE *file, const Case *it) {
  const Formula *formula = &it->specimen.formula;
  (void)fprintf(file, "c %s, formula %" PRIu64 ", %s\n", NAMES_OF(ANSWERS)[it->expected],
                it->number, NAMES_OF(SPECIES)[it->specimen.species]);
  write_formula(file, formula);
  EXPECT(fclose(file) == 0, "formula %" PRIu64 " to be written", it->number);
}

static const char *name_of(size_t row) {
  static const char *const names[] = {"all formulas", "under cubes", "large trees",
                                      "walk",         "race",        "race with the GPU"};
  if (row >= ROW_STRATEGIES)
    return STRATEGY_NAMES[row - ROW_STRATEGIES];
  return row >= ROW_ALL ? names[row - ROW_ALL] : NAMES_OF(SPECIES)[row];
}

static void judge(Soak *soak, const Case *it, size_t row, Answer answer, const bool *model,
                  const Failure *failure) {
  soak->rows[row][answer]++;
  if (answer == it->expected &&
      (answer == ANSWER_UNSAT || formula_satisfied(&it->specimen.formula, model)))
    return;
  soak->faults++;
  char path[40];
  (void)snprintf(path, sizeof path, "soak-%" PRIu64 ".cnf", it->number);
  (void)fprintf(stderr, "%s: CaDiCaL says %s, %s says %s%s %s\n", path,
                NAMES_OF(ANSWERS)[it->expected], name_of(row), NAMES_OF(ANSWERS)[answer],
                answer == it->expected ? " with a false model" : "", failure->message);
  FILE *file = fopen(path, "w");
  EXPECT(file, "%s to be written", path);
  write_case(file, it);
}

// Or an engine that wrote no model would pass with the one before.
static bool *blank_model(const Case *it) {
  return memset(it->model, 0, (it->specimen.formula.variables + 1) * sizeof *it->model);
}

// Tiny batches make many steps, so only tiny formulas get them.
static Request options_in_turn(Case *it) {
  static const uint32_t batches[] = {700, 1024, 2500, 8192, 20000};
  const uint64_t turn = it->number / STRATEGY_COUNT;
  Request options = {.repeatable = turn / MAPPING_COUNT % 2,
                     .search = {.mapping = (Mapping)(turn % MAPPING_COUNT),
                                .symmetry = random_below(&it->random, 4) > 0}};
  options.search.memory = DEVICE_BYTES >> random_below(&it->random, 5);
  options.search.batch_limit = it->specimen.size < 0.1 ? 1 + random_below(&it->random, 70)
                                                       : batches[random_below(&it->random, 5)];
  return options;
}

// Enumerating takes formulas that it would need days for.
static bool is_hopeless(const Case *it, size_t evolution) {
  return strcmp(STRATEGY_NAMES[evolution], "enumerating") == 0 &&
         it->specimen.inputs > MAX_ENUMERATED;
}

// A strategy that declines the formula passes it to the next. "auto" must take any.
static void try_search(Worker *worker, Case *it) {
  Soak *soak = worker->soak;
  Device *device = &worker->lean.device;
  Request options = options_in_turn(it);
  for (size_t evolution = it->number % STRATEGY_COUNT;;
       evolution = (evolution + 1) % STRATEGY_COUNT) {
    options.strategy = strategy_named(STRATEGY_NAMES[evolution]);
    Stats stats = {0};
    Failure failure = {0};
    const Answer answer = is_hopeless(it, evolution)
                              ? ANSWER_UNKNOWN
                              : search_once(&it->specimen.formula, &options, device,
                                            blank_model(it), &stats, &failure);
    const size_t row = ROW_STRATEGIES + evolution;
    if (answer == ANSWER_UNKNOWN && !stats.strategy && options.strategy &&
        !failed(&device->failure)) {
      soak->rows[row][answer]++;
      continue;
    }
    judge(soak, it, row, answer, it->model, &failure);
    soak->steps += stats.steps;
    soak->membranes += stats.membranes;
    soak->rows[ROW_LARGE][answer] += stats.membranes >= LARGE_TREE;
    return;
  }
}

static void try_walk(Worker *worker, Case *it) {
  Failure failure = {0};
  Cnf cnf;
  EXPECT(cnf_create(&cnf, &it->specimen.formula, NULL, &failure), "%s", failure.message);
  Monitor monitor = monitor_make(NULL, 1);
  monitor.stop.deadline = clock_seconds() + WALK_SECONDS;
  const WalkOptions options = {&DEFAULT_TUNING, it->number, .simplify = true, .symmetry = true};
  const Answer answer =
      walk_solve(&cnf, &worker->lean.device, &options, &monitor, blank_model(it), &failure);
  cnf_free(&cnf);
  if (answer == ANSWER_UNKNOWN && !failed(&failure))
    worker->soak->rows[ROW_WALK][answer]++;
  else
    judge(worker->soak, it, ROW_WALK, answer, it->model, &failure);
}

// A race opens its own GPU, and allocates there as the program does. The hint is often wrong.
static void try_race(Worker *worker, Case *it) {
  const bool on_gpu =
      worker->lean.device.is_gpu && it->number / RACE_EVERY % RACES_TO_ONE_ON_GPU == 0;
  JobOptions options = default_job_options();
  const uint32_t hint = random_below(&it->random, 3);
  options.seed = it->number;
  options.mapping = options_in_turn(it).search.mapping;
  options.placement.place = on_gpu ? PLACE_GPU : PLACE_CPU;
  options.threads = 1 + random_below(&it->random, 4);
  options.sat = hint == ANSWER_SAT;
  options.unsat = hint == ANSWER_UNSAT;
  Failure failure = {0};
  const Answer answer =
      run_job(&it->specimen.formula, options, blank_model(it), &(const char *){NULL}, &failure);
  judge(worker->soak, it, on_gpu ? ROW_GPU_RACE : ROW_RACE, answer, it->model, &failure);
}

static void try_engines(Worker *worker, uint64_t number) {
  Case it = case_create(number);
  const bool has_cubes = it.specimen.formula.cubes.count > 0;
  try_search(worker, &it);
  if (it.expected == ANSWER_SAT)
    try_walk(worker, &it);
  if (number % RACE_EVERY == 0)
    try_race(worker, &it);
  worker->soak->rows[it.specimen.species][it.expected]++;
  worker->soak->rows[ROW_ALL][it.expected]++;
  worker->soak->rows[ROW_CUBES][it.expected] += has_cubes;
  case_free(&it);
}

static void *work(void *argument) {
  Worker *worker = argument;
  Soak *soak = worker->soak;
  lean_open(&worker->lean, soak->device, DEVICE_BYTES);
  for (uint64_t number = soak->next++;
       number < soak->end && soak->faults < MAX_FAULTS && clock_seconds() < soak->deadline;
       number = soak->next++) {
    worker->number = number;
    worker->began = clock_seconds();
    try_engines(worker, number);
  }
  worker->began = 0;
  lean_close(&worker->lean);
  worker->finished = true;
  return NULL;
}

static bool has_lasted(double began, double seconds) {
  return began > 0 && clock_seconds() - began > seconds;
}

// Waits until all workers have finished. False if the time is up and one hangs.
static bool watch(Worker *workers, size_t count) {
  for (size_t finished = 0; finished < count; usleep((useconds_t)(WALK_SECONDS * 1e6 / 2))) {
    finished = 0;
    for (Worker *worker = workers; worker < workers + count; worker++) {
      finished += worker->finished;
      if (has_lasted(worker->began, HUNG_SECONDS) && clock_seconds() > worker->soak->deadline) {
        (void)fprintf(stderr, "formula %" PRIu64 " has no end\n", (uint64_t)worker->number);
        worker->soak->faults++;
        return false;
      }
    }
  }
  return true;
}

static void report(const Soak *soak, uint64_t count, double seconds) {
  (void)printf("%-24s %8s %8s %10s\n", "", "SAT", "UNSAT", "no answer");
  for (size_t row = 0; row < ROW_COUNT; row++) {
    const _Atomic uint64_t *of = soak->rows[row];
    char name[40];
    (void)snprintf(name, sizeof name, "%s%s", row >= ROW_STRATEGIES ? "membranes, " : "",
                   name_of(row));
    (void)printf("%-24s %8" PRIu64 " %8" PRIu64 " %10" PRIu64 "\n", name, (uint64_t)of[ANSWER_SAT],
                 (uint64_t)of[ANSWER_UNSAT], (uint64_t)of[ANSWER_UNKNOWN]);
  }
  (void)printf("%" PRIu64 " of %" PRIu64 " formulas in %.1f s on the %s: %" PRIu64
               " membranes, %" PRIu64 " steps, %" PRIu64 " faults\n",
               soak->rows[ROW_ALL][ANSWER_SAT] + soak->rows[ROW_ALL][ANSWER_UNSAT], count, seconds,
               soak->device, (uint64_t)soak->membranes, (uint64_t)soak->steps,
               (uint64_t)soak->faults);
  EXPECT(fflush(stdout) == 0, "the report to be written");
}

static uint64_t number_in(const char *text) {
  char *end;
  const uint64_t number = strtoull(text, &end, 10);
  EXPECT(end > text && !*end, "a number, not '%s'", text);
  return number;
}

int main(int argc, char **argv) {
  if (argc == 3 && strcmp(argv[1], "write") == 0) {
    Case it = case_create(number_in(argv[2]));
    write_case(stdout, &it);
    case_free(&it);
    return 0;
  }
  EXPECT(argc == 6 && (strcmp(argv[1], "cpu") == 0 || strcmp(argv[1], "gpu") == 0),
         "usage: %s cpu|gpu FIRST COUNT THREADS SECONDS, or write NUMBER", argv[0]);
  const uint64_t first = number_in(argv[2]), count = number_in(argv[3]);
  const size_t threads = max_size(number_in(argv[4]), 1);
  const double began = clock_seconds();
  Soak soak = {.device = argv[1],
               .next = first,
               .end = first + count,
               .deadline = began + (double)number_in(argv[5])};
  Worker *workers = calloc(threads, sizeof *workers);
  EXPECT(workers, "out of memory");
  for (Worker *worker = workers; worker < workers + threads; worker++) {
    *worker = (Worker){.soak = &soak};
    EXPECT(pthread_create(&worker->thread, NULL, work, worker) == 0, "a thread");
  }
  const bool ended = watch(workers, threads);
  report(&soak, count, clock_seconds() - began);
  if (!ended)
    _Exit(1);
  for (size_t i = 0; i < threads; i++)
    pthread_join(workers[i].thread, NULL);
  free(workers);
  return soak.faults > 0;
}
