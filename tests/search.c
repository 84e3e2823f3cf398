// Properties of the membrane search.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/solving.h"
#include "tests/support/tunings.h"

// Every mapping, batches that do not fill a tile, and both ways of sweeping.
static Request varied_options(Trial *trial) {
  Request options = trial->options;
  options.search.mapping = (Mapping)random_below(&trial->random, 3);
  options.repeatable = random_below(&trial->random, 2);
  options.search.batch_limit =
      1 + random_below(&trial->random, random_below(&trial->random, 2) ? 5 : 1500);
  return options;
}

static void agrees_with_brute_force(Trial *trial) {
  uint32_t satisfiable = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = mixed_formula(&trial->random, 18);
    const Request options = varied_options(trial);
    const bool expected = count_by_brute_force(&formula) > 0;
    EXPECT(solve(trial, &formula, &options).satisfiable == expected, "round %u", round);
    satisfiable += expected;
    formula_free(&formula);
  }
  EXPECT(satisfiable > trial->rounds / 5 && satisfiable < trial->rounds * 4 / 5,
         "both answers to turn up, but %u were satisfiable", satisfiable);
}

// Cubes arrive unpropagated: with unit clauses, falsified clauses, or contradictions of their own.
static void starts_from_any_cubes(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = mixed_formula(&trial->random, 14);
    for (uint32_t cubes = 1 + random_below(&trial->random, 9); cubes > 0; cubes--) {
      const bool total = random_below(&trial->random, 4) == 0;
      const uint32_t size =
          total ? formula.variables : random_below(&trial->random, formula.variables + 1);
      for (uint32_t i = 1; i <= size; i++)
        add_literal(&formula.cubes, total ? (int32_t)i * random_literal(&trial->random, 1)
                                          : random_literal(&trial->random, formula.variables));
      add_literal(&formula.cubes, 0);
    }
    const Request options = varied_options(trial);
    EXPECT(solve(trial, &formula, &options).satisfiable == (count_by_brute_force(&formula) > 0),
           "round %u", round);
    formula_free(&formula);
  }
}

static void counts_like_brute_force(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = mixed_formula(&trial->random, 18);
    const Request options = varied_options(trial);
    EXPECT(count_models(trial, &formula, &options) == count_by_brute_force(&formula), "round %u",
           round);
    formula_free(&formula);
  }
}

static void knows_van_der_waerden(Trial *trial) {
  static const uint32_t numbers[][3] = {{3, 3, 9},  {3, 4, 18}, {3, 5, 22}, {3, 6, 32}, {3, 7, 46},
                                        {3, 8, 58}, {3, 9, 77}, {4, 4, 35}, {4, 5, 55}};
  for (size_t i = 0; i < COUNT_OF(numbers); i++) {
    for (uint32_t size = numbers[i][2] - 1; size <= numbers[i][2]; size++) {
      Formula formula = waerden_formula(numbers[i][0], numbers[i][1], size);
      EXPECT(solve(trial, &formula, &trial->options).satisfiable == (size < numbers[i][2]),
             "w(%u, %u) = %u", numbers[i][0], numbers[i][1], numbers[i][2]);
      formula_free(&formula);
    }
  }
}

static void ignores_shuffling(Trial *trial) {
  enum { VARIABLES = 48, WIDTH = 4, CLAUSES = 480 };
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = uniform_formula(&trial->random, VARIABLES, CLAUSES, WIDTH);
    Formula shuffled = {.variables = VARIABLES};
    uint32_t names[VARIABLES] = {0}, order[CLAUSES] = {0};
    shuffle_order(&trial->random, names, VARIABLES);
    shuffle_order(&trial->random, order, CLAUSES);
    const uint64_t flips = random_bits(&trial->random);
    for (uint32_t clause = 0; clause < CLAUSES; clause++) {
      for (const int32_t *at = formula.clauses.literals + (size_t)order[clause] * (WIDTH + 1); *at;
           at++) {
        const int32_t name = 1 + (int32_t)names[variable_of(*at) - 1];
        add_literal(&shuffled.clauses, (*at > 0) == (flips >> variable_of(*at) & 1) ? name : -name);
      }
      add_literal(&shuffled.clauses, 0);
    }
    EXPECT(count_models(trial, &formula, &trial->options) ==
               count_models(trial, &shuffled, &trial->options),
           "the same count in round %u", round);
    EXPECT(solve(trial, &formula, &trial->options).satisfiable ==
               solve(trial, &shuffled, &trial->options).satisfiable,
           "the same answer in round %u", round);
    formula_free(&formula);
    formula_free(&shuffled);
  }
}

