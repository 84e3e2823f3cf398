#include "src/strategy/strategy.h"

#include <math.h>

#include "src/search/estimate.h"
#include "src/strategy/enumerating.h"

enum { FEW_VARIABLES = 64 };
enum { VARIABLES_PER_INPUT = 4 }; // with fewer, a formula does not count as a circuit
enum { GAUGE_WIDTH = 8 };

// In cells times lanes, of which a core does about 2e11 a second.
static const double LITTLE_WORK = 4e9, MAX_WORK = 1e19;
static const double PROBING_WORK = 2e4; // for each variable of each membrane
static const double LONG_SEARCH = 1e5;  // membranes, beside which a sample to the leaves is cheap

// Look-ahead pays where a decision sets off long chains of units, and ternary clauses feed those.
// The thresholds come from timing both strategies on public formulas.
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

static void stop_at_a_model(void *meter, const StepTrace *step) {
  if (step->satisfied)
    meter_stop(meter);
}

// The work of enumerating is known in advance. Unless that is little, one narrow sample of the tree
// of probing says which is less. If even that meets a model, probing will never need its whole
// tree.
static bool beats_probing(double work, const Problem *problem, const DeviceArena *store) {
  if (work < LITTLE_WORK || work > MAX_WORK)
    return work < LITTLE_WORK;
  Meter unseen = METER_INITIALIZER;
  const SearchOptions probing = {.evolution = EVOLUTION_PROBING,
                                 .repeatable = true,
                                 .memory_limit = store->left,
                                 .batch_limit = GAUGE_WIDTH,
                                 .trace = stop_at_a_model,
                                 .listener = &unseen};
  const double even = work / (PROBING_WORK * problem->shape.variables);
  const double enough = even < LONG_SEARCH ? even : INFINITY;
  Failure failure = {0};
  double membranes = 0;
  const bool gauged = search_gauge(problem->formula, store->device, &probing, 0, enough, &unseen,
                                   &membranes, &failure);
  return !meter_stopped(&unseen) && (!gauged || membranes > even);
}

// Enumerating writes no proofs, and counts models only one by one.
static bool try_enumerating(Strategy *strategy, const Problem *problem,
                            const SearchOptions *options, DeviceArena *store) {
  const uint32_t variables = problem->shape.variables - 1;
  if (options->proof || options->provable || options->census || variables <= FEW_VARIABLES)
    return false;
  const uint32_t most_inputs = min_u32(variables / VARIABLES_PER_INPUT, MAX_INPUTS);
  Compilation compilation;
  const bool chosen = enumerating_compile(&compilation, problem, most_inputs, false, store) &&
                      beats_probing(enumerating_work(&compilation, problem), problem, store);
  if (chosen)
    enumerating_prepare(strategy, &compilation, store);
  compilation_free(&compilation);
  return chosen;
}

static bool force_enumerating(Strategy *strategy, const Problem *problem,
                              const SearchOptions *options, DeviceArena *store, Failure *failure) {
  if (options->proof || options->provable)
    return fail(failure, "enumerating writes no proofs; the other strategies do");
  Compilation compilation;
  const bool compiled =
      enumerating_compile(&compilation, problem, MAX_INPUTS, options->census != NULL, store);
  if (compiled)
    enumerating_prepare(strategy, &compilation, store);
  else if (compilation.arena.exhausted)
    fail(failure, "out of memory");
  else
    fail(failure,
         "enumerating takes circuits of at most %d inputs and %d literals, and on a GPU only as "
         "many live wires as fit in shared memory; --evolution=probing takes more",
         MAX_INPUTS, NETWORK_MAX_LITERALS);
  compilation_free(&compilation);
  return compiled;
}

bool strategy_prepare(Strategy *strategy, const Problem *problem, const SearchOptions *options,
                      DeviceArena *store, Failure *failure) {
  if (options->evolution == EVOLUTION_ENUMERATING)
    return force_enumerating(strategy, problem, options, store, failure);
  if (options->evolution == EVOLUTION_AUTO && try_enumerating(strategy, problem, options, store))
    return true;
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
