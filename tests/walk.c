// Properties of the local search: walk PROPERTY
#include "src/walk/walk.h"
#include "tests/support/support.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

typedef struct Trip {
  const WalkTables *tables;
  uint64_t seed;
  Meter meter;
  bool *model;
  Answer answer;
  pthread_t thread;
} Trip;

static WalkTables *tables_of(const Formula *formula) {
  Meter meter = METER_INITIALIZER;
  Failure failure = {0};
  WalkTables *tables = walk_tables_create(formula, &meter, &failure);
  EXPECT(tables, "%s", failure.message);
  return tables;
}

static void *travel(void *argument) {
  Trip *trip = argument;
  Failure failure = {0};
  trip->answer = walk_solve(trip->tables, trip->seed, &trip->meter, trip->model, &failure);
  EXPECT(!failed(&failure), "%s", failure.message);
  return NULL;
}

static void set_out(Trip *trip, const Formula *formula, const WalkTables *tables, uint64_t seed) {
  *trip = (Trip){.tables = tables, .seed = seed, .meter = METER_INITIALIZER};
  trip->model = malloc((size_t)formula->variables + 1);
  EXPECT(trip->model, "out of memory");
  EXPECT(pthread_create(&trip->thread, NULL, travel, trip) == 0, "a thread");
}

static void expect_model(Trip *trip, const Formula *formula) {
  pthread_join(trip->thread, NULL);
  EXPECT(trip->answer == ANSWER_SAT, "answer %d", trip->answer);
  EXPECT(formula_satisfied(formula, trip->model), "a model");
  EXPECT(meter_read(&trip->meter).done == 1, "all clauses to hold");
}

static void solve_and_free(Formula *formula, uint64_t seed) {
  WalkTables *tables = tables_of(formula);
  Trip trip;
  set_out(&trip, formula, tables, seed);
  expect_model(&trip, formula);
  free(trip.model);
  walk_tables_destroy(tables);
  formula_free(formula);
}

static void finds_models(void) {
  Random random = {1};
  for (uint32_t solved = 0; solved < scaled_rounds(1000);) {
    Formula formula = mixed_formula(&random, 14);
    if (count_by_brute_force(&formula))
      solve_and_free(&formula, solved++);
    else
      formula_free(&formula);
  }
  solve_and_free(&(Formula){.variables = 0}, 0);
  solve_and_free(&(Formula){.variables = 5}, 0);
}

// Out of reach for a walk whose break counts are wrong.
static void solves_large_formulas(void) {
  static const struct {
    uint32_t variables, clauses, width;
  } shapes[] = {
      {5000, 20000, 3}, {2000, 18000, 4}, {1000, 17500, 5}, {200, 13000, 7}, {900, 9, 800}};
  Random random = {2};
  for (size_t i = 0; i < COUNT_OF(shapes); i++) {
    Formula formula =
        uniform_formula(&random, shapes[i].variables, shapes[i].clauses, shapes[i].width);
    solve_and_free(&formula, i);
  }
}

static void repeats_by_seed(void) {
  Formula formula = uniform_formula(&(Random){3}, 2000, 8000, 3);
  WalkTables *tables = tables_of(&formula);
  Trip trips[3];
  for (size_t i = 0; i < COUNT_OF(trips); i++)
    set_out(&trips[i], &formula, tables, i / 2);
  for (size_t i = 0; i < COUNT_OF(trips); i++)
    expect_model(&trips[i], &formula);
  EXPECT(memcmp(trips[0].model, trips[1].model, 2001) == 0, "one model for one seed");
  EXPECT(memcmp(trips[0].model, trips[2].model, 2001) != 0, "another model for another seed");
  for (size_t i = 0; i < COUNT_OF(trips); i++)
    free(trips[i].model);
  walk_tables_destroy(tables);
  formula_free(&formula);
}

static void stops(void) {
  Formula formula = uniform_formula(&(Random){4}, 20, 400, 3);
  EXPECT(count_by_brute_force(&formula) == 0, "no model");
  WalkTables *tables = tables_of(&formula);
  Trip trip;
  set_out(&trip, &formula, tables, 0);
  while (meter_read(&trip.meter).steps < 100000)
    sched_yield();
  meter_stop(&trip.meter);
  pthread_join(trip.thread, NULL);
  const double done = meter_read(&trip.meter).done;
  EXPECT(trip.answer == ANSWER_UNKNOWN, "answer %d", trip.answer);
  EXPECT(done > 0.875 && done < 1, "a best share above the average, not %g", done);

  Failure failure = {0};
  EXPECT(!walk_tables_create(&formula, &trip.meter, &failure), "no tables once stopped");
  EXPECT(!failed(&failure), "%s", failure.message);
  free(trip.model);
  walk_tables_destroy(tables);
  formula_free(&formula);
}

static void expect_declined(const Formula *formula, const char *cause) {
  Meter meter = METER_INITIALIZER;
  Failure failure = {0};
  EXPECT(!walk_tables_create(formula, &meter, &failure), "no tables");
  EXPECT(strstr(failure.message, cause), "'%s' in '%s'", cause, failure.message);
}

static void declines(void) {
  Formula formula = uniform_formula(&(Random){5}, 10, 10, 3);
  add_literal(&formula.cubes, 1);
  add_literal(&formula.cubes, 0);
  expect_declined(&formula, "cubes");
  lists_free(&formula.cubes);
  add_literal(&formula.clauses, 0);
  expect_declined(&formula, "empty clause");
  formula_free(&formula);
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*check)(void);
  } properties[] = {{"models", finds_models},
                    {"large", solves_large_formulas},
                    {"seed", repeats_by_seed},
                    {"stop", stops},
                    {"decline", declines}};
  for (size_t i = 0; argc == 2 && i < COUNT_OF(properties); i++)
    if (strcmp(argv[1], properties[i].name) == 0) {
      properties[i].check();
      return 0;
    }
  return 2;
}
