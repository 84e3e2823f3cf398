// Predicts a full search from random samples of its tree.
#ifndef SRC_SEARCH_ESTIMATE_H
#define SRC_SEARCH_ESTIMATE_H

#include "src/search/search.h"

enum { MIN_SAMPLES = 4 }; // for an interval

// Of a search that does not stop at a model, as a refutation or a count does not.
typedef struct Estimate {
  double membranes, least, most; // the mean of the samples, and its 95% interval
  double squares;                // of their deviations from the mean
  double seconds;                // on this device
  double proof_bytes;            // 0 if there is no proof, or no sample could tell
  uint32_t samples;              // that were finished
  bool exact;                    // the tree was small enough to search whole
  bool lopsided;    // the samples disagree or are too few: the figures may be far too low
  bool symmetric;   // symmetries cut the tree, though not that of the proof
  bool satisfiable; // a sample met a model
} Estimate;

typedef enum SampleEnd { SAMPLE_CUT_SHORT, SAMPLE_WHOLE, SAMPLE_EXACT } SampleEnd;

// For those who take samples. One that was cut short must be the last.
bool estimate_wants_more(const Estimate *estimate, double end);
void estimate_add(Estimate *estimate, double membranes, SampleEnd how, const Tuning *tuning);

// For which a sample searches without dropping anything.
static inline double remainder_seconds(const Tuning *tuning) {
  return tuning->sample_seconds * tuning->sample_remainder;
}

// Begins no sample after the clock has reached `end`, and makes do with those that it has if it is
// stopped. The search's proof, if it has one, only counts bytes. False if the search has failed.
bool search_estimate(const Search *search, uint64_t seed, double end, Estimate *estimate);

// The membranes of the same search by one sample, which no clock shapes. It stops counting
// somewhere past `enough`. Negative if it was stopped, has failed, or has met a model and
// `ends_at_model`.
double search_sample_size(const Search *search, double enough, bool ends_at_model);

#endif
