// The P system with active membranes that decides SAT in 5n + 2m + 3 steps with 2^n membranes.
#ifndef SRC_PSYSTEM_PSYSTEM_H
#define SRC_PSYSTEM_PSYSTEM_H

#include "base/answer.h"
#include "base/monitor.h"
#include "base/tuning.h"
#include "kernels/device/device.h"
#include "kernels/simt/mapping.h"
#include "src/formula/formula.h"

enum { PSYSTEM_MAX_VARIABLES = 63 };

// -s 0 is the stepwise mode on one CPU thread, -s 1 the same on a GPU, and -s 2 the hybrid mode.
#define PSYSTEM_MODES(X)                                         \
  X(PSYSTEM_STEPWISE, "stepwise") /* every rule of every step */ \
  X(PSYSTEM_HYBRID, "hybrid")     /* whole stages, with no ageing or clock */
typedef enum PsystemMode { PSYSTEM_MODES(AS_CONSTANT) } PsystemMode;

typedef struct PsystemOptions {
  PsystemMode mode;
  Mapping mapping;
  const Tuning *tuning; // NULL for the defaults
  uint64_t tile_limit; // the most workers in a tile, as far as the layout allows; 0 for the default

  // Receives the configurations a line at a time, with no prefix or newline. May be NULL. The
  // hybrid mode, and a formula too large to read, are refused before the first line.
  void (*trace)(void *listener, const char *line);
  bool explains; // the trace names the stage and the rules of each step, and has a line to a worker

  // Told once, some 0.1 s into a run that lasts longer, how many seconds all of it will take at the
  // rate so far. May be NULL.
  void (*forecast)(void *listener, double seconds);
  void *listener;
} PsystemOptions;

typedef struct PsystemResult {
  Answer answer;
  uint64_t models; // the count that appears in the skin; valid unless the answer is ANSWER_UNKNOWN
  uint64_t steps, membranes;
} PsystemResult;

// Runs the system on the formula, and fills `model` if the answer is ANSWER_SAT. The monitor gets
// the system's steps, the membranes and stage times so far, and can stop the run between two tiles.
// A formula with cubes or past the limits, a shortage of memory or a failed device gives
// ANSWER_UNKNOWN and a failure.
PsystemResult psystem_run(const Formula *formula, Device *device, const PsystemOptions *options,
                          Monitor *monitor, bool *model, Failure *failure);

#endif
