#include "src/search/strategy.h"

// Look-ahead pays where a decision sets off long chains of units, that is among short clauses.
static bool suits_slicing(const Problem *problem) {
  size_t wide_literals = 0;
  for (uint32_t nogood = 0; nogood < problem->count; nogood++)
    if (nogood_width(problem, nogood) > 3)
      wide_literals += nogood_width(problem, nogood);
  return 4 * wide_literals > problem->starts[problem->count];
}

bool strategy_prepare(Strategy *strategy, const Problem *problem, const SearchOptions *options,
                      Store *store, Failure *failure) {
  Evolution evolution = options->evolution;
  if (evolution != EVOLUTION_PROBING) {
    const SlicingPlan plan = slicing_plan(problem, store);
    if (evolution == EVOLUTION_AUTO)
      evolution = plan.tile && suits_slicing(problem) ? EVOLUTION_SLICING : EVOLUTION_PROBING;
    else if (!plan.tile)
      return fail(failure,
                  "slicing takes at most %d occurring variables, and on a GPU only as many "
                  "variables and clauses as fit in shared memory; --evolution=probing takes more",
                  (1 << SLICING_VARIABLE_BITS) - 1);
  }
  *strategy = (Strategy){.evolution = evolution};
  if (evolution == EVOLUTION_SLICING)
    slicing_prepare(strategy, problem, options->repeatable, store);
  else
    probing_prepare(strategy, problem, store);
  return true;
}
