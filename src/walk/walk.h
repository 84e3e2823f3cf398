// The walk: a local search on each core that it is given. It can find a model, but never shows that
// there is none.
#ifndef SRC_WALK_WALK_H
#define SRC_WALK_WALK_H

#include "base/answer.h"
#include "base/monitor.h"
#include "base/tuning.h"
#include "src/cnf/cnf.h"

// Walks until it has filled `model` or is stopped. With one walker, the same seed gives the same
// model. In the stats, `done` is the greatest fraction of the clauses that have held at once.
Answer walk_solve(const Cnf *cnf, const Tuning *tuning, uint64_t seed, uint32_t most_walkers,
                  Monitor *monitor, bool *model, Failure *failure);

#endif
