// Learning on one device, and its steps. Solving and estimating are made of those.
#ifndef SRC_LEARNING_RUN_H
#define SRC_LEARNING_RUN_H

#include "src/learning/breeder.h"
#include "src/learning/lemmas.h"
#include "src/learning/regrowth.h"
#include "src/search/estimate.h"

typedef struct LearningRun {
  Search search;
  const Tuning *tuning;
  const Cnf *cnf;
  Solvers solvers;
  CubeTree tree;
  Scheduler scheduler;
  Regrowth regrowth;
  Breeder breeder;
  Lemmas lemmas;
  Tree *proof_tree; // of the cubes in hand, in the proof
  double step_seconds;
  Stats stats;
  bool satisfiable;
  bool is_stalled; // after the last step, so that the tree should be grown anew
  bool *model;     // may be NULL
} LearningRun;

// Close the run whatever this returns.
bool learning_open(LearningRun *run, const Search *search, const Plan *plan);
void learning_close(LearningRun *run);

// Starts on the cubes, which must last until the next call. False with a failure.
bool learning_begin(LearningRun *run, const Lists *cubes);

// False when the search cannot go on: it was stopped, it has failed, or it has found a model.
bool learning_step(LearningRun *run);
bool learning_regrow(LearningRun *run);

// For the strategy's row.
Answer learning_solve(const Search *search, const Plan *plan, CubeQueue *queue, Lease *lease,
                      bool *model);
bool learning_estimate(const Search *search, const Plan *plan, uint64_t seed, double end,
                       Estimate *estimate);

#endif
