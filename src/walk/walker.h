// One local search: flip a variable of a falsified clause, favouring those that break few others
// (probSAT: Balint and Schoening, 2012).
#ifndef SRC_WALK_WALKER_H
#define SRC_WALK_WALKER_H

#include "base/random.h"
#include "src/cnf/cnf.h"

enum { MAX_BREAKS = 63 };

typedef struct Walker {
  Rows clauses, occurrences; // shared with the other walkers
  uint32_t variables;
  Random random;
  bool *values;     // of each variable's even literal
  uint32_t *breaks; // for each variable, the clauses that it alone satisfies; [0] takes idle writes
  struct ClauseState *states;
  uint32_t *falsified, falsified_count, fewest_falsified;
  uint32_t *changed; // scratch: see shift_support
  double *sums;      // scratch: running sums of a clause's odds
  uint64_t flips;
  double
      odds[MAX_BREAKS + 4]; // of flipping a variable, by its breaks; the last are the frozen ones'
} Walker;

// False without memory.
bool walker_create(Walker *walker, const Cnf *cnf, const Rows *occurrences, uint64_t seed,
                   Arena *arena);

// False if stopped.
bool walker_start(Walker *walker, const Stop *stop);

static inline bool walker_holds(const Walker *walker, uint32_t literal) {
  return walker->values[literal / 2] != (literal & 1);
}

// Makes the literal true, and keeps it so until the thaw, unless a clause leaves no other choice.
void walker_freeze(Walker *walker, uint32_t literal);
void walker_thaw(Walker *walker);

// Until no clause is falsified, or about so many occurrences have been visited.
void walker_flip(Walker *walker, size_t most_work);

#endif
