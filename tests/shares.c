// Properties of checkpoints, shares and estimates.
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "src/cubes/distribute.h"
#include "src/search/estimate.h"
#include "src/search/split.h"
#include "tests/support/solving.h"
#include "tests/support/stint.h"

// A search that is stopped after so many steps, and the work that it leaves.
// Searches in stints of random length, each from the cubes that the last has left. `models` is NULL
// to stop at the first. Returns whether there was one, and adds to `stops`.
static bool search_in_stints(Trial *trial, const Formula *formula, uint64_t *models,
                             uint32_t *stops) {
  const Census census = census_into(models);
  Formula rest = *formula;
  Tiers tiers = tiers_alike(1);
  bool *model = calloc((size_t)formula->variables + 1, sizeof *model);
  Answer answer = ANSWER_UNKNOWN;
  for (uint32_t patience = 4; answer == ANSWER_UNKNOWN; patience += 1 + patience / 16) {
    Stint stint = {.meter = METER_INITIALIZER, .steps = 1 + random_below(&trial->random, patience)};
    SearchOptions options = trial->options;
    options.batch_limit = 2U << random_below(&trial->random, 6);
    options.trace = stint_count_down;
    options.listener = &stint;
    options.census = models ? &census : NULL;
    options.keeper = &(Keeper){stint_keep, random_below(&trial->random, 2) ? 0 : INFINITY, &stint};
    options.tiers = &tiers;
    Failure failure = {0};
    answer = search_solve(&rest, trial->device, &options, &stint.meter, model, &failure);
    EXPECT(!failed(&failure), "%s", failure.message);
    lists_free(&rest.cubes);
    rest.cubes = stint.left;
    if (answer != ANSWER_UNKNOWN)
      break;
    EXPECT(stint.keeps > 0 && stint.left.count > 0, "a stopped search to leave work");
    const double work = tiers_total(&stint.tiers).work;
    EXPECT(work < tiers_total(&tiers).work + 1e-9, "the work left never to grow");
    EXPECT(fabs(work + meter_read(&stint.meter).done - 1) < 1e-9, "the rest to be done");
    tiers = stint.tiers;
    ++*stops;
  }
  EXPECT(models || answer == ANSWER_UNSAT || formula_satisfied(formula, model), "a true model");
  lists_free(&rest.cubes);
  free(model);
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
    search_in_stints(trial, &formula, &models, &stops);
    EXPECT(models == expected, "%zu models, not %zu", (size_t)expected, (size_t)models);
    EXPECT(search_in_stints(trial, &formula, NULL, &stops) == (expected > 0), "round %u", round);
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
    usleep(1100000);
}

static void counts_across_a_new_frontier(Trial *trial) {
  Formula formula = uniform_formula(&trial->random, 64, 520, 4);
  SearchOptions options = trial->options;
  options.batch_limit = 128;
  const uint64_t expected = count_models(trial, &formula, &options);
  int64_t left = (int64_t)trial->figures.membranes / 8;
  options.trace = pause_once;
  options.listener = &left;
  EXPECT(expected > 0 && count_models(trial, &formula, &options) == expected, "the same count");
  EXPECT(fabs(trial->figures.done - 1) < 1e-9, "all to be done, not %g", trial->figures.done);
  formula_free(&formula);
}

enum { MAX_TEST_SHARES = 8 };

// Leaves the shares' cubes in `shares`; one without any has no model.
static void split(Trial *trial, const Formula *formula, uint32_t count, uint32_t wanted,
                  Lists shares[MAX_TEST_SHARES]) {
  Meter meter = METER_INITIALIZER;
  Failure failure = {0};
  Lists cubes = {0};
  if (!wanted)
    wanted = search_plan_split(formula, trial->device, &trial->options, count, &meter, &failure);
  EXPECT(wanted && search_split(formula, trial->device, &trial->options, wanted, &meter, &cubes,
                                &failure),
         "%s", failure.message);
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
            pile[size++] = (Formula){formula.variables, formula.clauses, shares[i], NULL};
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
  SearchOptions options = trial->options;
  options.repeatable = true;
  const double whole = (double)solve(trial, &formula, &options).membranes;
  Meter meter = METER_INITIALIZER;
  Failure failure = {0};
  for (uint32_t seed = 0; seed < trial->rounds; seed++) {
    double guess = 0;
    EXPECT(search_gauge(&formula, trial->device, &options, seed, 1e30, &meter, &guess, &failure),
           "%s", failure.message);
    EXPECT(fabs(guess / whole - 1) < 0.25, "about %g membranes, not %g", whole, guess);
    EXPECT((double)meter_read(&meter).membranes < whole / 2, "a sample, and not the search");
  }
  Estimate estimate;
  EXPECT(search_estimate(&formula, trial->device, &options, &(EstimateOptions){.seconds = 1e6},
                         &meter, &estimate, &failure),
         "%s", failure.message);
  EXPECT(estimate.exact && estimate.membranes == whole && !estimate.satisfiable,
         "ample time to give the exact %g, not %g", whole, estimate.membranes);
  formula_free(&formula);
}

int main(int argc, char **argv) {
  static const Property properties[] = {PROPERTY(resumes_to_the_same_result),
                                        PROPERTY(counts_across_a_new_frontier),
                                        PROPERTY(shares_add_up),
                                        PROPERTY(one_share_has_the_model),
                                        PROPERTY(shares_are_even),
                                        PROPERTY(estimates_the_tree)};
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
