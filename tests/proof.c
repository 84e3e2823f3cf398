// Properties of the membrane search's proofs.
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tests/support/checker.h"
#include "tests/support/solving.h"

typedef struct Proof {
  uint8_t *bytes; // NULL if the formula is satisfiable
  size_t length;
} Proof;

static Proof prove(Trial *trial, const Formula *formula) {
  Random *random = &trial->random;
  const ProofFile file = {.descriptor = memfd_create("proof", 0),
                          .binary = random_below(random, 2)};
  Failure failure = {0};
  Request options = trial->options;
  options.goal = GOAL_PROVE;
  options.proof = stream_open(&file, false, 0, &failure);
  options.settings = random_below(random, 2) ? "search.step=1e-6" : NULL;
  options.repeatable = random_below(random, 2);
  const uint32_t least = trial->device->is_gpu && formula->variables > 20 ? 40 : 1;
  options.search.batch_limit = least + random_below(random, random_below(random, 2) ? 7 : 1500);
  Proof proof = {0};
  if (!solve(trial, formula, &options).satisfiable) {
    EXPECT(stream_commit(options.proof, &failure), "%s", failure.message);
    EXPECT(lseek(file.descriptor, 0, SEEK_SET) == 0, "a file in memory");
    proof.bytes = read_all(file.descriptor, &proof.length);
    EXPECT(proof.length == stream_drat(options.proof)->bytes, "every byte to be counted");
  }
  stream_close(options.proof);
  close(file.descriptor);
  return proof;
}

static void check_proofs(Trial *trial, Formula (*make)(Random *random)) {
  for (uint32_t proved = 0; proved < trial->rounds;) {
    Formula formula = make(&trial->random);
    const Proof proof = prove(trial, &formula);
    const char *fault = proof.bytes ? proof_fault(&formula, proof.bytes, proof.length) : NULL;
    EXPECT(!fault, "proof %u to hold, but it has %s", proved, fault);
    proved += proof.bytes != NULL;
    free(proof.bytes);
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
    const Proof proof = prove(trial, &formula);
    if (proof.bytes) {
      EXPECT(proof_fault(&formula, proof.bytes, proof.length / 2), "half a proof to fail");
      for (; count_by_brute_force(&formula) == 0; formula.clauses.count--)
        formula.clauses.length -= 5;
      EXPECT(proof_fault(&formula, proof.bytes, proof.length),
             "no proof for a formula with models");
      caught++;
    }
    free(proof.bytes);
    formula_free(&formula);
  }
}

int main(int argc, char **argv) {
  static const Property properties[] = {PROPERTY(proves_odd_formulas),
                                        PROPERTY(proves_hard_formulas), PROPERTY(proves_cubes),
                                        PROPERTY(proves_nothing_false)};
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
