// Checks both modes' results: psystem_count cpu|gpu CHECK[:ROUNDS]...
//
// Every run is also made with plain vectors on one CPU thread, and must give the same model there.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "src/psystem/psystem.h"
#include "tests/support/support.h"

typedef struct Bench {
  Device tested, reference;
  Vectors widest;
  Random random;
  uint32_t rounds;
} Bench;

typedef struct Outcome {
  PsystemResult result;
  bool model[PSYSTEM_MAX_VARIABLES + 1];
  Monitor monitor;
  Failure failure;
  double forecast;
} Outcome;

static void simulate(Outcome *outcome, Device *device, const Formula *formula,
                     PsystemOptions options) {
  *outcome = (Outcome){.monitor = monitor_make(NULL, 1)};
  options.listener = outcome;
  outcome->result =
      psystem_run(formula, device, &options, &outcome->monitor, outcome->model, &outcome->failure);
}

static void expect_count(Outcome *outcome, const Formula *formula, uint64_t models) {
  const PsystemResult *result = &outcome->result;
  const Stats stats = monitor_read(&outcome->monitor);
  const uint64_t n = formula->variables, m = formula->clauses.count;
  EXPECT(!failed(&outcome->failure), "%s", outcome->failure.message);
  EXPECT(result->models == models, "%s, n = %" PRIu64 ", m = %" PRIu64 ": %" PRIu64 " for %" PRIu64,
         stats.strategy, n, m, result->models, models);
  EXPECT(result->answer == (models ? ANSWER_SAT : ANSWER_UNSAT), "answer %d", result->answer);
  EXPECT(!models || formula_satisfied(formula, outcome->model), "%s", stats.strategy);
  EXPECT(result->steps == 5 * n + 2 * m + 3, "%" PRIu64 " steps", result->steps);
  EXPECT(result->membranes == UINT64_C(1) << n, "%" PRIu64 " membranes", result->membranes);
  EXPECT(stats.steps == result->steps && stats.membranes == result->membranes && stats.done == 1,
         "the monitor to agree");
}

// Runs both modes with a random mapping and kind of vector, in about `tiles` tiles. Frees the
// formula.
static void check_formula(Bench *bench, Formula formula, uint32_t tiles) {
  const uint64_t models = count_by_brute_force(&formula);
  Outcome reference, outcome;
  simulate(&reference, &bench->reference, &formula, (PsystemOptions){.mode = PSYSTEM_HYBRID});
  expect_count(&reference, &formula, models);
  for (PsystemMode mode = PSYSTEM_STEPWISE; mode <= PSYSTEM_HYBRID; mode++) {
    bench->tested.vectors = (Vectors)random_below(&bench->random, bench->widest + 1);
    const PsystemOptions options = {.mode = mode,
                                    .mapping = (Mapping)random_below(&bench->random, 3),
                                    .tile_limit = divide_up((size_t)1 << formula.variables, tiles)};
    simulate(&outcome, &bench->tested, &formula, options);
    expect_count(&outcome, &formula, models);
    EXPECT(!models || memcmp(outcome.model, reference.model, sizeof outcome.model) == 0,
           "the same model in mode %d", mode);
  }
  formula_free(&formula);
}

static void check_random(Bench *bench) {
  for (uint32_t round = 0; round < bench->rounds; round++)
    check_formula(bench, mixed_formula(&bench->random, 16), 1 + random_below(&bench->random, 12));
}

// Tiles large enough that every team takes several items.
static void check_large(Bench *bench) {
  for (uint32_t round = 0; round < bench->rounds; round++)
    check_formula(bench, uniform_formula(&bench->random, 20, 10 + 15 * round, 3 + round % 2),
                  1 + round % 3);
}

// Disjoint clauses of three literals leave 7 of their 8 assignments each.
static void check_past_32_bits(Bench *bench) {
  Formula formula = {.variables = 35};
  uint64_t models = 4;
  for (int32_t first = 1; first <= 11; first++, models *= 7) {
    for (int32_t variable = first; variable <= 35; variable += 12)
      add_literal(&formula.clauses, -variable);
    add_literal(&formula.clauses, 0);
  }
  Outcome outcome;
  simulate(&outcome, &bench->tested, &formula, (PsystemOptions){.mode = PSYSTEM_HYBRID});
  expect_count(&outcome, &formula, models);
  formula_free(&formula);
}

static Formula repeating_formula(Random *random, uint32_t variables, uint32_t clauses,
                                 uint32_t width) {
  Formula formula = {.variables = variables};
  for (uint32_t clause = 0; clause < clauses; clause++) {
    const int32_t literal = width ? random_literal(random, variables) : 0;
    for (uint32_t i = 0; i < width; i++)
      add_literal(&formula.clauses, literal);
    add_literal(&formula.clauses, 0);
  }
  return formula;
}

