// Runs the membrane search for property tests, on either device.
#ifndef TESTS_SUPPORT_SOLVING_H
#define TESTS_SUPPORT_SOLVING_H

#include "src/search/search.h"
#include "tests/support/support.h"

typedef struct Trial {
  Device *device;
  SearchOptions options;
  Random random;
  uint32_t rounds;
  Stats figures; // of the last search
} Trial;

typedef struct Property {
  const char *name;
  void (*check)(Trial *trial);
  const char *strategies; // the names of those that it is checked under
} Property;

// "auto" serves one that needs no strategy, or sets its own.
#define PROPERTY_UNDER(function, strategies) \
  { #function, function, strategies }
#define PROPERTY(function) PROPERTY_UNDER(function, "probing slicing")

// The main function of a program that is run as `PROGRAM cpu|gpu PROPERTY[:ROUNDS]...`.
int check_properties(const Property *properties, size_t count, int argc, char **argv);

// Any model is checked against the formula.
Answer try_to_solve(Trial *trial, const Formula *formula, const SearchOptions *options,
                    Failure *failure);

typedef struct Solution {
  bool satisfiable;
  uint64_t membranes;
} Solution;

// These expect the search to finish.
Solution solve(Trial *trial, const Formula *formula, const SearchOptions *options);
uint64_t count_models(Trial *trial, const Formula *formula, const SearchOptions *options);

// A census that adds to `total`, for counts below 2^64.
Census census_into(uint64_t *total);

#endif