// Unsatisfiable.
static Formula hard_formula(Trial *trial, uint32_t round) {
  if (round % 3 == 2)
    return waerden_formula(3, 9, 77);
  return round % 3 == 0 ? unsatisfiable_formula(trial, 130, 620, 3)
                        : unsatisfiable_formula(trial, 36, 880, 5);
}

// Against the trial's device: the CPU at other thread counts and with narrower vectors. Probing
// uses other arithmetic on a GPU, so there it is held only against itself.
static void repeats_its_tree(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = hard_formula(trial, round);
    Request options = trial->options;
    options.repeatable = true;
    const Solution first = solve(trial, &formula, &options);
    EXPECT(!first.satisfiable && first.membranes > 20, "a refutation that takes some search");
    for (uint32_t threads = 1; threads <= 3; threads++) {
      Trial other = *trial;
      Device cpu;
      open_test_device(&cpu, "cpu", threads);
      cpu.vectors = (Vectors)min_u32(threads - 1, cpu.vectors);
      if (!trial->device->is_gpu || (options.strategy == strategy_named("slicing") && threads > 1))
        other.device = &cpu;
      options = varied_options(trial);
      options.repeatable = true;
      options.search.batch_limit += 30;
      options.settings = threads == 2 ? "search.step=1e-6" : NULL; // a launch for each few tiles
      const uint64_t membranes = solve(&other, &formula, &options).membranes;
      EXPECT(membranes == first.membranes, "%zu membranes, not %zu", (size_t)first.membranes,
             (size_t)membranes);
      device_close(&cpu);
    }
    formula_free(&formula);
  }
}

// A GPU that reports less shared memory gets narrower tiles and planes, and scratch farther away.
static void fits_any_shared_memory(Trial *trial) {
  const size_t all = trial->device->shared_bytes;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = hard_formula(trial, round);
    const size_t least = trial->options.strategy == strategy_named("slicing") ? 21000 : 2000;
    for (size_t bytes = all; bytes >= least; bytes = bytes * 2 / 3) {
      trial->device->shared_bytes = bytes;
      EXPECT(!solve(trial, &formula, &trial->options).satisfiable, "a refutation in %zu bytes",
             bytes);
    }
    formula_free(&formula);
    formula = uniform_formula(&trial->random, 22, 60, 3);
    EXPECT(count_models(trial, &formula, &trial->options) == count_by_brute_force(&formula),
           "round %u", round);
    formula_free(&formula);
  }
}

// Crowded classes and advice, on formulas with few models: a clause that was wrongly neglected, or
// a child that was lost, would change the count. Every other formula has clauses of two widths.
static void takes_safe_shortcuts(Trial *trial) {
  Request plain = trial->options;
  plain.repeatable = true;
  uint64_t models = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    const uint32_t width = 4 + round / 2 % 6, variables = 92 / (width - 2) + 5;
    const uint32_t parts = 1 + round % 2, clauses = (variables * 55 << width) / 100 / parts;
    Formula formula = uniform_formula(&trial->random, variables, clauses, width);
    Formula more = uniform_formula(&trial->random, variables, clauses / 2 * (parts - 1), width - 1);
    for (size_t i = 0; i < more.clauses.length; i++)
      add_literal(&formula.clauses, more.clauses.literals[i]);
    const uint64_t expected = count_models(trial, &formula, &plain);
    EXPECT(count_models(trial, &formula, &trial->options) == expected, "round %u", round);
    EXPECT(solve(trial, &formula, &trial->options).satisfiable == (expected > 0), "round %u",
           round);
    models += expected;
    formula_free(&formula);
    formula_free(&more);
  }
  EXPECT(models > trial->rounds, "some models to lose");
}

// The other shortcuts make the tree larger than the repeatable one, so only advice can do this.
static void profits_by_advice(Trial *trial) {
  Formula formula = uniform_formula(&trial->random, 110, 1130, 4);
  Request plain = trial->options;
  plain.repeatable = true;
  const Solution advised = solve(trial, &formula, &trial->options);
  const Solution unadvised = solve(trial, &formula, &plain);
  EXPECT(!advised.satisfiable && 10 * advised.membranes < 9 * unadvised.membranes,
         "a smaller refutation than %zu membranes, not %zu", (size_t)unadvised.membranes,
         (size_t)advised.membranes);
  formula_free(&formula);
}

static void add_clause(Formula *formula, int32_t first, int32_t second) {
  add_literal(&formula->clauses, first);
  add_literal(&formula->clauses, second);
  add_literal(&formula->clauses, 0);
}

