// A search in progress, and the moves that solving, splitting and estimating are made of.
//
// Each move returns false when the search cannot go on: it was stopped, it has failed, or it has
// found the model that it was looking for.
#ifndef SRC_SEARCH_SEARCHER_H
#define SRC_SEARCH_SEARCHER_H

#include "src/search/routine.h"

typedef struct Searcher Searcher;
struct Searcher {
  Search search;
  const Cnf *cnf; // this and the next three are those of the plans
  const Tuning *tuning;
  Goal goal;
  bool repeatable;
  Shape shape;
  DeviceArena arena;
  Strategy strategy;
  Pool pool;
  uint32_t frontier; // membranes that one step can widen
  uint32_t pace;     // membranes that keep a launch short
  Stats stats;
  double step_seconds; // of the last step, without any wait before it
  bool satisfied;
  // Called after a step with satisfied membranes; if NULL, the search just goes on.
  bool (*on_satisfied)(Searcher *searcher, const StepCounts *counts);
  void *caller;    // for on_satisfied
  Membranes spare; // for whatever passes between host and pool
  uint32_t *fates; // room for a batch's
  Tree *tree;      // the rest is for proofs
  uint32_t *nodes; // by slot of the pool
  Lemma *lemmas;
};

// Close the searcher whatever this returns.
bool searcher_open(Searcher *searcher, const Search *search, uint32_t frontier);
void searcher_close(Searcher *searcher);

// The width of a sample's frontier. A CPU keeps it narrow, since it has few membranes to spend.
uint32_t usual_frontier(const Search *search);

// If there is a proof, the cubes that are planted from now on get a tree in it.
bool searcher_begin_tree(Searcher *searcher, uint64_t serial);

// Empties the pool, and ends the tree.
void searcher_clear(Searcher *searcher);

bool search_may_use_symmetry(const SearchOptions *options, Goal goal, const Lists *cubes);

// Replaces the one empty cube by those that the formula's symmetries leave, if they are allowed,
// safe and of use. They fit in a frontier.
bool searcher_use_symmetry(Searcher *searcher, Lists *cubes);

// One step, on at most `most` membranes. It waits while the search is paused.
bool searcher_step(Searcher *searcher, uint32_t most);

// A batch for going deep: small at first on a CPU, where a wide one searches more before a model.
uint32_t searcher_batch(const Searcher *searcher);

// Moves membranes between the host and the pool. Taking empties the pool.
void searcher_push(Searcher *searcher, const Membranes *membranes);
bool searcher_take(Searcher *searcher, Membranes *membranes);

// Puts `count` cubes on the pool, which may then hold a frontier, and moves `cubes` past them.
bool searcher_plant(Searcher *searcher, const int32_t **cubes, uint32_t count);

// Puts the last step's fates in `fates`, and its first children in `spare`.
bool searcher_read_batch(Searcher *searcher);

// After a step with satisfied membranes: the model of one, by the file's variable.
bool searcher_read_model(Searcher *searcher, const StepCounts *counts, bool *model);

// As search_check.
bool searcher_check(Searcher *searcher, bool ok);

#endif
