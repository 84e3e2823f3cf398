// Checks the clause store and the table of constants: store CHECK.
#include <math.h>
#include <string.h>

#include "base/tuning.h"
#include "src/cnf/trail.h"
#include "tests/support/support.h"

enum { ROUNDS = 2000, VARIABLES = 10 };

// The same clauses in the file's numbering.
static uint64_t count_models_of(const Cnf *cnf) {
  Formula formula = {.variables = cnf->formula->variables};
  for (uint32_t literal = 2; literal < 2 * cnf->variables; literal++) {
    if (cnf_is_unit(cnf, literal)) {
      add_literal(&formula.clauses, cnf->outer[literal]);
      add_literal(&formula.clauses, 0);
    }
  }
  for (uint32_t clause = 0; clause < cnf->clauses.count; clause++) {
    uint32_t variables = 0;
    for (EACH_IN_ROW(literal, &cnf->clauses, clause)) {
      EXPECT(inner_literal(cnf, cnf->outer[literal]) == literal, "a numbering that goes both ways");
      add_literal(&formula.clauses, cnf->outer[literal]);
      variables |= 1U << literal / 2;
    }
    EXPECT(count_ones(variables) == max_u32(row_length(&cnf->clauses, clause), 2),
           "two or more different variables");
    add_literal(&formula.clauses, 0);
  }
  const uint64_t models = cnf->refuted ? 0 : count_by_brute_force(&formula);
  formula_free(&formula);
  return models;
}

static void keeps_the_models(Random *random) {
  for (uint32_t round = 0; round < ROUNDS; round++) {
    Formula formula = mixed_formula(random, VARIABLES);
    Arena arena = {0};
    Cnf cnf, simplified;
    EXPECT(cnf_create(&cnf, &formula, NULL, &(Failure){0}) &&
               cnf_simplify(&simplified, &cnf, &arena),
           "memory");
    const uint64_t models = count_by_brute_force(&formula);
    EXPECT(count_models_of(&cnf) == models && count_models_of(&simplified) == models, "round %u",
           round);
    arena_release(&arena);
    cnf_free(&cnf);
    formula_free(&formula);
  }
}

static void lists_occurrences(Random *random) {
  for (uint32_t round = 0; round < ROUNDS; round++) {
    Formula formula = mixed_formula(random, VARIABLES);
    Cnf cnf;
    EXPECT(cnf_create(&cnf, &formula, NULL, &(Failure){0}), "memory");
    const uint32_t min = random_below(random, 5), max = min + random_below(random, 3);
    const Rows lists = cnf_occurrences(&cnf, min, max, &cnf.arena, NULL);
    uint32_t seen[2 * VARIABLES + 2] = {0};
    for (uint32_t clause = 0; clause < cnf.clauses.count; clause++)
      if (row_length(&cnf.clauses, clause) >= min && row_length(&cnf.clauses, clause) <= max)
        for (EACH_IN_ROW(literal, &cnf.clauses, clause))
          EXPECT(row_items(&lists, literal)[seen[literal]++] == clause, "round %u", round);
    for (uint32_t literal = 0; literal < 2 * cnf.variables; literal++)
      EXPECT(row_length(&lists, literal) == seen[literal], "round %u", round);
    cnf_free(&cnf);
    formula_free(&formula);
  }
}

// A chain of implications: its two ends occur least, and all others are numbered by name.
static void takes_many_variables(Random *random) {
  enum { LENGTH = 200000, GAP = 100 };
  (void)random;
  Formula formula = {.variables = LENGTH * GAP};
  for (int32_t link = LENGTH; link > 1; link--) {
    add_literal(&formula.clauses, link * GAP);
    add_literal(&formula.clauses, (1 - link) * GAP);
    add_literal(&formula.clauses, 0);
  }
  Cnf cnf;
  Failure failure = {0};
  EXPECT(cnf_create(&cnf, &formula, NULL, &failure) && cnf.variables == LENGTH + 1,
         "only those that occur");
  for (int32_t link = 2; link < LENGTH; link++)
    EXPECT(inner_literal(&cnf, link * GAP) == 2 * (uint32_t)(link - 1), "link %d", link);
  cnf_free(&cnf);
  EXPECT(!cnf_create(&cnf, &formula, &(Stop){.raised = true}, &failure) && !failed(&failure),
         "a stop to be no failure");
  cnf_free(&cnf);
  formula_free(&formula);
}

static void sets_constants(Random *random) {
  (void)random;
  for (const TuningRow *row = TUNING_ROWS; row->name; row++)
    EXPECT(row->min <= row->usual && row->usual <= row->max &&
               (!row->whole || row->usual == floor(row->usual)),
           "%s to allow its default", row->name);
  Tuning tuning = DEFAULT_TUNING;
  EXPECT(
      tuning_set(&tuning, "probing.decay=0.5,slicing.advice=0,probing.rounds=1e1", &(Failure){0}) &&
          tuning.probing_decay == 0.5 && tuning.slicing_advice == 0 &&
          tuning.probing_rounds == 10 && tuning.probing_base == DEFAULT_TUNING.probing_base,
      "three changes");
  static const char *const refusals[][2] = {{"", "NAME=VALUE"},
                                            {"probing.decay", "NAME=VALUE"},
                                            {"probing.decay=1,", "NAME=VALUE"},
                                            {"probing=1", "no constant 'probing'"},
                                            {"probing.decays=1", "no constant 'probing.decays'"},
                                            {"probing.decay=", "not ''"},
                                            {"probing.decay=1x,probing.rounds=1", "not '1x'"},
                                            {"probing.decay=nan", "not 'nan'"},
                                            {"probing.decay=1.5", "from 0.05 to 1,"},
                                            {"probing.rounds=2.5", "a whole number"}};
  for (size_t i = 0; i < COUNT_OF(refusals); i++) {
    Failure failure = {0};
    EXPECT(!tuning_set(&tuning, refusals[i][0], &failure) &&
               strstr(failure.message, refusals[i][1]),
           "'%s', not '%s'", refusals[i][1], failure.message);
  }
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*run)(Random *random);
  } checks[] = {{"keeps_the_models", keeps_the_models},
                {"lists_occurrences", lists_occurrences},
                {"takes_many_variables", takes_many_variables},
                {"sets_constants", sets_constants}};
  size_t found = 0;
  while (argc == 2 && found < COUNT_OF(checks) && strcmp(checks[found].name, argv[1]) != 0)
    found++;
  EXPECT(argc == 2 && found < COUNT_OF(checks), "usage: store CHECK");
  checks[found].run(&(Random){1});
  return 0;
}
