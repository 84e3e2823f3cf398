// Blocked clauses: every resolvent on one of their literals is a tautology, so
// that literal can be made true afterwards without falsifying another clause.
#ifndef SRC_WALK_BLOCKED_H
#define SRC_WALK_BLOCKED_H

#include "src/cnf/cnf.h"

// Moves those that it finds within so many visits of literals from `kept` to `blocked`, where that
// literal comes first. It is never of a variable in a cube. False without memory.
bool remove_blocked_clauses(const Cnf *cnf, uint64_t work, Rows *kept, Rows *blocked, Arena *arena);

// Makes the blocked clauses true. `truths` is by literal.
void satisfy_blocked_clauses(const Rows *blocked, bool *truths);

#endif
