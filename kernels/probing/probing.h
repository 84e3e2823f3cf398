// Probing, the general strategy of evolution. It weighs every literal (weigh.h), tries both values
// of the heaviest variables at once, a bit lane to each (propagate.h), and divides on the pair of
// bit lanes that achieves most (probe.h).
#ifndef KERNELS_PROBING_PROBING_H
#define KERNELS_PROBING_PROBING_H

#include "kernels/device/device.h"
#include "kernels/pool/step.h"
#include "kernels/weighing/recursion.h"

BEGIN_C

enum { CHUNK_PAIRS = 4 };

// Clauses of two or three literals as one of them sees them: the other two, in a word's halves.
typedef struct Chunk {
  alignas(16) uint32_t pairs[CHUNK_PAIRS];
} Chunk;

// Each `starts` array has an entry more than it has lists, for the end of the last.
//
// Very wide clauses seldom propagate, and where they are many their visits would take all the time.
// Then they are lazy: a membrane looks at each just once, as its evolution begins.
typedef struct ProbingTables {
  uint32_t chunk_count, wide_count;
  const uint32_t *chunk_starts;      // by literal
  const Chunk *chunks;               // the first is blank
  const uint32_t *occurrence_starts; // by literal: the wider clauses that hold it
  const uint32_t *eager_ends;        // by literal: where the lazy ones among those begin
  const uint32_t *occurrences;       // after the lists, the lazy clauses once more
  uint32_t first_lazy, lazy_count;   // in `occurrences`
  const uint32_t *wide_starts;       // by wider clause: its literals
  const uint16_t *wide_literals;
} ProbingTables;

// The constants of the heuristic. They change the size of the tree, never the answer.
typedef struct Heuristic {
  Recursion recursion;
  uint32_t candidates; // variables that are tried
  float decay;         // what each further free literal leaves of a wide clause's weight
  float key_offset;    // keeps a one-sided variable in the running as a candidate
  float forcing;       // a literal's gain from the clauses that it makes unit
  float relief[2];     // and its loss from the binary and longer clauses that it satisfies
  float score_offset;  // keeps a bit lane that gains nothing in the running
  float own_power;     // how much the weight of the tried literal itself counts
} Heuristic;

// What a kernel has in shared memory, which is faster but small: the chunks and its work (factors
// or bit lanes), its work alone, or neither.
typedef enum Staging { ALL_SHARED, WORK_SHARED, NONE_SHARED } Staging;

// How the work lies on one device.
typedef struct ProbingPlan {
  uint32_t tile;  // membranes weighed together
  uint32_t batch; // membranes that keep the device busy
  uint32_t weigh_teams, probe_teams, probe_warps;
  Staging weigh_staging, probe_staging;
  size_t slot_scratch_bytes; // for each slot of a batch
  size_t scratch_bytes;      // in all
} ProbingPlan;

typedef struct Probing {
  ProbingTables tables;
  Heuristic heuristic;
  ProbingPlan plan;
  char *scratch;
} Probing;

typedef struct ProbingKernels {
  // Sets the plan, with no more scratch than `budget` unless a single team needs more.
  void (*plan)(Device *device, Probing *probing, const Shape *shape, size_t budget);
  void (*evolve)(Device *device, const Probing *probing, const Step *step);
} ProbingKernels;

DECLARE_KERNELS(const ProbingKernels, probing_kernels);

END_C

#endif
