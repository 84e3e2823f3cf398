// What is to be done with a formula, and where.
#ifndef SRC_JOB_OPTIONS_H
#define SRC_JOB_OPTIONS_H

#include "base/failure.h"
#include "base/goal.h"
#include "base/tuning.h"
#include "kernels/simt/mapping.h"

#define PLACES(X)                                               \
  X(PLACE_AUTO, "auto") /* the GPU if it works, else the CPU */ \
  X(PLACE_CPU, "cpu")                                           \
  X(PLACE_GPU, "gpu") /* those that are listed */               \
  X(PLACE_ALL, "all") /* every GPU that CUDA shows */
typedef enum Place { PLACES(AS_CONSTANT) } Place;

enum { MAX_GPUS = 64 };

// Where membranes run.
typedef struct Placement {
  Place place;
  uint32_t gpu_count; // at least 1
  uint32_t gpus[MAX_GPUS];
} Placement;

#define SIMULATIONS(X)        \
  X(SIMULATION_CPU, "0")      \
  X(SIMULATION_STEPWISE, "1") \
  X(SIMULATION_HYBRID, "2")
typedef enum Simulation { SIMULATIONS(AS_CONSTANT) SIMULATION_NONE } Simulation;

// The values of --engine, closed by NULL: "auto", and then the names of the engines.
extern const char *const ENGINE_NAMES[];

enum { MAX_CDCL_WORDS = 255 };
#define NO_CONFLICT_LIMIT UINT32_MAX

typedef struct JobOptions {
  // As the user gives them.
  const char *proof, *checkpoint, *output, *project; // NULL for none
  bool count, all, estimate, relaxed, repeatable, trace, sat, unsat, binary, batch;
  bool lrat, symmetry, simplify, tune, strict, plain, verbose;
  const char *cdcl_words[MAX_CDCL_WORDS + 1]; // CaDiCaL's own options, closed by NULL
  uint32_t conflicts;                         // of CDCL, after which the job gives up
  uint32_t shares;                            // 0 for no split
  uint32_t engine, evolution;                 // indices into ENGINE_NAMES and STRATEGY_NAMES
  uint32_t threads, memory;                   // 0 for the default; the memory is in MiB
  uint64_t seed;
  uint64_t models; // the most to list; 0 for all
  Simulation simulation;
  Placement placement;
  Mapping mapping;
  Tuning tuning;

  // What follows from those.
  Goal goal;
  const struct JobKind *kind;
} JobOptions;

JobOptions default_job_options(void);

// Keeps a word such as --elim=false for CaDiCaL. False without a failure if that has no such
// option.
bool job_options_add_cdcl(JobOptions *options, const char *word, Failure *failure);

// Works out what the job is for, and fills in the defaults. Refuses options that contradict each
// other, or of which one would have no effect.
bool job_options_settle(JobOptions *options, Failure *failure);

// For a count or a list that turns out to have no projection, and so no use for CDCL.
bool job_options_leave_to_search(JobOptions *options, Failure *failure);

#endif
