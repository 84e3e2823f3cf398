// Every engine and the race against brute force. The formulas are so small that all engines finish
// at about the same moment, which is when a race is most likely to go wrong.
#include <string.h>

#include "tests/support/support.h"
#include "tests/support/task.h"

enum { FORMULAS = 400, MAX_TEST_VARIABLES = 14 };

static void check(const Formula *formula, const JobOptions *options, Answer expected) {
  const char *name = ENGINE_NAMES[options->engine], *winner = NULL;
  const unsigned seed = (unsigned)options->seed;
  bool model[MAX_TEST_VARIABLES + 1] = {0};
  Failure failure = {0};
  const Answer answer = run_job(formula, *options, model, &winner, &failure);
  EXPECT(answer == expected, "%s, seed %u: %s", name, seed, failure.message);
  EXPECT(answer != ANSWER_SAT || formula_satisfied(formula, model), "%s, seed %u", name, seed);
  EXPECT(winner && (!options->engine || strcmp(winner, name) == 0), "%s, seed %u", name, seed);
}

int main(void) {
  uint32_t satisfiable = 0;
  for (uint64_t seed = 0; seed < FORMULAS; seed++) {
    Random random = {seed};
    Formula formula = mixed_formula(&random, MAX_TEST_VARIABLES);
    if (seed % 3 == 0)
      add_random_cubes(&formula, &random);
    const Answer expected = count_by_brute_force(&formula) ? ANSWER_SAT : ANSWER_UNSAT;
    satisfiable += expected == ANSWER_SAT;
    JobOptions options = default_job_options();
    const uint32_t hint = random_below(&random, 3); // often a wrong one
    options.placement.place = PLACE_CPU;
    options.threads = 1 + random_below(&random, 6);
    options.seed = seed;
    options.sat = hint == ANSWER_SAT;
    options.unsat = hint == ANSWER_UNSAT;
    options.tuning.race_head_start = 0;
    for (; ENGINE_NAMES[options.engine]; options.engine++) {
      const char *name = ENGINE_NAMES[options.engine];
      if (strcmp(name, "walk") == 0 ? expected == ANSWER_SAT
                                    : strcmp(name, "cdcl") != 0 || HAVE_CADICAL)
        check(&formula, &options, expected);
    }
    formula_free(&formula);
  }
  EXPECT(satisfiable > FORMULAS / 5 && satisfiable < FORMULAS * 4 / 5, "%u", satisfiable);
  return 0;
}
