#include "src/search/roots.h"

#include "base/clock.h"
#include "src/symmetry/orbital.h"

// Under a reflection, four times as many would take ten times as long, and save 1% of the tree.
enum { MAX_ROOTS = 64 };
static_assert(STAGE_COUNT - MAX_STAGES < 0, "symmetry is timed as one more stage");

bool find_symmetric_roots(Searcher *searcher, const Formula *formula, Lists *roots) {
  const SearchOptions *options = searcher->options;
  // A census and a proof need every branch, and the mirror image of a model may leave the cubes.
  // The one empty cube, which a first checkpoint has, is the whole formula.
  // Enumerating would go through all inputs again for each root.
  if (!options->symmetry || options->census || options->proof || options->provable ||
      cubes_to_search(formula)->length > 1 || !(searcher->strategy.kind->can & CAN_USE_SYMMETRY))
    return true;
  Stats *figures = &searcher->figures;
  const double began = clock_seconds();
  const bool room =
      cut_by_symmetry(searcher->cnf, &DEFAULT_TUNING, min_u32(searcher->frontier, MAX_ROOTS), roots,
                      &figures->symmetries);
  figures->symmetry_cubes = (uint32_t)roots->count;
  figures->stages[STAGE_COUNT] = (Stage){"symmetry", clock_seconds() - began};
  return searcher_expect(searcher, room);
}
