#include "src/search/split.h"

#include <math.h>

#include "src/search/estimate.h"
#include "src/search/frontier.h"

enum { MAX_WANTED = 1 << 20 };
static const double AMPLE_CUBES = 4096, FEW_CUBES = 256;  // for each share
static const double AMPLE_SUBTREE = 64, MIN_SUBTREE = 16; // membranes for each cube

// A satisfied membrane is a cube like any other: whoever gets it finds its models again.
static bool note_satisfied(Searcher *searcher, const StepCounts *tally) {
  (void)tally;
  bool going = searcher_read_batch(searcher);
  for (uint32_t slot = 0; going && slot < searcher->spare.count; slot++)
    if (searcher->fates[slot] & FATE_SATISFIED)
      going = searcher_expect(
          searcher, membrane_to_cube(&searcher->spare, searcher->cnf, slot, searcher->goal));
  return going;
}

static bool split_group(Searcher *searcher, const int32_t **next, uint32_t count, uint32_t width,
                        Lists *cubes) {
  Membranes frontier = {0};
  const bool going = searcher_plant(searcher, next, count) &&
                     widen_evenly(searcher, width, FAIRLY_EVEN, &frontier) &&
                     frontier_to_cubes(searcher, &frontier, frontier.count, cubes) &&
                     refute_frontier(searcher, &frontier);
  membranes_free(&frontier);
  return going;
}

bool search_split(const Formula *formula, Device *device, const SearchOptions *options,
                  uint32_t wanted, Meter *meter, Lists *cubes, Failure *failure) {
  assert(!options->census && !options->keeper);
  const Lists *given = cubes_to_search(formula);
  const int32_t *next = given->literals;
  Lists satisfied = {0};
  Searcher searcher;
  bool going = searcher_open(&searcher, formula, device, options, min_u32(wanted, MAX_WANTED),
                             meter, failure);
  searcher.on_satisfied = note_satisfied;
  searcher.goal = &satisfied;
  for (size_t done = 0; going && done < given->count; done += searcher.frontier) {
    const size_t count = min_size(given->count - done, searcher.frontier);
    const size_t width =
        min_size(searcher.frontier, divide_up((size_t)wanted * count, given->count));
    going = split_group(&searcher, &next, (uint32_t)count, (uint32_t)width, cubes);
  }
  for (size_t i = 0; going && i < satisfied.length; i++)
    going = searcher_expect(&searcher, lists_add(cubes, satisfied.literals[i]));
  searcher_close(&searcher);
  lists_free(&satisfied);
  return going && (!options->proof || drat_flush(options->proof, failure));
}

uint32_t search_plan_split(const Formula *formula, Device *device, const SearchOptions *options,
                           uint32_t shares, Meter *meter, Failure *failure) {
  SearchOptions plain = *options;
  plain.proof = NULL;
  const double most = fmin(AMPLE_CUBES * shares, MAX_WANTED);
  double tree = 0;
  if (!search_gauge(formula, device, &plain, 0, most * AMPLE_SUBTREE, meter, &tree, failure))
    return 0;
  const double least = fmax(fmin(FEW_CUBES * shares, tree / MIN_SUBTREE), 1);
  return (uint32_t)fmin(fmax(tree / AMPLE_SUBTREE, least), most);
}
