// The membrane search: divide, evolve and check membranes until one is satisfied or none is left.
#ifndef SRC_SEARCH_SEARCH_H
#define SRC_SEARCH_SEARCH_H

#include "base/monitor.h"
#include "kernels/simt/mapping.h"
#include "src/proof/stream.h"
#include "src/search/choose.h"

// What one step did, for --trace.
typedef struct StepTrace {
  uint64_t step;
  uint32_t batch, dissolved, satisfied, children, pool;
} StepTrace;

struct Searcher;

typedef struct SearchOptions {
  Mapping mapping;
  bool symmetry;        // allows leaving out mirror images of subtrees, where that is safe
  bool tunes;           // whether learning fits its habits to the formula
  size_t memory;        // the most bytes to take on the device; 0 for the tuning's
  uint32_t batch_limit; // 0 for none
  uint32_t samplers;    // threads for the samples of a descent; 0 for none
  void (*trace)(void *listener, const StepTrace *step); // may be NULL
  void *listener;
  const Stats *earlier; // of a search on this device that this one follows; may be NULL
  // May be NULL. Its caller has so many cores, and ends the search if it returns false.
  bool (*before_step)(void *director, const struct Searcher *searcher, uint32_t cores);
  void *director;
  struct Exchange *exchange; // of those who solve the same formula; may be NULL
} SearchOptions;

// A search on one device. Its plans bring the clauses, the goal and the tuning.
typedef struct Search {
  const Choice *choice;
  Device *device;
  SearchOptions options;
  ProofStream *proof; // may be NULL
  Monitor *monitor;
  Failure *failure; // a formula that does not fit, a shortage of memory, or a failed device
} Search;

#endif
