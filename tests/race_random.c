// Every engine and the race against brute force. The formulas are so small that all engines finish
// at about the same moment, which is when a race is most likely to go wrong.
#include <string.h>

#include "src/race/race.h"
#include "tests/support/support.h"

enum { FORMULAS = 400, MAX_VARIABLES = 14 };

static void check(const Formula *formula, const RaceOptions *options, Answer expected) {
  const char *name = NAMES_OF(ENGINES)[options->engine];
  const unsigned seed = (unsigned)options->seed;
  Race *race = race_create(formula, options);
  EXPECT(race, "out of memory");
  Failure failure = {0};
  const Answer answer = race_run(race, &failure);
  EXPECT(answer == expected, "%s, seed %u: %s", name, seed, failure.message);
  EXPECT(answer != ANSWER_SAT || formula_satisfied(formula, race_model(race)), "%s, seed %u", name,
         seed);
  const char *winner = race_standings(race).leader.engine;
  EXPECT(winner && (options->engine == ENGINE_AUTO || strcmp(winner, name) == 0), "%s, seed %u",
         name, seed);
  race_destroy(race);
}

int main(void) {
  uint32_t satisfiable = 0;
  for (uint64_t seed = 0; seed < FORMULAS; seed++) {
    Random random = {seed};
    Formula formula = mixed_formula(&random, MAX_VARIABLES);
    if (seed % 3 == 0)
      add_random_cubes(&formula, &random);
    const Answer expected = count_by_brute_force(&formula) ? ANSWER_SAT : ANSWER_UNSAT;
    satisfiable += expected == ANSWER_SAT;
    RaceOptions options = {.placement = {PLACE_CPU, 0, 1 + random_below(&random, 6)},
                           .seed = seed,
                           .expected = (Answer)random_below(&random, 3)}; // often a wrong hint
    for (options.engine = ENGINE_AUTO; options.engine <= ENGINE_WALK; options.engine++) {
      const bool walkable = expected == ANSWER_SAT && formula.cubes.count == 0;
      if (options.engine == ENGINE_WALK ? walkable : options.engine != ENGINE_CDCL || HAVE_CADICAL)
        check(&formula, &options, expected);
    }
    formula_free(&formula);
  }
  EXPECT(satisfiable > FORMULAS / 5 && satisfiable < FORMULAS * 4 / 5, "%u", satisfiable);
  return 0;
}
