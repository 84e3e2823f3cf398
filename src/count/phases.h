// Gives the hidden variables phases, so that few clauses have two literals against them. Where a
// renaming makes all clauses Horn clauses in the hidden variables, none has.
#ifndef SRC_COUNT_PHASES_H
#define SRC_COUNT_PHASES_H

#include "src/cnf/cnf.h"

// A bit for one literal of each hidden variable. `occurrences` are those of `clauses`, which may be
// visited so many times over. NULL without memory.
uint32_t *choose_phases(const Cnf *cnf, const Rows *clauses, const Rows *occurrences, double passes,
                        Arena *arena);

#endif
