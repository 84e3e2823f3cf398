#include "tests/support/specimen.h"

#include <stdlib.h>

#include "tests/support/support.h"

enum { MAX_WIDTH = 8 };

#define CLAUSE(formula, ...) add_clause(formula, (const int32_t[]){__VA_ARGS__, 0})

static void add_clause(Formula *formula, const int32_t *clause) {
  EXPECT(lists_add_list(&formula->clauses, clause), "out of memory");
}

static bool one_in(Random *random, uint32_t chances) { return random_below(random, chances) == 0; }
static double fraction(Random *random) { return random_below(random, 1 << 20) / (double)(1 << 20); }

static uint32_t between(uint32_t least, uint32_t most, double size) {
  return least + (uint32_t)(size * (most - least + 1));
}

// By width: clauses per variable at the threshold, and the variables that CaDiCaL takes in about a
// tenth of a second. 2-SAT goes past what slicing takes.
static const double THRESHOLDS[] = {0, 0, 1.3, 4.27, 9.93, 21.1, 43.4, 87.8, 176.5};
static const uint32_t MAX_VARIABLES_OF[] = {0, 0, 1200, 190, 64, 38, 26, 20, 16};

static uint32_t clauses_near_threshold(Random *random, uint32_t width, uint32_t variables) {
  return (uint32_t)(THRESHOLDS[width] * (variables + 1) * (0.9 + 0.2 * fraction(random)));
}

static Formula uniform(Random *random, uint32_t width, double size) {
  const uint32_t variables =
      between(width, MAX_VARIABLES_OF[width], width == 2 ? size * size * size * size : size);
  const uint32_t clauses = clauses_near_threshold(random, width, variables);
  return uniform_formula(random, variables, clauses + (width == 2 ? variables / 5 + 4 : 0), width);
}

// A long clause would never matter, so units falsify most of it. What is left is a rare variable
// that implies a short clause, and sometimes a few others.
static Formula mixed(Random *random, double size) {
  Formula formula = mixed_formula(random, between(3, 56, size));
  const uint32_t ordinary = formula.variables, fixed = random_below(random, 70);
  for (uint32_t i = 0; i < fixed; i++)
    CLAUSE(&formula, -(int32_t)++formula.variables);
  for (uint32_t clauses = random_below(random, 6); clauses > 0; clauses--) {
    const int32_t rare = (int32_t)++formula.variables, first = random_literal(random, ordinary);
    CLAUSE(&formula, -rare, first, random_literal(random, ordinary));
    while (one_in(random, 3))
      add_literal(&formula.clauses, random_literal(random, ordinary));
    for (uint32_t i = 1; i <= fixed; i++)
      add_literal(&formula.clauses, (int32_t)(ordinary + i));
    CLAUSE(&formula, rare);
  }
  return formula;
}

typedef enum GateKind { GATE_AND, GATE_XOR, GATE_CHOICE, GATE_MAJORITY, GATE_KINDS } GateKind;

static int32_t add_gate(Formula *formula, GateKind kind, int32_t a, int32_t b, int32_t c) {
  const int32_t out = (int32_t)++formula->variables;
  if (kind == GATE_AND) {
    CLAUSE(formula, -out, a);
    CLAUSE(formula, -out, b);
    CLAUSE(formula, out, -a, -b);
    return out;
  }
  for (int32_t sign = -1; sign <= 1; sign += 2) {
    if (kind == GATE_MAJORITY) {
      CLAUSE(formula, sign * out, -sign * a, -sign * b);
      CLAUSE(formula, sign * out, -sign * a, -sign * c);
      CLAUSE(formula, sign * out, -sign * b, -sign * c);
    } else {
      CLAUSE(formula, sign * out, -a, kind == GATE_XOR ? sign * b : -sign * b);
      CLAUSE(formula, sign * out, a, kind == GATE_XOR ? -sign * b : -sign * c);
    }
  }
  return out;
}