// One very wide clause weighs next to nothing, but is open: each model needs a decision in it.
static void sees_weightless_clauses(Trial *trial) {
  enum { WIDTH = 60 };
  Formula formula = {.variables = WIDTH};
  for (int32_t variable = 1; variable <= WIDTH; variable++)
    add_literal(&formula.clauses, variable);
  add_literal(&formula.clauses, 0);
  EXPECT(solve(trial, &formula, &trial->options).satisfiable, "a model");
  EXPECT(count_models(trial, &formula, &trial->options) == (UINT64_C(1) << WIDTH) - 1,
         "all but one");
  formula_free(&formula);
}

// Tautologies make variables occur, yet in no open clause: dividing on them would double the tree.
// With only binary clauses left, the hub of a star must be preferred to its rays.
static void divides_where_it_matters(Trial *trial) {
  enum { IDLE = 20, RAYS = 40 };
  Formula formula = {.variables = IDLE + RAYS + 1};
  for (int32_t variable = 1; variable <= IDLE; variable++)
    add_clause(&formula, variable, -variable);
  for (int32_t ray = 1; ray <= RAYS; ray++)
    add_clause(&formula, IDLE + ray, IDLE + RAYS + 1);
  EXPECT(count_models(trial, &formula, &trial->options) == ((UINT64_C(1) << RAYS) + 1) << IDLE,
         "the count");
  EXPECT(trial->stats.membranes <= 4, "one division, not %zu membranes",
         (size_t)trial->stats.membranes);
  formula_free(&formula);
}

// One literal implies more others at once than the stack holds, and each of those matters.
static void survives_a_full_stack(Trial *trial) {
  const int32_t rays = trial->options.strategy == strategy_named("slicing") ? 900 : 4000,
                hub = rays + 1;
  for (int32_t unit = 0; unit <= 1; unit++) {
    Formula formula = {.variables = (uint32_t)hub};
    for (int32_t ray = 1; ray <= rays; ray++) {
      add_clause(&formula, -hub, ray);
      add_clause(&formula, hub, -ray);
    }
    if (unit)
      add_clause(&formula, hub, hub);
    EXPECT(count_models(trial, &formula, &trial->options) == (unit ? 1U : 2U),
           "all rays to follow the hub");
    for (int32_t ray = 1; ray <= rays; ray++)
      add_literal(&formula.clauses, -ray);
    add_literal(&formula.clauses, 0);
    EXPECT(count_models(trial, &formula, &trial->options) == (unit ? 0U : 1U),
           "the wide clause to be seen");
    EXPECT(trial->stats.membranes <= 3, "propagation alone to settle it");
    formula_free(&formula);
  }
}

// A chain of equal variables, under clauses that all of them true satisfy.
static Formula large_formula(Trial *trial, uint32_t variables, uint32_t clauses) {
  Formula formula = {.variables = variables};
  for (int32_t variable = 1; variable < (int32_t)variables; variable++) {
    add_clause(&formula, -variable, variable + 1);
    add_clause(&formula, variable, -variable - 1);
  }
  while (formula.clauses.count < clauses) {
    add_literal(&formula.clauses, (int32_t)variable_of(random_literal(&trial->random, variables)));
    for (uint32_t more = 1 + random_below(&trial->random, 4); more > 0; more--)
      add_literal(&formula.clauses, random_literal(&trial->random, variables));
    add_literal(&formula.clauses, 0);
  }
  return formula;
}

static void reaches_its_limit(Trial *trial) {
  const bool slicing = trial->options.strategy == strategy_named("slicing");
  const uint32_t limit = slicing ? 1023 : SEARCH_MAX_VARIABLES;
  Formula formula = large_formula(trial, limit, slicing ? 20000 : 1000000);
  EXPECT(solve(trial, &formula, &trial->options).satisfiable, "a model");
  add_clause(&formula, -1, -(int32_t)limit);
  EXPECT(!solve(trial, &formula, &trial->options).satisfiable, "a refutation");
  add_clause(&formula, 1, (int32_t)++formula.variables);
  Failure failure = {0};
  EXPECT(try_to_solve(trial, &formula, &trial->options, &failure) == ANSWER_UNKNOWN &&
             strstr(failure.message, slicing ? "1023" : "32767"),
         "a refusal that names the limit, not '%s'", failure.message);
  formula_free(&formula);
}

// Less memory means smaller batches and then a refusal, but never another answer.
static void runs_short_of_memory(Trial *trial) {
  Formula formula = hard_formula(trial, 0);
  Request options = trial->options;
  uint32_t refusals = 0, refutations = 0;
  for (options.search.memory = 4 * MEBIBYTE; options.search.memory > 1000;
       options.search.memory = options.search.memory * 3 / 4) {
    Failure failure = {0};
    const Answer answer = try_to_solve(trial, &formula, &options, &failure);
    EXPECT(answer == ANSWER_UNSAT ||
               (answer == ANSWER_UNKNOWN && strstr(failure.message, "memory")),
           "a refutation or a refusal in %zu bytes", options.search.memory);
    refutations += answer == ANSWER_UNSAT;
    refusals += answer == ANSWER_UNKNOWN;
  }
  EXPECT(refutations > 5 && refusals > 0, "both, not %u and %u", refutations, refusals);
  formula_free(&formula);
}

