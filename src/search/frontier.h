// A frontier: the pool, widened to many membranes and brought to the host. Its subtrees are the
// units of progress, of checkpoints, of shares and of samples.
#ifndef SRC_SEARCH_FRONTIER_H
#define SRC_SEARCH_FRONTIER_H

#include "base/random.h"
#include "src/search/searcher.h"

typedef enum Pickiness { FAIRLY_EVEN = 3, VERY_EVEN = 12 } Pickiness;

// Both step until the pool is empty or holds at least `width`, and take it into `frontier`, which
// then has fewer than twice that. The first goes level by level, and is the quicker. The second
// divides the membranes with most free variables first, which gives subtrees of more even size,
// and leaves them in rising order of free variables. One in `pickiness` divides in each step.
bool widen_quickly(Searcher *searcher, uint32_t width, Membranes *frontier);
bool widen_evenly(Searcher *searcher, uint32_t width, Pickiness pickiness, Membranes *frontier);

// Appends the membranes as cubes, the last of them first.
bool frontier_to_cubes(Searcher *searcher, const Membranes *frontier, Lists *cubes);

#endif
