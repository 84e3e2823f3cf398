// The list of strategies, and what their files share.
#ifndef SRC_STRATEGY_KINDS_H
#define SRC_STRATEGY_KINDS_H

#include "base/names.h"
#include "src/strategy/strategy.h"

#define STRATEGY_KINDS(X)                \
  X(PROBING_STRATEGY, "probing")         \
  X(SLICING_STRATEGY, "slicing")         \
  X(ENUMERATING_STRATEGY, "enumerating") \
  X(LEARNING_STRATEGY, "learning")

#define AS_DECLARATION(kind, name) extern const StrategyKind kind;
STRATEGY_KINDS(AS_DECLARATION)

// The clauses of those widths as kernels hold them: each negated, into literals that cannot all be
// true. `items` is NULL without memory.
Rows select_negated(const Cnf *cnf, uint32_t min_width, uint32_t max_width, Arena *arena);

// Adds those of other widths to such rows, which have the room.
void append_negated(Rows *negated, const Cnf *cnf, uint32_t min_width, uint32_t max_width);

static inline size_t scratch_budget(const Plan *plan, const DeviceArena *arena) {
  return (size_t)((double)arena->left * plan->options.tuning->strategy_scratch);
}

#endif
