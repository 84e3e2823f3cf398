// The membrane search: divide, evolve and check membranes until one is satisfied or none is left.
#ifndef SRC_SEARCH_SEARCH_H
#define SRC_SEARCH_SEARCH_H

#include "kernels/device.h"
#include "kernels/mapping.h"
#include "src/base/answer.h"
#include "src/base/meter.h"
#include "src/formula/formula.h"

#define EVOLUTIONS(X)             \
  X(EVOLUTION_AUTO, "auto")       \
  X(EVOLUTION_PROBING, "probing") \
  X(EVOLUTION_SLICING, "slicing")
typedef enum Evolution { EVOLUTIONS(AS_CONSTANT) } Evolution;

// What one step did, for --trace.
typedef struct StepTrace {
  uint64_t step;
  uint32_t batch, dissolved, satisfied, children, pool;
} StepTrace;

typedef struct SearchOptions {
  Evolution evolution;
  Mapping mapping;
  bool repeatable;
  size_t memory_limit;                                  // bytes of device memory; 0 for the default
  uint32_t batch_limit;                                 // 0 for the default
  void (*trace)(void *listener, const StepTrace *step); // may be NULL
  void *listener;
} SearchOptions;

// Searches the formula under its cubes, and fills `model` if the answer is ANSWER_SAT. A formula
// past the limits, a shortage of memory or a failed device gives ANSWER_UNKNOWN and a failure.
Answer search_solve(const Formula *formula, Device *device, const SearchOptions *options,
                    Meter *meter, bool *model, Failure *failure);

#endif
