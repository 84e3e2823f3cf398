// Runs the membrane search for property tests, on either device.
#ifndef TESTS_SUPPORT_SOLVING_H
#define TESTS_SUPPORT_SOLVING_H

#include "tests/support/support.h"
#include "tests/support/task.h"

typedef struct Trial {
  Device *device;
  Request options;
  Random random;
  uint32_t rounds;
  Stats stats; // of the last search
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
Answer try_to_solve(Trial *trial, const Formula *formula, const Request *options, Failure *failure);

typedef struct Solution {
  bool satisfiable;
  uint64_t membranes;
} Solution;

// These expect the search to finish.
Solution solve(Trial *trial, const Formula *formula, const Request *options);
uint64_t count_models(Trial *trial, const Formula *formula, const Request *options);
// A random one, which is drawn again while it has a model.
Formula unsatisfiable_formula(Trial *trial, uint32_t variables, uint32_t clauses, uint32_t width);
// Stops after so many steps, as under a checkpoint, and leaves the open work in the formula's cubes
// and in `weights`. With `models` it counts, and adds to those.
Answer search_for_steps(Trial *trial, Formula *formula, Request options, uint64_t steps,
                        CubeWeights *weights, uint64_t *models);

#endif