static void is_right_under_any_tuning(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    const uint32_t width = 3 + random_below(&trial->random, 5), variables = width < 5 ? 30 : 14;
    Formula formula = round % 2 ? mixed_formula(&trial->random, 14)
                                : uniform_formula(&trial->random, variables,
                                                  (variables * 50 << width) / 100, width);
    const uint64_t expected = count_models(trial, &formula, &trial->options);
    const Tuning tuning = random_tuning(&trial->random);
    Request options = trial->options;
    options.tuning = &tuning;
    options.search.symmetry = true;
    options.search.batch_limit = 256;
    EXPECT(count_models(trial, &formula, &options) == expected, "round %u", round);
    EXPECT(solve(trial, &formula, &options).satisfiable == (expected > 0), "round %u", round);
    formula_free(&formula);
  }
}

static void is_right_with_lazy_clauses(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = round % 2
                          ? mixed_formula(&trial->random, 12)
                          : uniform_formula(&trial->random, 12, 110 + round % 200, 4 + round % 3);
    Request options = trial->options;
    options.settings = round % 3 ? "lazy.crowd=0,lazy.width=4" : "lazy.crowd=0,lazy.width=5";
    const uint64_t expected = count_by_brute_force(&formula);
    EXPECT(count_models(trial, &formula, &options) == expected, "the count in round %u", round);
    EXPECT(solve(trial, &formula, &options).satisfiable == (expected > 0), "round %u", round);
    formula_free(&formula);
  }
}

static void is_right_with_many_candidates(Trial *trial) {
  uint64_t few = 0, many = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = uniform_formula(&trial->random, 70, 280 + round % 40, 3);
    Request options = trial->options;
    options.settings = "probing.candidates=3";
    const uint64_t expected = count_models(trial, &formula, &options);
    few += trial->stats.membranes;
    options.settings = round % 2 ? "probing.candidates=20" : "probing.candidates=1000";
    EXPECT(count_models(trial, &formula, &options) == expected, "the count in round %u", round);
    many += trial->stats.membranes;
    formula_free(&formula);
  }
  EXPECT(many < few, "smaller trees");
}

// Each cube of over eight membranes is divided, and each of the others is numbered anew.
static void descends_without_loss(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = round % 2 ? mixed_formula(&trial->random, 14)
                                : uniform_formula(&trial->random, 24, 210 + round % 40, 4);
    const uint64_t expected = count_models(trial, &formula, &trial->options);
    Request options = trial->options;
    options.settings =
        "choice.descent=1,descent.worth=0,descent.lease=0,descent.membranes=2,descent.renumber=0,"
        "descent.open=1,descent.contenders=3,descent.margin=0.9,trial.timing=1e-6,"
        "sample.cpu_frontier=4,sample.gpu_frontier=4,search.memory=16";
    options.search.samplers = 2;
    options.search.symmetry = true;
    options.search.batch_limit = 256;
    EXPECT(count_models(trial, &formula, &options) == expected, "the count in round %u", round);
    EXPECT(solve(trial, &formula, &options).satisfiable == (expected > 0), "round %u", round);
    formula_free(&formula);
  }
}

int main(int argc, char **argv) {
  static const Property properties[] = {PROPERTY(agrees_with_brute_force),
                                        PROPERTY(starts_from_any_cubes),
                                        PROPERTY_UNDER(is_right_with_lazy_clauses, "probing"),
                                        PROPERTY_UNDER(is_right_with_many_candidates, "probing"),
                                        PROPERTY(descends_without_loss),
                                        PROPERTY(counts_like_brute_force),
                                        PROPERTY(knows_van_der_waerden),
                                        PROPERTY(ignores_shuffling),
                                        PROPERTY(repeats_its_tree),
                                        PROPERTY(fits_any_shared_memory),
                                        PROPERTY(sees_weightless_clauses),
                                        PROPERTY(divides_where_it_matters),
                                        PROPERTY(survives_a_full_stack),
                                        PROPERTY_UNDER(takes_safe_shortcuts, "slicing"),
                                        PROPERTY_UNDER(profits_by_advice, "slicing"),
                                        PROPERTY(reaches_its_limit),
                                        PROPERTY(is_right_under_any_tuning),
                                        PROPERTY(runs_short_of_memory)};
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
