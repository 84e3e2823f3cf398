// The solvers on one device, each in a slot of its memory, and the launches of a step.
#ifndef SRC_LEARNING_SOLVERS_H
#define SRC_LEARNING_SOLVERS_H

#include "kernels/device/device_arena.h"
#include "src/learning/tables.h"
#include "src/search/routine.h"

// What the next step is to do. The arrays lie side by side, so that one copy takes them over.
typedef struct StepOrders {
  SlotCopy *copies;
  SolverTask *tasks;
  uint32_t *literals;
  uint32_t copy_count, task_count, literal_count, literal_capacity;
} StepOrders;

typedef struct Solvers {
  DeviceArena arena;
  const LearningKernels *kernels;
  Learning learning;
  uint32_t slots; // one more holds the initial state
  LearningStep step;
  StepOrders orders;
  LearningCounts *counts; // these two are of the last step
  SolverResult *results;  // in the order of the tasks
  SlotCopy *device_copies;
} Solvers;

// Close the solvers whatever this returns.
bool solvers_open(Solvers *solvers, const Search *search, const LearningTables *tables,
                  const Tuning *tuning);
void solvers_close(Solvers *solvers);

// Division, evolution and checking, as the orders and the budgets in `step` say. False if the
// device has failed.
bool solvers_step(Solvers *solvers, double seconds[STAGE_COUNT]);

#endif
