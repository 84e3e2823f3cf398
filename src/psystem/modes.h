// The two ways to run the system. Each fills the result and the number of the greatest model, or
// returns false: the run was stopped, or it has failed.
#ifndef SRC_PSYSTEM_MODES_H
#define SRC_PSYSTEM_MODES_H

#include "src/psystem/simulator.h"

bool simulate_stepwise(Simulator *simulator, PsystemResult *result, uint64_t *greatest_model);
bool simulate_hybrid(Simulator *simulator, PsystemResult *result, uint64_t *greatest_model);

static inline uint64_t system_steps(const Formula *formula) {
  return 5 * (uint64_t)formula->variables + 2 * (uint64_t)formula->clauses.count + 3;
}

#endif