// Gates over the inputs and each other, which the same `random` makes again. That numbered `fault`
// has an input negated.
static void add_gates(Formula *formula, Random random, uint32_t inputs, uint32_t gates,
                      uint32_t fault) {
  const int32_t shift = (int32_t)(formula->variables - inputs);
  for (uint32_t gate = 0; gate < gates; gate++) {
    int32_t in[3];
    for (size_t i = 0; i < COUNT_OF(in); i++) {
      do
        in[i] = random_literal(&random, inputs + gate);
      while ((i > 0 && abs(in[i]) == abs(in[0])) || (i > 1 && abs(in[i]) == abs(in[1])));
    }
    for (size_t i = 0; i < COUNT_OF(in); i++)
      in[i] += variable_of(in[i]) <= inputs ? 0 : in[i] > 0 ? shift : -shift;
    add_gate(formula, (GateKind)random_below(&random, GATE_KINDS), gate == fault ? -in[0] : in[0],
             in[1], in[2]);
  }
}

static uint32_t inputs_of(Species species, double size) {
  return between(3, species == SPECIES_MITER ? 18 : 34, size);
}

// Some wires have their values given, and a few clauses are no gate's.
static Formula circuit(Random *random, double size) {
  const uint32_t inputs = inputs_of(SPECIES_CIRCUIT, size),
                 gates = inputs * (3 + random_below(random, 10));
  Formula formula = {.variables = inputs};
  add_gates(&formula, (Random){random_bits(random)}, inputs, gates, gates);
  for (uint32_t i = 0; i < inputs * 2 / 3 + 1; i++)
    CLAUSE(&formula, (int32_t)(formula.variables - i) * (one_in(random, 2) ? 1 : -1));
  while (one_in(random, 2)) {
    const int32_t first = random_literal(random, formula.variables);
    CLAUSE(&formula, first, random_literal(random, formula.variables));
  }
  return formula;
}

// The gate numbered `fault` is not the same in both. The last variables, as many as the inputs, say
// where their outputs differ.
static Formula two_copies(Random *random, uint32_t inputs, uint32_t gates, uint32_t fault) {
  const Random plan = {random_bits(random)};
  Formula formula = {.variables = inputs};
  add_gates(&formula, plan, inputs, gates, gates);
  add_gates(&formula, plan, inputs, gates, fault);
  for (uint32_t i = 0; i < inputs; i++)
    add_gate(&formula, GATE_XOR, (int32_t)(inputs + gates - i), (int32_t)(inputs + 2 * gates - i),
             0);
  return formula;
}

// Do two copies of a circuit differ? One may have a fault.
static Formula miter(Random *random, double size) {
  const uint32_t inputs = inputs_of(SPECIES_MITER, size),
                 gates = inputs * (2 + random_below(random, 8));
  Formula formula = two_copies(random, inputs, gates, random_below(random, gates + gates / 8));
  for (uint32_t i = 0; i < inputs; i++)
    add_literal(&formula.clauses, (int32_t)(formula.variables - i));
  add_literal(&formula.clauses, 0);
  return formula;
}

// Closed under a rotation of each run of `order` variables, which may negate them too.
static Formula symmetric(Random *random, double size) {
  const uint32_t width = 3 + random_below(random, 2), order = 2 + random_below(random, 6);
  const uint32_t variables =
      (uint32_t)round_up(between(width, MAX_VARIABLES_OF[width], size), order);
  const int32_t sign = order % 2 == 0 && one_in(random, 2) ? -1 : 1;
  Formula orbit = uniform_formula(random, variables,
                                  clauses_near_threshold(random, width, variables) / order, width);
  Formula formula = {.variables = variables};
  for (uint32_t turn = 0; turn < order; turn++) {
    for (size_t i = 0; i < orbit.clauses.length; i++) {
      int32_t *literal = &orbit.clauses.literals[i];
      add_literal(&formula.clauses, *literal);
      const uint32_t from = variable_of(*literal), to = from % order ? from + 1 : from + 1 - order;
      if (*literal)
        *literal = (int32_t)to * (*literal > 0 ? sign : -sign);
    }
  }
  formula_free(&orbit);
  return formula;
}

static Formula pigeonhole(Random *random, double size) {
  const int32_t holes = (int32_t)between(2, 7, size), pigeons = holes + one_in(random, 2);
  Formula formula = {.variables = (uint32_t)(pigeons * holes)};
  for (int32_t place = 1; place <= pigeons * holes; place++) {
    add_literal(&formula.clauses, place);
    if (place % holes == 0)
      add_literal(&formula.clauses, 0);
  }
  for (int32_t place = 1; place <= pigeons * holes; place++)
    for (int32_t other = place + holes; other <= pigeons * holes; other += holes)
      CLAUSE(&formula, -place, -other);
  return formula;
}

