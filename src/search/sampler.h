// A sample follows the tree down with a frontier of fixed width: each time that is full, a random
// half is dropped and the rest count double (stochastic enumeration: Rubinstein, 2013). Once the
// remainder is small enough, it can be searched whole, which also measures the device's speed.
#ifndef SRC_SEARCH_SAMPLER_H
#define SRC_SEARCH_SAMPLER_H

#include "src/search/frontier.h"

// Membranes and the time that they took.
typedef struct Effort {
  double membranes, seconds;
} Effort;

typedef struct Sampler {
  Searcher searcher;
  const Lists *cubes;
  Membranes frontier;
  Random random;
  double weight, total; // of the sample in hand
  Effort remainder;     // of the sample in hand
  Effort full_steps;    // of all samples: the steps that kept the device busy
} Sampler;

// The cubes must outlive the sampler. Close it whatever this returns.
bool sampler_open(Sampler *sampler, const Search *search, const Lists *cubes, uint32_t width,
                  uint64_t seed);
void sampler_close(Sampler *sampler);

// These two are false as searcher_step is. The first plants a sample, and thins its tree until
// about one part in `weight` is left. The second leaves off after so many seconds of steps.
bool sampler_thin_out(Sampler *sampler, double weight);
bool sampler_search_remainder(Sampler *sampler, double most_seconds);

// Membranes a second, by the best evidence so far.
double sampler_speed(const Sampler *sampler);

// The membranes of the whole search by one sample, which no clock shapes. It stops counting
// somewhere past `enough`. Negative if the search could not go on.
double sampler_count(Sampler *sampler, double enough);

#endif
