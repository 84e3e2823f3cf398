// Properties of checkpoints, shares and estimates.
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "src/cubes/distribute.h"
#include "src/search/estimate.h"
#include "src/search/split.h"
#include "tests/support/solving.h"

// Interrupts a search after random numbers of steps, and goes on each time from what it has left.
// `models` is NULL to stop at the first. Returns whether one ended it, and adds to `stops`.
static bool search_with_stops(Trial *trial, const Formula *formula, uint64_t *models,
                              uint32_t *stops) {
  Formula rest = *formula;
  CubeWeights weights = even_weights(1);
  Answer answer = ANSWER_UNKNOWN;
  for (uint32_t patience = 4; answer == ANSWER_UNKNOWN; patience += 1 + patience / 16) {
    Request options = trial->options;
    options.settings = random_below(&trial->random, 2) ? "search.review=0" : NULL;
    options.search.batch_limit = 2U << random_below(&trial->random, 6);
    answer = search_for_steps(trial, &rest, options, 1 + random_below(&trial->random, patience),
                              &weights, models);
    *stops += answer == ANSWER_UNKNOWN;
  }
  lists_free(&rest.cubes);
  return answer == ANSWER_SAT;
}

// By turns odd and tiny, and deep enough to be cut in many places, with a few models or none.
static Formula some_formula(Trial *trial, uint32_t round) {
  if (round % 2)
    return mixed_formula(&trial->random, 16);
  return uniform_formula(&trial->random, 44, 390 + random_below(&trial->random, 70), 4);
}

static void resumes_to_the_same_result(Trial *trial) {
  uint32_t stops = 0, satisfiable = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = some_formula(trial, round);
    const uint64_t expected = count_models(trial, &formula, &trial->options);
    uint64_t models = 0;
    search_with_stops(trial, &formula, &models, &stops);
    EXPECT(models == expected, "%zu models, not %zu", (size_t)expected, (size_t)models);
    EXPECT(search_with_stops(trial, &formula, NULL, &stops) == (expected > 0), "round %u", round);
    satisfiable += expected > 0;
    formula_free(&formula);
  }
  EXPECT(stops > 10 * trial->rounds, "many stops, not %u", stops);
  EXPECT(satisfiable > 0 && satisfiable < trial->rounds, "both answers to turn up");
}

// Makes a search look long, by a pause once it has handled so many membranes.
static void pause_once(void *listener, const StepTrace *step) {
  int64_t *left = listener;
  if (*left > 0 && (*left -= step->batch) <= 0)
    usleep(30000);
}

static void counts_across_a_new_frontier(Trial *trial) {
  Formula formula = uniform_formula(&trial->random, 64, 520, 4);
  Request options = trial->options;
  options.search.batch_limit = 128;
  const uint64_t expected = count_models(trial, &formula, &options);
  int64_t left = (int64_t)trial->stats.membranes / 8;
  options.settings = "search.long=0.01";
  options.search.trace = pause_once;
  options.search.listener = &left;
  EXPECT(expected > 0 && count_models(trial, &formula, &options) == expected, "the same count");
  EXPECT(fabs(trial->stats.done - 1) < 1e-9, "all to be done, not %g", trial->stats.done);
  formula_free(&formula);
}

enum { MAX_TEST_SHARES = 8 };

// Leaves the shares' cubes in `shares`; one without any has no model.
static void split(Trial *trial, const Formula *formula, uint32_t count, uint32_t wanted,
                  Lists shares[MAX_TEST_SHARES]) {
  Task task;
  Monitor monitor = monitor_make(NULL, 2);
  Failure failure = {0};
  Lists cubes = {0};
  EXPECT(task_open(&task, formula, &trial->options, &failure), "%s", failure.message);
  const Search search = task_search(&task, trial->device, &monitor, &failure);
  wanted = wanted ? wanted : search_plan_split(&search, count);
  EXPECT(wanted && search_split(&search, wanted, &cubes), "%s", failure.message);
  task_close(&task);
  EXPECT(distribute_cubes(&cubes, count, shares), "memory for the shares");
  lists_free(&cubes);
}

static void shares_add_up(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = some_formula(trial, round), pile[4 * MAX_TEST_SHARES] = {formula};
    uint64_t models = 0;
    uint32_t splits = 0;
    for (uint32_t size = 1; size > 0;) {
      Formula top = pile[--size];
      if (splits == 0 || (splits < 4 && random_below(&trial->random, 3) == 0)) {
        Lists shares[MAX_TEST_SHARES] = {0};
        const uint32_t count = 1 + random_below(&trial->random, MAX_TEST_SHARES);
        split(trial, &top, count, 9 * random_below(&trial->random, 12), shares);
        splits++;
        for (uint32_t i = 0; i < count; i++)
          if (shares[i].count)
            pile[size++] = (Formula){formula.variables, formula.clauses, .cubes = shares[i]};
      } else {
        const uint64_t own = count_models(trial, &top, &trial->options);
        EXPECT(solve(trial, &top, &trial->options).satisfiable == (own > 0), "round %u", round);
        models += own;
      }
      lists_free(&top.cubes);
    }
    EXPECT(models == count_models(trial, &formula, &trial->options), "round %u", round);
    formula_free(&formula);
  }
}

