// Local search: flip a variable of a falsified clause, favouring those that break few others
// (probSAT: Balint and Schoening, 2012). It can find a model, but never shows that there is none.
#ifndef SRC_WALK_WALK_H
#define SRC_WALK_WALK_H

#include "base/answer.h"
#include "base/failure.h"
#include "base/meter.h"
#include "src/formula/formula.h"

// What walks only read, so that any number of them can share one copy.
typedef struct WalkTables WalkTables;

// NULL if the meter was stopped, or with a failure: no memory, or a formula that the walk declines
// (one with cubes or an empty clause). The formula need not outlive the tables.
WalkTables *walk_tables_create(const Formula *formula, Meter *meter, Failure *failure);
void walk_tables_destroy(WalkTables *tables);

// One thread's walk, until it has filled `model` or is stopped; the same seed gives the same model.
// In the meter's figures, `steps` counts flips, and `done` is the greatest share of the clauses
// that have held at once: the walk has stalled when that no longer rises.
Answer walk_solve(const WalkTables *tables, uint64_t seed, Meter *meter, bool *model,
                  Failure *failure);

#endif
