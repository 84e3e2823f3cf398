#include "src/search/strategy.h"

#include "src/search/enumerating_tables.h"

enum { FEW_VARIABLES = 64 };

// Look-ahead pays where a decision sets off long chains of units, and ternary clauses feed those.
// The thresholds come from timing both strategies; benchmarks/README.md has the outcome.
static bool suits_probing(const Problem *problem) {
  const double variables = problem->shape.variables - 1, literals = problem->starts[problem->count];
  double by_width[5] = {0}; // the share of the literals in nogoods of 2, 3, and 4 or more
  for (uint32_t nogood = 0; nogood < problem->count; nogood++)
    by_width[min_u32(nogood_width(problem, nogood), 4)] += nogood_width(problem, nogood) / literals;
  const bool sparse = variables * variables > 6 * literals;
  return variables > FEW_VARIABLES && by_width[3] > 0.15 && by_width[4] < 0.25 &&
         (sparse || by_width[2] > 0.15);
}

// Most of a count's membranes lie among models, where no lane fails and look-ahead is wasted.
static Evolution choose(const Problem *problem, const SearchOptions *options, bool sliceable) {
  if (options->evolution != EVOLUTION_AUTO)
    return options->evolution;
  return sliceable && (options->census || !suits_probing(problem)) ? EVOLUTION_SLICING
                                                                   : EVOLUTION_PROBING;
}

static bool force_enumerating(Strategy *strategy, const Problem *problem,
                              const SearchOptions *options, Store *store, Failure *failure) {
  if (options->proof || options->provable)
    return fail(failure, "enumerating writes no proofs; the other strategies do");
  Compilation compilation;
  const bool compiled =
      enumerating_compile(&compilation, problem, MOST_INPUTS, options->census != NULL, store);
  if (compiled)
    enumerating_prepare(strategy, &compilation, store);
  else if (compilation.arena.exhausted)
    fail(failure, "out of memory");
  else
    fail(failure,
         "enumerating takes circuits of at most %d inputs and %d literals, and on a GPU only as "
         "many live wires as fit in shared memory; --evolution=probing takes more",
         MOST_INPUTS, NETWORK_MOST_LITERALS);
  compilation_free(&compilation);
  return compiled;
}

bool strategy_prepare(Strategy *strategy, const Problem *problem, const SearchOptions *options,
                      Store *store, Failure *failure) {
  if (options->evolution == EVOLUTION_ENUMERATING)
    return force_enumerating(strategy, problem, options, store, failure);
  const bool fits = options->evolution != EVOLUTION_PROBING && slicing_fits(problem, store);
  const Evolution evolution = choose(problem, options, fits);
  if (evolution == EVOLUTION_SLICING && !fits)
    return fail(failure,
                "slicing takes at most %d occurring variables, and on a GPU only as many "
                "variables and clauses as fit in shared memory; --evolution=probing takes more",
                (1 << SLICING_VARIABLE_BITS) - 1);
  *strategy = (Strategy){.evolution = evolution};
  if (evolution == EVOLUTION_SLICING)
    slicing_prepare(strategy, problem, options->repeatable, store);
  else
    probing_prepare(strategy, problem, store);
  return true;
}