static Formula waerden(Random *random, double size) {
  static const uint32_t numbers[][3] = {{3, 3, 9},  {3, 4, 18}, {3, 5, 22}, {3, 6, 32}, {4, 4, 35},
                                        {3, 7, 46}, {4, 5, 55}, {3, 8, 58}, {3, 9, 77}, {4, 6, 73}};
  const uint32_t *terms = numbers[between(0, COUNT_OF(numbers) - 1, size)];
  return waerden_formula(terms[0], terms[1], terms[2] - 3 + random_below(random, 6));
}

// Repeats some clauses with a literal twice, or with its negation as well.
static void add_redundancy(Formula *formula, Random *random) {
  Lists *clauses = &formula->clauses;
  for (size_t start = 0, at = 0, end = clauses->length; at < end; at++) {
    if (clauses->literals[at])
      continue;
    if (at > start && one_in(random, 10)) {
      add_literal(clauses, clauses->literals[at - 1] * (one_in(random, 2) ? 1 : -1));
      for (size_t i = start; i <= at; i++)
        add_literal(clauses, clauses->literals[i]);
    }
    start = at + 1;
  }
}

// Shuffles the variables among some unused ones, and negates half of them.
static void rename_variables(Formula *formula, Random *random) {
  formula->variables += random_below(random, 40);
  int32_t *names = calloc(formula->variables + 1, sizeof *names);
  EXPECT(names, "out of memory");
  for (uint32_t variable = 1; variable <= formula->variables; variable++) {
    const uint32_t other = 1 + random_below(random, variable);
    names[variable] = names[other];
    names[other] = (int32_t)variable * (one_in(random, 2) ? 1 : -1);
  }
  for (size_t i = 0; i < formula->clauses.length; i++) {
    int32_t *literal = &formula->clauses.literals[i];
    *literal = names[variable_of(*literal)] * (*literal > 0 ? 1 : -1);
  }
  free(names);
}

static Formula formula_of(Species species, Random *random, double size) {
  static Formula (*const makers[])(Random *, double) = {
      [SPECIES_MIXED] = mixed,           [SPECIES_CIRCUIT] = circuit,
      [SPECIES_MITER] = miter,           [SPECIES_SYMMETRIC] = symmetric,
      [SPECIES_PIGEONHOLE] = pigeonhole, [SPECIES_WAERDEN] = waerden};
  static_assert(SPECIES_8_SAT - SPECIES_2_SAT + 2 == MAX_WIDTH, "a species for each width");
  return makers[species] ? makers[species](random, size)
                         : uniform(random, 2 + species - SPECIES_2_SAT, size);
}

static Specimen disguised(Random *random, Species species, double size, Formula formula) {
  const bool has_gates = species == SPECIES_CIRCUIT || species == SPECIES_MITER;
  const uint32_t inputs = has_gates ? inputs_of(species, size) : formula.variables;
  if (one_in(random, 4))
    add_redundancy(&formula, random);
  if (one_in(random, 2))
    rename_variables(&formula, random);
  return (Specimen){species, size, inputs, formula};
}

Specimen specimen_sized(Random *random, Species species, double size) {
  Specimen specimen = disguised(random, species, size, formula_of(species, random, size));
  if (one_in(random, 6))
    add_random_cubes(&specimen.formula, random);
  return specimen;
}

Specimen specimen_create(uint64_t number) {
  Random random = {number};
  const Species species = (Species)random_below(&random, SPECIES_COUNT);
  const double size = fraction(&random);
  return specimen_sized(&random, species, one_in(&random, 8) ? size : 0.45 * size);
}

// The literal of the variable that is true in the secret assignment.
static int32_t secret_literal(uint64_t secret, uint32_t variable) {
  return hash64(secret + variable) & 1 ? (int32_t)variable : -(int32_t)variable;
}

