// A search in progress, and the moves that solving, splitting and estimating are made of.
//
// Each move returns false when the search cannot go on: it was stopped, it has failed, or it has
// found the model that it was looking for.
#ifndef SRC_SEARCH_SEARCHER_H
#define SRC_SEARCH_SEARCHER_H

#include "src/proof/tree.h"
#include "src/search/pool.h"
#include "src/search/search.h"

// The usual width of a frontier. A CPU keeps it narrow, since going wide first delays its models.
enum { GPU_FRONTIER = 2048, CPU_FRONTIER = 256 };

static inline uint32_t usual_frontier(const Device *device) {
  return device->is_gpu ? GPU_FRONTIER : CPU_FRONTIER;
}

typedef struct Searcher Searcher;
struct Searcher {
  const SearchOptions *options;
  Meter *meter;
  Failure *failure;
  Cnf own_cnf; // unless the options bring a choice
  Choice own_choice;
  const Cnf *cnf;
  Shape shape;
  DeviceArena store;
  Strategy strategy;
  Pool pool;
  uint32_t frontier; // membranes that one step can widen
  uint32_t pace;     // the batch that keeps a step short
  Stats figures;
  double began;
  bool satisfied;
  // Called after a step with satisfied membranes; if NULL, the search just goes on.
  bool (*on_satisfied)(Searcher *searcher, const StepCounts *tally);
  void *goal;      // for on_satisfied
  Membranes spare; // for whatever passes between host and pool
  uint32_t *fates; // room for a batch's
  Tree *tree;      // the rest is for proofs
  uint32_t *nodes; // by slot of the pool
  Lemma *lemmas;
};

// Close the searcher whatever this returns.
bool searcher_open(Searcher *searcher, const Formula *formula, Device *device,
                   const SearchOptions *options, uint32_t frontier, Meter *meter, Failure *failure);
void searcher_close(Searcher *searcher);

// One step, on at most `most` membranes.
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

// Passes a false on, after noting that the device has failed or else that memory ran out.
bool searcher_expect(Searcher *searcher, bool success);

#endif