static void splits_past_the_pool(Trial *trial) {
  enum { BATCH = 8, WANTED = 64 };
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = uniform_formula(&trial->random, 30, 180, 4);
    Lists shares[MAX_TEST_SHARES] = {0};
    Trial narrow = *trial;
    narrow.options.search.batch_limit = BATCH;
    split(&narrow, &formula, 1, WANTED, shares);
    const Formula share = {formula.variables, formula.clauses, .cubes = shares[0]};
    EXPECT(share.cubes.count > WANTED / 2, "about %d cubes, not %zu", WANTED, share.cubes.count);
    EXPECT(count_models(trial, &share, &trial->options) ==
               count_models(trial, &formula, &trial->options),
           "the same models in round %u", round);
    lists_free(&shares[0]);
    formula_free(&formula);
  }
}

// Random clauses that a hidden assignment satisfies, until nothing else does.
static Formula formula_with_one_model(Trial *trial) {
  enum { VARIABLES = 40, WIDTH = 4 };
  const uint64_t hidden = random_bits(&trial->random);
  Formula formula = {.variables = VARIABLES};
  while (formula.clauses.count < 10 * VARIABLES ||
         count_models(trial, &formula, &trial->options) > 1) {
    for (uint32_t added = 0; added < VARIABLES;) {
      Formula clause = uniform_formula(&trial->random, VARIABLES, 1, WIDTH);
      bool holds = false;
      for (const int32_t *literal = clause.clauses.literals; *literal; literal++)
        holds |= (*literal > 0) == (hidden >> variable_of(*literal) & 1);
      added += holds && lists_add_list(&formula.clauses, clause.clauses.literals);
      formula_free(&clause);
    }
  }
  return formula;
}

static void one_share_has_the_model(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = formula_with_one_model(trial);
    Lists shares[MAX_TEST_SHARES] = {0};
    split(trial, &formula, MAX_TEST_SHARES, round % 2 ? 0 : 1U << round % 12, shares);
    uint32_t holders = 0;
    for (uint32_t i = 0; i < MAX_TEST_SHARES; i++) {
      formula.cubes = shares[i];
      holders += shares[i].count && solve(trial, &formula, &trial->options).satisfiable;
      lists_free(&formula.cubes);
    }
    EXPECT(holders == 1, "one share with the model, not %u", holders);
    formula_free(&formula);
  }
}

// A refutation that is several frontiers wide on this device.
static Formula wide_formula(Trial *trial) {
  const uint32_t variables = trial->device->is_gpu ? 70 : 46;
  return uniform_formula(&trial->random, variables, 23 * variables, 5);
}

static void shares_are_even(Trial *trial) {
  Formula formula = wide_formula(trial);
  const double whole = (double)solve(trial, &formula, &trial->options).membranes;
  Lists shares[MAX_TEST_SHARES] = {0};
  split(trial, &formula, 4, 0, shares);
  double total = 0, largest = 0;
  for (uint32_t i = 0; i < 4; i++) {
    formula.cubes = shares[i];
    const double membranes = (double)solve(trial, &formula, &trial->options).membranes;
    total += membranes;
    largest = fmax(largest, membranes);
    lists_free(&formula.cubes);
  }
  EXPECT(largest < 1.15 * total / 4, "even shares, not one with %g of %g", largest, total);
  EXPECT(total > 0.85 * whole && total < 1.05 * whole, "about %g in all, not %g", whole, total);
  formula_free(&formula);
}

static void estimates_the_tree(Trial *trial) {
  Formula formula = wide_formula(trial);
  Request options = trial->options;
  options.repeatable = true;
  const double whole = (double)solve(trial, &formula, &options).membranes;
  Task task;
  Monitor monitor = monitor_make(NULL, 2);
  Failure failure = {0};
  EXPECT(task_open(&task, &formula, &options, &failure), "%s", failure.message);
  const Search search = task_search(&task, trial->device, &monitor, &failure);
  const double guess = search_sample_size(&search, 1e30, false);
  EXPECT(fabs(guess / whole - 1) < 0.25, "about %g membranes, not %g", whole, guess);
  EXPECT((double)monitor_read(&monitor).membranes < whole / 2, "a sample, and not the search");
  Estimate estimate;
  task.tuning.sample_seconds = 1e-9; // no remainder is searched whole
  for (uint32_t seed = 0; seed < trial->rounds; seed++) {
    EXPECT(search_estimate(&search, seed, 0, &estimate) && estimate.samples == MIN_SAMPLES &&
               !estimate.exact,
           "a few samples");
    EXPECT(fabs(estimate.membranes / whole - 1) < 0.25, "about %g, not %g", whole,
           estimate.membranes);
  }
  task.tuning.sample_seconds = 1e6;
  EXPECT(search_estimate(&search, 0, INFINITY, &estimate), "%s", failure.message);
  task_close(&task);
  EXPECT(estimate.exact && estimate.membranes == whole && !estimate.satisfiable,
         "ample time to give the exact %g, not %g", whole, estimate.membranes);
  formula_free(&formula);
}

int main(int argc, char **argv) {
  static const Property properties[] = {PROPERTY(resumes_to_the_same_result),
                                        PROPERTY(counts_across_a_new_frontier),
                                        PROPERTY(shares_add_up),
                                        PROPERTY(splits_past_the_pool),
                                        PROPERTY(one_share_has_the_model),
                                        PROPERTY(shares_are_even),
                                        PROPERTY(estimates_the_tree)};
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