Formula planted_parities(Random *random, uint32_t variables) {
  Formula formula = {.variables = variables};
  const uint64_t secret = random_bits(random);
  uint32_t *places = calloc(3 * (size_t)variables, sizeof *places);
  EXPECT(places, "memory");
  shuffle_order(random, places, 3 * variables);
  for (const uint32_t *place = places; place < places + 3 * variables; place += 3) {
    for (uint32_t flips = 0; flips < 8; flips++) {
      int32_t clause[4] = {0};
      for (uint32_t i = 0; i < 3; i++) {
        clause[i] = secret_literal(secret, place[i] % variables + 1) * (flips >> i & 1 ? -1 : 1);
      }
      if (!__builtin_parity(flips))
        add_clause(&formula, clause);
    }
  }
  free(places);
  return formula;
}

// Each clause has a true and a false literal, so the secret's complement is a model too, and the
// signs point to neither. The first clauses keep any one variable from being flipped in either.
static Formula planted_uniform(Random *random, uint32_t width, double size) {
  const uint32_t variables = between(width, MAX_VARIABLES_OF[width], size);
  Formula formula =
      uniform_formula(random, variables, (uint32_t)(1.2 * THRESHOLDS[width] * variables), width);
  const uint64_t secret = random_bits(random);
  for (uint32_t i = 0; i < formula.clauses.count; i++) {
    int32_t *clause = formula.clauses.literals + (size_t)i * (width + 1);
    uint32_t falsified = 1 + random_below(random, (1U << width) - 2);
    if (i < 2 * formula.variables) {
      for (uint32_t at = 1; at < width; at++)
        clause[at] = variable_of(clause[at]) == 1 + i / 2 ? clause[0] : clause[at];
      clause[0] = (int32_t)(1 + i / 2);
      falsified = i % 2 ? 1 : (1U << width) - 2;
    }
    for (uint32_t at = 0; at < width; at++)
      clause[at] = secret_literal(secret, variable_of(clause[at])) * (falsified >> at & 1 ? -1 : 1);
  }
  return formula;
}

// The values of a third of the wires are given, as they are under a secret input. A gate's clauses
// follow those of its inputs, and open with its output.
static Formula planted_circuit(Random *random, double size) {
  const uint32_t inputs = inputs_of(SPECIES_CIRCUIT, size), gates = 12 * inputs;
  Formula formula = {.variables = inputs};
  add_gates(&formula, (Random){random_bits(random)}, inputs, gates, gates);
  bool *values = calloc(formula.variables + 1, sizeof *values);
  EXPECT(values, "out of memory");
  for (uint32_t input = 1; input <= inputs; input++)
    values[input] = one_in(random, 2);
  const int32_t *clause = formula.clauses.literals;
  for (size_t i = 0; i < formula.clauses.count; i++, clause = list_after(clause)) {
    const int32_t *other = clause + 1;
    while (*other && values[variable_of(*other)] != (*other > 0))
      other++;
    if (!*other)
      values[variable_of(*clause)] = *clause > 0;
  }
  for (uint32_t wire = formula.variables; wire > formula.variables - gates / 3; wire--)
    CLAUSE(&formula, values[wire] ? (int32_t)wire : -(int32_t)wire);
  EXPECT(formula_satisfied(&formula, values), "the secret input to give a model");
  free(values);
  return formula;
}

// Two equal copies, with one difference that is true for the secret input alone.
static Formula planted_miter(Random *random, double size) {
  const uint32_t inputs = inputs_of(SPECIES_MITER, size), gates = 6 * inputs;
  const uint64_t secret = random_bits(random);
  Formula formula = two_copies(random, inputs, gates, gates);
  const uint32_t last = formula.variables;
  int32_t match = secret_literal(secret, 1);
  for (uint32_t input = 2; input <= inputs; input++)
    match = add_gate(&formula, GATE_AND, match, secret_literal(secret, input), 0);
  for (uint32_t i = 0; i < inputs; i++)
    match = add_gate(&formula, GATE_XOR, match, (int32_t)(last - i), 0);
  CLAUSE(&formula, match);
  return formula;
}

Specimen specimen_planted(Random *random, Species species, double size) {
  enum { PARITY_VARIABLES = 120 };
  const Formula formula =
      species <= SPECIES_8_SAT     ? planted_uniform(random, 2 + species - SPECIES_2_SAT, size)
      : species == SPECIES_CIRCUIT ? planted_circuit(random, size)
      : species == SPECIES_MITER   ? planted_miter(random, size)
                                   : planted_parities(random, between(3, PARITY_VARIABLES, size));
  return disguised(random, species, size, formula);
}
