// Properties of the enumerating strategy. The trial's own strategy serves as a second opinion.
#include <string.h>

#include "src/circuit/aig.h"
#include "tests/support/netlist.h"
#include "tests/support/solving.h"

static Request enumerating(Trial *trial) {
  Request options = trial->options;
  options.strategy = strategy_named("enumerating");
  options.search.mapping = (Mapping)random_below(&trial->random, MAPPING_DYNAMIC + 1);
  options.search.batch_limit = 64;
  return options;
}

static Netlist random_netlist(Random *random, uint32_t inputs, uint32_t wires, uint32_t flaws) {
  Netlist netlist = {.random = random, .flaws = flaws};
  while (netlist.formula.variables < inputs)
    add_input(&netlist);
  while (netlist.formula.variables < wires)
    add_random_gate(&netlist, wires);
  return netlist;
}

static void add_random_lists(Lists *lists, Netlist *netlist, uint32_t count, uint32_t widest) {
  while (count-- > 0) {
    for (uint32_t left = 1 + random_below(netlist->random, widest); left > 0; left--)
      add_literal(lists, random_literal(netlist->random, netlist->formula.variables));
    add_literal(lists, 0);
  }
}

// Half gates, missing clauses, cycles, constraints, and a cube on any wires.
static void agrees_with_brute_force(Trial *trial) {
  Random *random = &trial->random;
  uint32_t satisfiable = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    const uint32_t inputs = 1 + random_below(random, 6), wires = inputs + random_below(random, 11);
    Netlist netlist = random_netlist(random, inputs, wires, round % 3 * 3);
    Formula *formula = &netlist.formula;
    add_random_lists(&formula->clauses, &netlist, random_below(random, 7), 4);
    shuffle_netlist(&netlist);
    add_random_lists(&formula->cubes, &netlist, round % 2, 4);
    const Request options = enumerating(trial);
    const uint64_t models = count_by_brute_force(formula);
    EXPECT(solve(trial, formula, &options).satisfiable == (models > 0), "round %u", round);
    EXPECT(count_models(trial, formula, &options) == models, "round %u", round);
    satisfiable += models > 0;
    formula_free(formula);
  }
  EXPECT(satisfiable > trial->rounds / 8 && satisfiable < trial->rounds * 7 / 8, "both answers");
}

// The search for gates looks at only so many of a variable's clauses.
static void minds_a_clause_behind_a_crowd(Trial *trial) {
  for (int32_t rows = 0; rows < 64; rows++) {
    Formula formula = {.variables = 3};
    for (int32_t i = 0; i < 402; i++) { // an XOR many times over, and two more clauses
      const int32_t signs = i < 400 ? i % 4 + 4 * ((i ^ i / 2) & 1) : rows >> i % 2 * 3;
      add_clause(&formula.clauses,
                 (int32_t[]){signs & 1 ? -1 : 1, signs & 2 ? -2 : 2, signs & 4 ? -3 : 3}, 3);
    }
    const Request options = enumerating(trial);
    EXPECT(count_models(trial, &formula, &options) == count_by_brute_force(&formula), "rows %o",
           (unsigned)rows);
    formula_free(&formula);
  }
}

static void takes_formulas_without_gates(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = mixed_formula(&trial->random, 18);
    const Request options = enumerating(trial);
    EXPECT(solve(trial, &formula, &options).satisfiable == (count_by_brute_force(&formula) > 0),
           "round %u", round);
    formula_free(&formula);
  }
}

// Enough inputs for many passes and for division, and so many constraints that few models are left.
static void agrees_on_larger_circuits(Trial *trial) {
  Random *random = &trial->random;
  uint32_t satisfiable = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Netlist netlist = random_netlist(random, 17 + round % 8, 120, round % 2 * 40);
    Formula *formula = &netlist.formula;
    for (uint32_t i = 0; i < 90; i++) {
      int32_t clause[3];
      for (uint32_t j = 0; j < 3; j++)
        clause[j] = random_literal(random, formula->variables);
      if (i >= round % 4 * 4)
        clause[0] = as_planted(&netlist, clause[0]);
      add_clause(&formula->clauses, clause, i % 4 ? 3 : 2);
    }
    shuffle_netlist(&netlist);
    add_random_lists(&formula->cubes, &netlist, round % 3 == 0, 2);
    const Request options = enumerating(trial);
    const bool expected = solve(trial, formula, &trial->options).satisfiable;
    EXPECT(solve(trial, formula, &options).satisfiable == expected, "round %u", round);
    satisfiable += expected;
    formula_free(formula);
  }
  EXPECT(satisfiable > 0 && satisfiable < trial->rounds, "both answers");
}

