// Properties of the membrane search's proofs, as DRAT and as LRAT.
#include "tests/support/proof_file.h"
#include "tests/support/solving.h"

// False if the formula is satisfiable. Close the proof in any case.
static bool prove(Trial *trial, const Formula *formula, TestProof *proof) {
  Random *random = &trial->random;
  test_proof_open(proof, formula, random_below(random, 2), random);
  Request options = trial->options;
  options.goal = GOAL_PROVE;
  options.proof = proof->stream;
  const char *const settings[] = {NULL, "search.step=1e-6", "lazy.crowd=0,lazy.width=4",
                                  "probing.candidates=1000"};
  options.settings = settings[random_below(random, COUNT_OF(settings))];
  options.repeatable = random_below(random, 2);
  const uint32_t least = trial->device->is_gpu && formula->variables > 20 ? 40 : 1;
  options.search.batch_limit = least + random_below(random, random_below(random, 2) ? 7 : 1500);
  if (solve(trial, formula, &options).satisfiable)
    return false;
  test_proof_check(proof);
  return true;
}

static void check_proofs(Trial *trial, Formula (*make)(Random *random)) {
  for (uint32_t proved = 0; proved < trial->rounds;) {
    Formula formula = make(&trial->random);
    TestProof proof;
    proved += prove(trial, &formula, &proof);
    test_proof_close(&proof);
    formula_free(&formula);
  }
}

static Formula odd_formula(Random *random) { return mixed_formula(random, 20); }

// Binary clauses make for literals that both lanes imply, and wide ones for deep trees.
static Formula hard_formula(Random *random) {
  static const uint32_t kinds[][4] = {// variables, clauses, their width, further binary clauses
                                      {120, 570, 3, 0},
                                      {200, 620, 3, 120},
                                      {45, 500, 4, 0},
                                      {28, 700, 5, 0},
                                      {60, 700, 5, 70}};
  const uint32_t *kind = kinds[random_below(random, COUNT_OF(kinds))];
  Formula formula = uniform_formula(random, kind[0], kind[1], kind[2]);
  for (uint32_t i = 0; i < 3 * kind[3]; i++)
    add_literal(&formula.clauses, i % 3 == 2 ? 0 : random_literal(random, kind[0]));
  return formula;
}

// The cubes may repeat literals, contradict themselves or the units, overlap, or be empty.
static Formula cubed_formula(Random *random) {
  Formula formula = random_below(random, 8) ? odd_formula(random) : hard_formula(random);
  for (uint32_t cubes = 1 + random_below(random, 6); cubes > 0; cubes--) {
    for (uint32_t size = random_below(random, 9); size > 0; size--)
      add_literal(&formula.cubes, random_literal(random, formula.variables));
    add_literal(&formula.cubes, 0);
  }
  return formula;
}

static void proves_odd_formulas(Trial *trial) { check_proofs(trial, odd_formula); }
static void proves_hard_formulas(Trial *trial) { check_proofs(trial, hard_formula); }
static void proves_cubes(Trial *trial) { check_proofs(trial, cubed_formula); }

// Whatever the proof says, the checker must not accept it for a formula that has a model.
static void proves_nothing_false(Trial *trial) {
  for (uint32_t caught = 0; caught < trial->rounds;) {
    Formula formula = uniform_formula(&trial->random, 16, 170, 4);
    TestProof proof;
    if (prove(trial, &formula, &proof)) {
      EXPECT(test_proof_fault(&proof, proof.length / 2), "half a proof to fail");
      for (int32_t *clause = formula.clauses.literals; count_by_brute_force(&formula) == 0;
           clause += 5)
        clause[1] = -clause[0];
      EXPECT(test_proof_fault(&proof, proof.length), "no proof for a formula with models");
      caught++;
    }
    test_proof_close(&proof);
    formula_free(&formula);
  }
}

// Steps at random become LRAT that holds, or an error.
static void elaborates_nothing_false(Trial *trial) {
  Random *random = &trial->random;
  for (uint32_t caught = 0; caught < trial->rounds;) {
    Formula formula = uniform_formula(random, 10, 40, 3);
    TestProof proof;
    test_proof_open(&proof, &formula, true, random);
    for (uint32_t steps = random_below(random, 60); steps > 0; steps--) {
      uint8_t literals[3 * DRAT_LITERAL_BYTES + DRAT_BLOCK] = {0};
      size_t length = 0;
      for (uint32_t size = 1 + random_below(random, 3); size > 0; size--)
        length += drat_encode(true, random_literal(random, 10), literals + length);
      drat_step(stream_drat(proof.stream), !random_below(random, 4), literals, length,
                &(Spelling){0});
    }
    Failure failure = {0};
    if (test_proof_finish(&proof, &failure))
      EXPECT(!test_proof_fault(&proof, proof.length), "a proof that holds, or none");
    else
      EXPECT(strstr(failure.message, "does not follow"), "another cause than %s", failure.message);
    caught += failed(&failure);
    test_proof_close(&proof);
    formula_free(&formula);
  }
}

// Beside all clauses on three variables, each unit is RAT, and none follows by unit propagation.
static void elaborates_no_rat(Trial *trial) {
  Formula formula = {.variables = 3};
  for (int32_t signs = 0; signs < 8; signs++)
    for (int32_t i = 1; i <= 4; i++)
      add_literal(&formula.clauses, (signs >> (i - 1) & 1 ? -i : i) % 4);
  static const char *const CASES[][2] = {{"a\2\0a\4\0a", "does not follow"},
                                         {"a\10\0a\4\0a", "a variable of its own"}};
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    TestProof proof;
    Failure failure = {0};
    test_proof_open(&proof, &formula, true, &trial->random);
    drat_put(stream_drat(proof.stream), CASES[i][0], sizeof "a\2\0a\4\0a");
    EXPECT(!test_proof_finish(&proof, &failure) && strstr(failure.message, CASES[i][1]),
           "an error that says '%s'", CASES[i][1]);
    test_proof_close(&proof);
  }
  formula_free(&formula);
}

int main(int argc, char **argv) {
  static const Property properties[] = {PROPERTY(proves_odd_formulas),
                                        PROPERTY(proves_hard_formulas),
                                        PROPERTY(proves_cubes),
                                        PROPERTY(proves_nothing_false),
                                        PROPERTY_UNDER(elaborates_nothing_false, "auto"),
                                        PROPERTY_UNDER(elaborates_no_rat, "auto")};
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
