// Runs numbered formulas through the engines, and holds each answer to CaDiCaL's and each model to
// its formula. An engine that leaves one open has declined it, or as a walk, given up.
//
//   soak cpu|gpu FIRST COUNT THREADS SECONDS
//
// Each goes through the membrane search on that device. The strategies, the mappings and
// `repeatable` take turns by the formula's number, so a count of 1 repeats a case.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "src/strategy/kinds.h"
#include "src/walk/walk.h"
#include "tests/support/lean_device.h"
#include "tests/support/soaking.h"
#include "tests/support/specimen.h"
#include "tests/support/support.h"
#include "tests/support/task.h"

enum {
  STRATEGY_COUNT = COUNT_OF(NAMES_OF(STRATEGY_KINDS)), // "auto" included
  MAPPING_COUNT = COUNT_OF(NAMES_OF(MAPPINGS)) - 1
};
enum { RACE_EVERY = 7, RACES_TO_ONE_ON_GPU = 40, LARGE_TREE = 4096, MAX_ENUMERATED = 24 };
static const size_t DEVICE_BYTES = 128 * MEBIBYTE;
static const double WALK_SECONDS = 0.005;

enum {
  ROW_CUBES = SPECIES_COUNT,
  ROW_LARGE,
  ROW_WALK,
  ROW_RACE,
  ROW_GPU_RACE,
  ROW_STRATEGIES,
  ROW_COUNT = ROW_STRATEGIES + STRATEGY_COUNT
};

typedef struct Case {
  Soak *soak;
  Device *device;
  uint64_t number;
  Specimen specimen;
  Answer expected;
  bool *model;
  Random random;
} Case;

static const char *name_of(size_t row) {
  static const char *const names[] = {"under cubes", "large trees", "walk", "race",
                                      "race with the GPU"};
  if (row >= ROW_STRATEGIES)
    return STRATEGY_NAMES[row - ROW_STRATEGIES];
  return row >= ROW_CUBES ? names[row - ROW_CUBES] : NAMES_OF(SPECIES)[row];
}

static void judge(const Case *it, size_t row, Answer answer, const Failure *failure) {
  const Formula *formula = &it->specimen.formula;
  soak_count(it->soak, row, answer);
  if (answer != it->expected || (answer == ANSWER_SAT && !formula_satisfied(formula, it->model)))
    soak_fault(it->soak, formula, "CaDiCaL says %s, %s says %s%s %s",
               NAMES_OF(ANSWERS)[it->expected], name_of(row), NAMES_OF(ANSWERS)[answer],
               answer == it->expected ? " with a false model" : "", failure->message);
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
static void try_search(Case *it) {
  Device *device = it->device;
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
      soak_count(it->soak, row, answer);
      continue;
    }
    judge(it, row, answer, &failure);
    if (stats.membranes >= LARGE_TREE)
      soak_count(it->soak, ROW_LARGE, answer);
    return;
  }
}

static void try_walk(Case *it) {
  Failure failure = {0};
  Cnf cnf;
  EXPECT(cnf_create(&cnf, &it->specimen.formula, NULL, &failure), "%s", failure.message);
  Monitor monitor = monitor_make(NULL, 1);
  monitor.stop.deadline = clock_seconds() + WALK_SECONDS;
  const WalkOptions options = {&DEFAULT_TUNING, it->number, .simplify = true, .symmetry = true};
  const Answer answer = walk_solve(&cnf, it->device, &options, &monitor, blank_model(it), &failure);
  cnf_free(&cnf);
  if (answer == ANSWER_UNKNOWN && !failed(&failure))
    soak_count(it->soak, ROW_WALK, answer);
  else
    judge(it, ROW_WALK, answer, &failure);
}

// A race opens its own GPU, and allocates there as the program does. The hint is often wrong.
static void try_race(Case *it) {
  const bool on_gpu = it->device->is_gpu && it->number / RACE_EVERY % RACES_TO_ONE_ON_GPU == 0;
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
  judge(it, on_gpu ? ROW_GPU_RACE : ROW_RACE, answer, &failure);
}

static void try_engines(Soak *soak, Device *device, uint64_t number) {
  Case it = {soak, device, number, specimen_create(number), .random = {~number}};
  Formula *formula = &it.specimen.formula;
  it.expected = ask_cadical(formula, INFINITY);
  it.model = calloc(formula->variables + 1, sizeof *it.model);
  EXPECT(it.model, "out of memory");
  try_search(&it);
  if (it.expected == ANSWER_SAT)
    try_walk(&it);
  if (number % RACE_EVERY == 0)
    try_race(&it);
  soak_count(soak, it.specimen.species, it.expected);
  if (formula->cubes.count)
    soak_count(soak, ROW_CUBES, it.expected);
  formula_free(formula);
  free(it.model);
}

static void work(Soak *soak, const char *device) {
  LeanDevice lean;
  lean_open(&lean, device, DEVICE_BYTES);
  for (uint64_t number; soak_next(soak, &number);)
    try_engines(soak, &lean.device, number);
  lean_close(&lean);
}

int main(int argc, char **argv) {
  return soak_main(&(SoakKind){work, name_of, ROW_COUNT}, argc, argv);
}
