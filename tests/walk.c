// Properties of the local search: walk PROPERTY
#include "src/walk/walk.h"
#include "tests/support/support.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

typedef struct Trip {
  Cnf cnf;
  uint64_t seed;
  uint32_t walkers;
  Monitor monitor;
  bool *model;
  Answer answer;
  Failure failure;
  pthread_t thread;
} Trip;

static void *travel(void *argument) {
  Trip *trip = argument;
  trip->answer = walk_solve(&trip->cnf, &DEFAULT_TUNING, trip->seed, trip->walkers, &trip->monitor,
                            trip->model, &trip->failure);
  return NULL;
}

static void set_out(Trip *trip, const Formula *formula, uint64_t seed, uint32_t walkers) {
  *trip = (Trip){.seed = seed, .walkers = walkers, .monitor = monitor_make(NULL, walkers)};
  trip->model = calloc((size_t)formula->variables + 1, sizeof *trip->model);
  EXPECT(trip->model && cnf_create(&trip->cnf, formula, NULL, &trip->failure), "memory");
  EXPECT(pthread_create(&trip->thread, NULL, travel, trip) == 0, "a thread");
}

static void expect_answer(Trip *trip, Answer answer) {
  pthread_join(trip->thread, NULL);
  EXPECT(trip->answer == answer, "answer %d: %s", trip->answer, trip->failure.message);
  EXPECT(answer != ANSWER_SAT || formula_satisfied(trip->cnf.formula, trip->model), "a model");
  EXPECT(answer != ANSWER_SAT || monitor_read(&trip->monitor).done == 1, "all clauses to hold");
  cnf_free(&trip->cnf);
}

static void solve_and_free(Formula *formula, uint64_t seed) {
  Trip trip;
  set_out(&trip, formula, seed, 1 + (seed % 8 == 7));
  expect_answer(&trip, ANSWER_SAT);
  free(trip.model);
  formula_free(formula);
}

// Every other formula has cubes, of which some may be contradictory or hold no model.
static void finds_models(void) {
  Random random = {1};
  for (uint32_t solved = 0; solved < scaled_rounds(1000);) {
    Formula formula = mixed_formula(&random, 14);
    if (solved % 2)
      add_random_cubes(&formula, &random);
    if (count_by_brute_force(&formula))
      solve_and_free(&formula, solved++);
    else
      formula_free(&formula);
  }
  solve_and_free(&(Formula){.variables = 0}, 0);
  solve_and_free(&(Formula){.variables = 5}, 0);
}

// Out of reach for a walk whose break counts are wrong, or that meets a long cube only by chance.
static void solves_large_formulas(void) {
  static const struct {
    uint32_t variables, clauses, width, cube;
  } shapes[] = {{5000, 20000, 3, 0}, {2000, 18000, 4, 0}, {1000, 17500, 5, 0},
                {200, 13000, 7, 0},  {900, 9, 800, 0},    {3000, 11000, 3, 50}};
  Random random = {2};
  for (size_t i = 0; i < COUNT_OF(shapes); i++) {
    Formula formula =
        uniform_formula(&random, shapes[i].variables, shapes[i].clauses, shapes[i].width);
    for (uint32_t left = shapes[i].cube + (shapes[i].cube > 0); left-- > 0;)
      add_literal(&formula.cubes, (int32_t)left);
    solve_and_free(&formula, i);
  }
}

static void repeats_by_seed(void) {
  Formula formula = uniform_formula(&(Random){3}, 2000, 8000, 3);
  Trip trips[3];
  for (size_t i = 0; i < COUNT_OF(trips); i++)
    set_out(&trips[i], &formula, i / 2, 1);
  for (size_t i = 0; i < COUNT_OF(trips); i++)
    expect_answer(&trips[i], ANSWER_SAT);
  EXPECT(memcmp(trips[0].model, trips[1].model, 2001) == 0, "one model for one seed");
  EXPECT(memcmp(trips[0].model, trips[2].model, 2001) != 0, "another model for another seed");
  for (size_t i = 0; i < COUNT_OF(trips); i++)
    free(trips[i].model);
  formula_free(&formula);
}

static void stop_after_a_while(const Formula *formula) {
  EXPECT(count_by_brute_force(formula) == 0, "no model");
  Trip trip;
  set_out(&trip, formula, 0, 2);
  while (monitor_read(&trip.monitor).flips < 100000)
    sched_yield();
  monitor_stop(&trip.monitor);
  expect_answer(&trip, ANSWER_UNKNOWN);
  const double done = monitor_read(&trip.monitor).done;
  EXPECT(!failed(&trip.failure), "%s", trip.failure.message);
  EXPECT(formula->cubes.count || (done > 0.875 && done < 1),
         "a best share above the average, not %g", done);
  free(trip.model);
}

// The second formula has models, but none in its cube.
static void stops(void) {
  Formula formula = uniform_formula(&(Random){4}, 20, 400, 3);
  stop_after_a_while(&formula);
  formula_free(&formula);
  formula = uniform_formula(&(Random){4}, 20, 20, 3);
  for (uint32_t i = 0; i <= 3; i++)
    add_literal(&formula.cubes, -formula.clauses.literals[i]);
  stop_after_a_while(&formula);
  formula_free(&formula);
}

static void declines(void) {
  Formula formula = uniform_formula(&(Random){5}, 10, 10, 3);
  add_literal(&formula.clauses, 0);
  Trip trip;
  set_out(&trip, &formula, 0, 1);
  expect_answer(&trip, ANSWER_UNKNOWN);
  EXPECT(strstr(trip.failure.message, "empty clause"), "%s", trip.failure.message);
  free(trip.model);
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
