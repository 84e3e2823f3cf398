// The system's rules as the manual lists them, and which of them a configuration lets fire.
#ifndef SRC_PSYSTEM_RULES_H
#define SRC_PSYSTEM_RULES_H

#include <stdio.h>

#include "kernels/psystem/workers.h"

// So many copies of one object. The letter says how many of the indices count.
typedef struct Copies {
  char letter;
  uint32_t first, second;
  uint64_t count;
} Copies;

typedef struct Contents {
  uint32_t charge;
  const Copies *objects;
  size_t count;
} Contents;

// A bit for each rule.
typedef uint32_t RuleSet;

// The rules that the next step applies: in the skin itself, and in a worker or at its membrane. The
// system is deterministic, so these are all that match.
RuleSet rules_of_skin(const Workers *workers, const Contents *skin);
RuleSet rules_of_worker(const Workers *workers, const Contents *worker, const Contents *skin);

// Writes the stage of the step, and then a line for each rule. Every line ends in a NUL.
void rules_print(FILE *lines, const Workers *workers, uint32_t step, RuleSet rules);

#endif
