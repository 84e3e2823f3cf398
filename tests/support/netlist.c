#include "tests/support/netlist.h"

#include <stdlib.h>

enum { WIDEST = 7 };

void add_clause(Lists *lists, const int32_t *literals, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    add_literal(lists, literals[i]);
  add_literal(lists, 0);
}

static bool is_planted(const Netlist *netlist, int32_t literal) {
  return netlist->planted[variable_of(literal)] == (literal > 0);
}

int32_t as_planted(const Netlist *netlist, int32_t literal) {
  return is_planted(netlist, literal) ? literal : -literal;
}

static int32_t add_wire(Netlist *netlist, bool value) {
  EXPECT(netlist->formula.variables < MAX_WIRES, "room for a wire");
  netlist->planted[++netlist->formula.variables] = value;
  return (int32_t)netlist->formula.variables;
}

int32_t add_input(Netlist *netlist) { return add_wire(netlist, random_below(netlist->random, 2)); }

static bool is_flawed(const Netlist *netlist) {
  return netlist->flaws && !random_below(netlist->random, netlist->flaws);
}

// Bit i of a row is its fanin i.
static int32_t add_table(Netlist *netlist, uint32_t table, const int32_t *fanins, uint32_t count) {
  uint32_t planted_row = 0;
  for (uint32_t i = 0; i < count; i++)
    planted_row |= (uint32_t)is_planted(netlist, fanins[i]) << i;
  const int32_t output = add_wire(netlist, table >> planted_row & 1);
  const uint32_t half = is_flawed(netlist) ? table : 0;
  const uint32_t missing = is_flawed(netlist) ? 1U << random_below(netlist->random, 8) : half;
  for (uint32_t row = 0; row < 1U << count; row++) {
    int32_t clause[WIDEST] = {table >> row & 1 ? output : -output};
    for (uint32_t i = 0; i < count; i++)
      clause[i + 1] = row >> i & 1 ? -fanins[i] : fanins[i];
    if (!(missing >> row & 1))
      add_clause(&netlist->formula.clauses, clause, count + 1);
  }
  return output;
}

int32_t add_and(Netlist *netlist, const int32_t *fanins, uint32_t count) {
  Lists *clauses = &netlist->formula.clauses;
  bool value = true;
  for (uint32_t i = 0; i < count; i++)
    value &= is_planted(netlist, fanins[i]);
  const int32_t output = add_wire(netlist, value);
  if (!is_flawed(netlist))
    for (uint32_t i = 0; i < count; i++)
      add_clause(clauses, (int32_t[]){-output, fanins[i]}, 2);
  if (!is_flawed(netlist)) {
    for (uint32_t i = 0; i < count; i++)
      add_literal(clauses, -fanins[i]);
    add_clause(clauses, &output, 1);
  }
  return output;
}

int32_t add_xor(Netlist *netlist, int32_t a, int32_t b) {
  return add_table(netlist, 6, (int32_t[]){a, b}, 2);
}

// The output is true where both of an `on` pair are, and false where both of an `off` pair are.
static int32_t add_pairs(Netlist *netlist, int32_t on[][2], int32_t off[][2], uint32_t count) {
  bool value = false;
  for (uint32_t i = 0; i < count; i++)
    value |= is_planted(netlist, on[i][0]) && is_planted(netlist, on[i][1]);
  const int32_t output = add_wire(netlist, value);
  for (uint32_t i = 0; i < count; i++) {
    add_clause(&netlist->formula.clauses, (int32_t[]){output, -on[i][0], -on[i][1]}, 3);
    add_clause(&netlist->formula.clauses, (int32_t[]){-output, -off[i][0], -off[i][1]}, 3);
  }
  return output;
}

int32_t add_majority(Netlist *netlist, int32_t a, int32_t b, int32_t c) {
  return add_pairs(netlist, (int32_t[][2]){{a, b}, {a, c}, {b, c}},
                   (int32_t[][2]){{-a, -b}, {-a, -c}, {-b, -c}}, 3);
}

int32_t add_random_gate(Netlist *netlist, uint32_t wires) {
  Random *random = netlist->random;
  int32_t in[WIDEST];
  for (uint32_t i = 0; i < WIDEST; i++)
    in[i] = random_literal(random, is_flawed(netlist) ? wires : netlist->formula.variables);
  switch (random_below(random, 8)) {
  case 0:
    return add_and(netlist, in, 1 + random_below(random, WIDEST));
  case 1:
    return add_and(netlist, in, 2);
  case 2:
    return add_majority(netlist, in[0], in[1], in[2]);
  case 3: // a choice
    return add_pairs(netlist, (int32_t[][2]){{in[0], in[1]}, {-in[0], in[2]}},
                     (int32_t[][2]){{in[0], -in[1]}, {-in[0], -in[2]}}, 2);
  case 4:
    return add_table(netlist, 0x6996, in, 3 + random_below(random, 2));
  case 5: {
    const uint32_t table = random_below(random, 1 << 16);
    return add_table(netlist, table, in, 1 + random_below(random, 4));
  }
  default:
    return add_xor(netlist, in[0], in[1]);
  }
}

void shuffle_netlist(Netlist *netlist) {
  const Netlist old = *netlist;
  int32_t names[MAX_WIRES + 1] = {0};
  for (uint32_t variable = 1; variable <= old.formula.variables; variable++) {
    const uint32_t other = 1 + random_below(old.random, variable);
    names[variable] = names[other];
    names[other] = random_below(old.random, 2) ? (int32_t)variable : -(int32_t)variable;
  }
  for (uint32_t variable = 1; variable <= old.formula.variables; variable++)
    netlist->planted[variable_of(names[variable])] = old.planted[variable] == (names[variable] > 0);

  Lists clauses = old.formula.clauses;
  const int32_t **order = calloc(clauses.count + 1, sizeof *order), *clause = clauses.literals;
  EXPECT(order, "memory for an order");
  for (uint32_t i = 0; i < clauses.count; i++, clause = list_after(clause)) {
    const uint32_t other = random_below(old.random, i + 1);
    order[i] = order[other];
    order[other] = clause;
  }
  netlist->formula.clauses = (Lists){0};
  for (uint32_t i = 0; i < clauses.count; i++) {
    for (const int32_t *at = order[i]; *at; at++)
      add_literal(&netlist->formula.clauses, *at > 0 ? names[*at] : -names[-*at]);
    add_literal(&netlist->formula.clauses, 0);
  }
  free(order);
  lists_free(&clauses);
}
