// Properties of the merging of equal gates, on random circuits beside their copies.
#include "src/circuit/merge.h"
#include "src/cnf/trail.h"
#include "tests/support/netlist.h"
#include "tests/support/proof_file.h"
#include "tests/support/solving.h"

// Both copies read the same inputs. Returns the number of gates in each.
static uint32_t build_twins(Netlist *netlist, uint32_t inputs) {
  Formula *formula = &netlist->formula;
  const uint32_t gates = 1 + random_below(netlist->random, 30);
  for (uint32_t i = 0; i < inputs; i++)
    add_input(netlist);
  for (uint32_t i = 0; i < gates; i++)
    add_random_gate(netlist, inputs + gates);
  for (size_t i = 0, length = formula->clauses.length; i < length; i++) {
    const int32_t literal = formula->clauses.literals[i];
    const int32_t shift = variable_of(literal) > inputs ? (int32_t)gates : 0;
    add_literal(&formula->clauses, literal < 0 ? literal - shift : literal + shift);
  }
  formula->variables += gates;
  return gates;
}

static void deny_equality(Formula *formula, int32_t a, int32_t b) {
  add_clause(&formula->clauses, (int32_t[]){a, b}, 2);
  add_clause(&formula->clauses, (int32_t[]){-a, -b}, 2);
}

static Lists find_lemmas(const Formula *formula, Drat *proof) {
  Cnf cnf, propagated;
  Lists lemmas = {0};
  EXPECT(
      cnf_create(&cnf, formula, NULL, &(Failure){0}) &&
          cnf_simplify(&propagated, &cnf, &cnf.arena) &&
          (propagated.refuted || merge_gates(&propagated, &DEFAULT_TUNING, proof, NULL, &lemmas)),
      "memory");
  cnf_free(&cnf);
  return lemmas;
}

// A proof under cubes leaves the negation of each, so the cubes are the lemmas negated.
static void proves_each_lemma(Trial *trial) {
  uint32_t proved = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Netlist netlist = {.random = &trial->random, .flaws = round % 2 ? 0 : 10};
    Formula *formula = &netlist.formula;
    build_twins(&netlist, 1 + round % 13);
    for (uint32_t left = round % 5; left; left--) {
      const int32_t a = random_literal(&trial->random, formula->variables);
      deny_equality(formula, a, left % 3 ? random_literal(&trial->random, formula->variables) : -a);
      if (left == 3)
        add_clause(&formula->clauses, &a, 1);
    }
    shuffle_netlist(&netlist);
    Lists lemmas = find_lemmas(formula, NULL);
    for (size_t i = 0; i < lemmas.length; i++)
      add_literal(&formula->cubes, -lemmas.literals[i]);
    if (lemmas.count) {
      TestProof proof;
      test_proof_open(&proof, formula, round % 3 == 0, &trial->random);
      Formula without_cubes = *formula;
      without_cubes.cubes = (Lists){0};
      lists_free(&lemmas);
      lemmas = find_lemmas(&without_cubes, stream_drat(proof.stream));
      test_proof_check(&proof);
      test_proof_close(&proof);
      proved++;
    }
    lists_free(&lemmas);
    formula_free(formula);
  }
  EXPECT(proved > trial->rounds / 2, "most circuits to have lemmas, not %u", proved);
}

// A gate that is constant, or reads a wire twice, may be left to the engines.
static void refutes_miters_of_copies(Trial *trial) {
  uint32_t refuted = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Netlist netlist = {.random = &trial->random};
    const int32_t gates = (int32_t)build_twins(&netlist, 60);
    const int32_t last = (int32_t)netlist.formula.variables;
    deny_equality(&netlist.formula, last, last - gates);
    shuffle_netlist(&netlist);
    Formula lemmas = {netlist.formula.variables, .clauses = find_lemmas(&netlist.formula, NULL)};
    Cnf cnf;
    EXPECT(cnf_create(&cnf, &lemmas, NULL, &(Failure){0}), "memory");
    refuted += cnf.refuted;
    cnf_free(&cnf);
    formula_free(&lemmas);
    formula_free(&netlist.formula);
  }
  EXPECT(refuted > trial->rounds * 4 / 5, "most miters to be refuted, not %u", refuted);
}

int main(int argc, char **argv) {
  static const Property properties[] = {PROPERTY_UNDER(proves_each_lemma, "auto"),
                                        PROPERTY_UNDER(refutes_miters_of_copies, "auto")};
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