typedef struct Size {
  uint32_t inputs, cells;
} Size;

static Size compiled_size(const Formula *formula) {
  Cnf cnf;
  Failure failure = {0};
  Arena arena = {0};
  Circuit circuit;
  Aig aig;
  Program program;
  EXPECT(cnf_create(&cnf, formula, NULL, &failure) &&
             circuit_recover(&circuit, &cnf, &DEFAULT_TUNING, MAX_INPUTS, false, &arena) &&
             aig_build(&aig, &circuit, false, &arena) &&
             program_compile(&program, &aig, &arena, &arena),
         "a program");
  arena_release(&arena);
  cnf_free(&cnf);
  return (Size){circuit.input_count, program.cell_count};
}

enum { NEEDLE_BITS = 24 };

// A permutation of 24 bits with its image fixed, a few bits to a constraint: it has one model.
static Netlist haystack(Random *random, uint32_t bits_per_constraint) {
  Netlist netlist = {.random = random};
  int32_t bits[NEEDLE_BITS];
  for (uint32_t i = 0; i < NEEDLE_BITS; i++)
    bits[i] = add_input(&netlist);
  for (uint32_t step = 0; step < 3 * NEEDLE_BITS; step++) {
    const uint32_t i = step % NEEDLE_BITS, reach = step < NEEDLE_BITS ? i : NEEDLE_BITS - 1;
    int32_t others[3];
    for (uint32_t j = 0; j < 3 && reach; j++)
      others[j] = bits[(i + NEEDLE_BITS - 1 - random_below(random, reach)) % NEEDLE_BITS];
    if (reach && (step < NEEDLE_BITS || bits_per_constraint == NEEDLE_BITS))
      bits[i] =
          add_xor(&netlist, bits[i], add_majority(&netlist, others[0], -others[1], others[2]));
  }
  for (uint32_t i = 0; i < NEEDLE_BITS; i++)
    bits[i] = as_planted(&netlist, bits[i]);
  for (uint32_t i = 0; i < NEEDLE_BITS; i += bits_per_constraint) {
    const int32_t met = add_and(&netlist, bits + i, bits_per_constraint);
    for (int32_t sign = -1; sign < 2; sign += 2) // no unit, from which the bits would follow
      add_clause(&netlist.formula.clauses, (int32_t[]){met, sign * bits[(i + 3) % NEEDLE_BITS]}, 2);
  }
  shuffle_netlist(&netlist);
  return netlist;
}

static void finds_a_needle(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Netlist netlist = haystack(&trial->random, round % 2 ? 3 : NEEDLE_BITS);
    Formula *formula = &netlist.formula;
    const Request options = enumerating(trial);
    EXPECT(compiled_size(formula).inputs <= NEEDLE_BITS, "no further inputs in round %u", round);
    EXPECT(solve(trial, formula, &options).satisfiable, "the needle of round %u", round);
    for (uint32_t variable = 1; variable <= formula->variables; variable++)
      add_literal(&formula->clauses, -as_planted(&netlist, (int32_t)variable));
    add_literal(&formula->clauses, 0);
    const Solution rest = solve(trial, formula, &options);
    EXPECT(!rest.satisfiable && rest.membranes > 1, "no other in round %u", round);
    formula_free(formula);
  }
}

static void find_model(Device *device, const Formula *formula, const Request *options,
                       bool *model) {
  Failure failure = {0};
  EXPECT(search_once(formula, options, device, model, NULL, &failure) == ANSWER_SAT, "a model");
  EXPECT(formula_satisfied(formula, model), "a true model");
}

// Devices have different numbers of lanes.
static void finds_the_same_model_anywhere(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Netlist netlist = random_netlist(&trial->random, 16, 80, 0);
    for (int32_t wire = 71; wire <= 80; wire++)
      add_clause(&netlist.formula.clauses, (int32_t[]){as_planted(&netlist, wire)}, 1);
    const Request options = enumerating(trial);
    bool first[MAX_WIRES + 1] = {0}, other[MAX_WIRES + 1] = {0};
    find_model(trial->device, &netlist.formula, &options, first);
    Device cpu;
    open_test_device(&cpu, "cpu", 1);
    cpu.vectors = (Vectors)min_u32(round % 3, cpu.vectors);
    find_model(&cpu, &netlist.formula, &options, other);
    EXPECT(!memcmp(first, other, sizeof first), "the same model in round %u", round);
    device_close(&cpu);
    formula_free(&netlist.formula);
  }
}

