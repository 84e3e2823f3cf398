// Predicts a full search from random samples of its tree.
#ifndef SRC_SEARCH_ESTIMATE_H
#define SRC_SEARCH_ESTIMATE_H

#include "src/search/search.h"

typedef struct EstimateOptions {
  uint64_t seed;
  double seconds; // to spend on samples; one that runs over gets as long again
  bool binary_proof;
} EstimateOptions;

// Of a search that does not stop at a model, as a refutation or a count does not.
typedef struct Estimate {
  double membranes, least, most; // the mean of the samples, and its 95% interval
  double seconds;                // on this device
  double proof_bytes;            // 0 under a census, or if no sample could tell
  uint32_t samples;
  bool exact;       // the tree was small enough to search whole
  bool lopsided;    // the samples disagree or did not finish: the figures may be far too low
  bool symmetric;   // symmetries cut the tree, though not that of the proof
  bool enumerated;  // by the strategy that writes no proofs
  bool satisfiable; // a sample met a model
} Estimate;

// The options have no proof and no keeper; a census is never called. False if the search was
// stopped or has failed.
bool search_estimate(const Formula *formula, Device *device, const SearchOptions *options,
                     const EstimateOptions *sampling, Meter *meter, Estimate *estimate,
                     Failure *failure);

// The membranes of the same search by one sample, which no clock shapes. It stops counting
// somewhere past `enough`.
bool search_gauge(const Formula *formula, Device *device, const SearchOptions *options,
                  uint64_t seed, double enough, Meter *meter, double *membranes, Failure *failure);

#endif