static void check_edges(Bench *bench) {
  Random *random = &bench->random;
  for (uint32_t variables = 0; variables <= 15; variables += 3)
    for (uint32_t empty_clauses = 0; empty_clauses <= 2; empty_clauses++)
      check_formula(bench, repeating_formula(random, variables, empty_clauses, 0), 2);
  check_formula(bench, repeating_formula(random, 5, 1, 256), 1); // more copies than a byte counts
  check_formula(bench, repeating_formula(random, 3, 1, 65536), 2);
  // Ledgers that just fit in fast memory, and that just do not.
  for (uint32_t clauses = 293; clauses <= 297; clauses++)
    check_formula(bench, uniform_formula(random, 9, clauses, 7), 2);
  // Check-outs of several launches: to the end, or until the workers have all halted.
  for (uint32_t width = 5; width <= 9; width++)
    check_formula(bench, uniform_formula(random, 10, 1100, width), 4);
}

static void ignore_line(void *listener, const char *line) { (void)listener, (void)line; }

static void expect_refusal(Bench *bench, Formula formula, PsystemOptions options,
                           const char *cause) {
  Outcome outcome;
  simulate(&outcome, &bench->tested, &formula, options);
  EXPECT(outcome.result.answer == ANSWER_UNKNOWN && strstr(outcome.failure.message, cause),
         "\"%s\" in \"%s\"", cause, outcome.failure.message);
  formula_free(&formula);
}

static void check_refusals(Bench *bench) {
  const PsystemOptions plain = {0}, traced = {.trace = ignore_line};
  Formula with_cube = {.variables = 1};
  add_literal(&with_cube.cubes, 0);
  expect_refusal(bench, with_cube, plain, "no cubes");
  expect_refusal(bench, (Formula){.variables = 64}, plain, "63 variables");
  expect_refusal(bench, (Formula){.variables = 9}, traced, "too large to read");
  expect_refusal(bench, uniform_formula(&bench->random, 8, 500, 3), traced, "too large to read");
  expect_refusal(bench, (Formula){.variables = 1},
                 (PsystemOptions){.mode = PSYSTEM_HYBRID, .trace = ignore_line}, "no steps");
}

static void stop_on_forecast(void *listener, double seconds) {
  Outcome *outcome = listener;
  outcome->forecast = seconds;
  monitor_stop(&outcome->monitor);
}

static void check_endless(Bench *bench) {
  Formula formula = uniform_formula(&bench->random, PSYSTEM_MAX_VARIABLES, 32, 8);
  for (PsystemMode mode = PSYSTEM_STEPWISE; mode <= PSYSTEM_HYBRID; mode++) {
    Outcome outcome;
    simulate(&outcome, &bench->tested, &formula,
             (PsystemOptions){.mode = mode, .forecast = stop_on_forecast});
    const Stats stats = monitor_read(&outcome.monitor);
    EXPECT(outcome.result.answer == ANSWER_UNKNOWN && !failed(&outcome.failure), "a plain stop");
    EXPECT(outcome.forecast > 3600, "%g seconds", outcome.forecast);
    EXPECT(stats.membranes > 0 && stats.done < 1e-3, "%g done", stats.done);
  }
  formula_free(&formula);
}

static void run_check(Bench *bench, char *rounds) {
  const char *name = strsep(&rounds, ":");
  bench->rounds = rounds ? scaled_rounds((uint32_t)strtoul(rounds, NULL, 10)) : 1;
  static const struct {
    const char *name;
    void (*run)(Bench *bench);
  } checks[] = {{"random", check_random},     {"large", check_large},
                {"edges", check_edges},       {"past-32-bits", check_past_32_bits},
                {"refusals", check_refusals}, {"endless", check_endless}};
  size_t check = 0;
  for (; strcmp(name, checks[check].name) != 0; check++)
    EXPECT(check + 1 < COUNT_OF(checks), "a check named %s", name);
  checks[check].run(bench);
}

int main(int argc, char **argv) {
  EXPECT(argc >= 3, "usage: psystem_count cpu|gpu CHECK[:ROUNDS]...");
  Bench bench = {.random = {4}};
  open_test_device(&bench.tested, argv[1], 3);
  open_test_device(&bench.reference, "cpu", 1);
  bench.widest = bench.tested.vectors;
  bench.reference.vectors = VECTORS_PLAIN;
  for (int i = 2; i < argc; i++)
    run_check(&bench, argv[i]);
  device_close(&bench.tested);
  device_close(&bench.reference);
  return 0;
}