static int32_t or_of_ands(Netlist *netlist, int32_t a, int32_t b, int32_t c, int32_t d) {
  const int32_t left = add_and(netlist, (int32_t[]){a, b}, 2);
  const int32_t right = add_and(netlist, (int32_t[]){c, d}, 2);
  return -add_and(netlist, (int32_t[]){-left, -right}, 2);
}

// Adds `b` to `a`, modulo a power of two, in gates of one of two styles.
static void add_numbers(Netlist *netlist, int32_t *a, const int32_t *b, uint32_t bits,
                        int32_t carry, bool only_ands) {
  for (uint32_t i = 0; i < bits; i++) {
    const int32_t x = a[i], y = b[i];
    const int32_t odd = only_ands ? or_of_ands(netlist, x, -y, -x, y) : add_xor(netlist, x, y);
    a[i] = only_ands ? or_of_ands(netlist, odd, -carry, -odd, carry) : add_xor(netlist, odd, carry);
    carry = only_ands ? or_of_ands(netlist, x, y, odd, carry) : add_majority(netlist, x, y, carry);
  }
}

// The inputs feed XORs, so nothing but the whole shows which way those point.
static void recovers_shuffled_adders(Trial *trial) {
  enum { BITS = 9, TERMS = 4, INPUTS = BITS * TERMS + 1, ADDERS = BITS * (TERMS - 1) };
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Netlist netlist = {.random = &trial->random};
    int32_t terms[TERMS][BITS];
    const int32_t carry = add_input(&netlist);
    for (uint32_t i = 0; i < TERMS * BITS; i++)
      terms[i / BITS][i % BITS] = add_input(&netlist);
    for (uint32_t term = 1; term < TERMS; term++)
      add_numbers(&netlist, terms[0], terms[term], BITS, carry, round % 2);
    add_clause(&netlist.formula.clauses, terms[0], BITS);
    shuffle_netlist(&netlist);
    const Size size = compiled_size(&netlist.formula);
    EXPECT(size.inputs <= INPUTS, "%u inputs in round %u", size.inputs, round);
    EXPECT(size.cells <= 2 * ADDERS + BITS, "%u cells in round %u", size.cells, round);
    formula_free(&netlist.formula);
  }
}

// Probing has a larger tree than enumerating has work, but a sample of it meets a model.
static void leaves_easy_circuits_to_probing(Trial *trial) {
  enum { INPUTS = 40, WIRES = 850, FIXED = 8, REACH = 150 };
  Random *random = &trial->random;
  uint32_t enumerated = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Netlist netlist = random_netlist(random, INPUTS, INPUTS, 0);
    for (uint32_t wires = INPUTS; wires < WIRES; wires++) {
      const uint32_t half = min_u32(wires, REACH) / 2;
      const int32_t a = (int32_t)(wires - 2 * random_below(random, half));
      const int32_t b = (int32_t)(wires - 2 * random_below(random, half) - 1);
      if (wires % 3)
        add_and(&netlist, (int32_t[]){a % 3 ? a : -a, random_below(random, 2) ? b : -b}, 2);
      else
        add_xor(&netlist, a, b);
    }
    for (int32_t wire = WIRES; wire > WIRES - FIXED; wire--)
      add_clause(&netlist.formula.clauses, (int32_t[]){as_planted(&netlist, wire)}, 1);
    Task task;
    EXPECT(task_open(&task, &netlist.formula, &(Request){0}, &(Failure){0}), "a choice");
    enumerated += task.choice.plans[0].kind == strategy_named("enumerating");
    task_close(&task);
    formula_free(&netlist.formula);
  }
  EXPECT(enumerated <= trial->rounds / 10, "hardly any to be enumerated, not %u", enumerated);
}

int main(int argc, char **argv) {
  static const Property properties[] = {
      PROPERTY(agrees_with_brute_force),       PROPERTY(takes_formulas_without_gates),
      PROPERTY(agrees_on_larger_circuits),     PROPERTY(finds_a_needle),
      PROPERTY(finds_the_same_model_anywhere), PROPERTY(recovers_shuffled_adders),
      PROPERTY(minds_a_clause_behind_a_crowd), PROPERTY(leaves_easy_circuits_to_probing)};
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
