// Random circuits as formulas, with one assignment planted in them.
#ifndef TESTS_SUPPORT_NETLIST_H
#define TESTS_SUPPORT_NETLIST_H

#include "tests/support/support.h"

enum { MAX_WIRES = 2000 };

typedef struct Netlist {
  Formula formula;
  Random *random;
  bool planted[MAX_WIRES + 1]; // by variable
  uint32_t flaws;              // one gate in so many is flawed; 0 for none
} Netlist;

// Each returns the literal of a new variable.
int32_t add_input(Netlist *netlist);
int32_t add_and(Netlist *netlist, const int32_t *fanins, uint32_t count);
int32_t add_xor(Netlist *netlist, int32_t a, int32_t b);
int32_t add_majority(Netlist *netlist, int32_t a, int32_t b, int32_t c);

// Of any kind, on earlier wires. A flawed one lacks clauses, or reads any of `wires`.
int32_t add_random_gate(Netlist *netlist, uint32_t wires);

void add_clause(Lists *lists, const int32_t *literals, uint32_t count);

// The literal or its negation, whichever the planted assignment makes true.
int32_t as_planted(const Netlist *netlist, int32_t literal);

// Renames the variables, flips their signs and reorders the clauses. There are no cubes yet.
void shuffle_netlist(Netlist *netlist);

#endif
