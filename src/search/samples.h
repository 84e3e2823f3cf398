// Takes samples of several plans side by side. A narrow sample mostly waits for its launches, so
// each gets a thread and a part of the device.
#ifndef SRC_SEARCH_SAMPLES_H
#define SRC_SEARCH_SAMPLES_H

#include "src/search/search.h"

enum { MAX_SAMPLERS = 16 };

// A plan and the cubes that it would search.
typedef struct Subtree {
  const Plan *plan;
  const Lists *cubes;
} Subtree;

typedef struct Sample {
  Subtree subtree;
  uint64_t seed;
  double enough;    // as for sampler_count
  double membranes; // the result; infinite if the plan does not fit, or after a stop
} Sample;

typedef struct Sampling {
  Device *owner; // of the block
  char *block;   // the memory of the parts, or of the whole
  Device whole, parts[MAX_SAMPLERS];
  uint32_t part_count;
  ThreadPool *threads;
  Mapping mapping;
  Monitor *monitor; // gets the samples' stats
  Monitor *pacer;   // of a search that they stand in for, which may pause them too; or NULL
  // Set `model` for a search that ends at one. The first sample to meet one fills it in; without
  // it, samples pass over models.
  bool *model;
  bool wants_model;
  const Cnf *satisfied; // the clauses of that sample, or NULL
} Sampling;

// Both are for the thread that has the device. False if there is too little memory or the device
// has failed. Close the sampling in either case.
bool sampling_open(Sampling *sampling, Device *device, uint32_t cores, size_t bytes);
void sampling_close(Sampling *sampling);

uint32_t sampling_usual_width(const Sampling *sampling, const Tuning *tuning);

// The rest is for any one thread, and waits while the monitor is paused.
void sampling_count(Sampling *sampling, Sample *samples, uint32_t count, uint32_t width);

// The membranes that the whole device would evolve in a second of a search of so many. 0 if
// unknown.
double sampling_speed(Sampling *sampling, Subtree subtree, double membranes, uint32_t width);

// Up to `most` of the variables on which the first levels below one cube divide, the commonest
// first. Returns their number.
uint32_t sampling_top_variables(Sampling *sampling, Subtree subtree, int32_t *variables,
                                uint32_t most);

#endif
