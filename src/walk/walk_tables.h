// The formula as a walk sees it. Tautologies and repeated literals are gone, the variables that
// occur are numbered from 1, and a literal is twice its variable, plus 1 if it is negative.
#ifndef SRC_WALK_WALK_TABLES_H
#define SRC_WALK_WALK_TABLES_H

#include "src/walk/walk.h"

#define WALK_NO_MEMORY "out of memory for the walk"

// Row r is items[starts[r]] up to items[starts[r + 1]].
typedef struct Rows {
  uint32_t *starts, *items;
} Rows;

static inline uint32_t row_length(Rows rows, uint32_t row) {
  return rows.starts[row + 1] - rows.starts[row];
}

struct WalkTables {
  uint32_t declared; // variables of the formula
  uint32_t variables, clause_count, widest;
  uint32_t *names;  // each variable's number in the formula
  Rows clauses;     // the literals of each clause
  Rows occurrences; // the clauses of each literal
};

// Loops over a whole formula look at the meter once in so many rounds.
static inline bool time_to_stop(Meter *meter, size_t round) {
  return round % 4096 == 0 && meter_stopped(meter);
}

#endif
