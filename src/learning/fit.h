// Fits the solvers to a device: the width of its literals, what shared memory holds, the size of a
// slot, and the number of slots.
#ifndef SRC_LEARNING_FIT_H
#define SRC_LEARNING_FIT_H

#include "base/tuning.h"
#include "src/learning/tables.h"

// Fills in all but the addresses, and returns the number of slots: at least one, even
// if that is over the budget. One more, for the initial state, is counted in. 0 if no slot can hold
// the formula.
uint32_t fit_learning(Learning *learning, const LearningTables *tables, const Tuning *tuning,
                      const Device *device, size_t budget, bool logs, bool cites);

// What the log needs past its limit, for each slot.
static inline size_t late_log_literals(const Learning *learning) {
  return LATE_LEMMAS *
         ((size_t)learning->variables + 1 +
          (1 + most_citations(learning)) * (sizeof(uint32_t) / learning->literal_bytes));
}

#endif
