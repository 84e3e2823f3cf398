#include "src/search/choose.h"

#include <math.h>
#include <stdlib.h>

#include "src/search/estimate.h"
#include "src/search/routine.h"

bool search_takes(const Formula *formula, const StrategyKind *forced, Failure *failure) {
  const StrategyKind *kind = forced ? forced : STRATEGIES[0];
  const uint32_t most = kind->max_variables;
  if (formula->variables <= most)
    return strategy_takes(kind, formula, formula->variables, failure);
  bool *occurs = calloc((size_t)formula->variables + 1, sizeof *occurs);
  if (!occurs)
    return fail(failure, "out of memory");
  uint32_t count = 0;
  const Lists *both[] = {&formula->clauses, &formula->cubes};
  for (size_t part = 0; part < COUNT_OF(both); part++) {
    for (size_t i = 0; i < both[part]->length && count <= most; i++) {
      const uint32_t variable = variable_of(both[part]->literals[i]);
      count += variable && !occurs[variable];
      occurs[variable] = true;
    }
  }
  free(occurs);
  return strategy_takes(kind, formula, count, failure);
}

double glance_at_tree(const Plan *plan, double enough, const Stop *stop, Failure *failure) {
  Choice only = {{*plan}, 1};
  only.plans[0].options.repeatable = true;
  Monitor monitor = monitor_make(stop, 1);
  Device device;
  const SearchOptions options = {.batch_limit =
                                     (uint32_t)plan->options.tuning->choice_sample_width};
  const Search search = {&only, &device, options, NULL, &monitor, failure};
  const double membranes = search_check(&search, device_open_cpu(&device, 1))
                               ? search_sample_size(&search, enough, true)
                               : -1;
  device_close(&device);
  return membranes;
}

// If even a glance meets a model, the search will never need its whole tree.
static bool tree_exceeds(const Plan *general, double membranes) {
  Failure failure = {0};
  const double enough =
      membranes < general->options.tuning->choice_long_search ? membranes : INFINITY;
  return glance_at_tree(general, enough, general->options.stop, &failure) > membranes ||
         failed(&failure);
}

bool choice_make(Choice *choice, const Cnf *cnf, const StrategyKind *forced,
                 const StrategyOptions *options, Failure *failure) {
  Plan last;
  const bool planned = plan_create(&last, forced ? forced : STRATEGIES[0], cnf, options, failure);
  uint32_t kinds = 0;
  while (planned && !forced && STRATEGIES[kinds])
    kinds++;
  assert(kinds <= MAX_PLANS);
  choice->count = 0;
  const uint32_t preferred = (uint32_t)options->tuning->choice_strategy;
  while (kinds-- > 1) {
    Plan *plan = &choice->plans[choice->count];
    if (preferred && preferred != 1 + kinds)
      continue;
    if (preferred ? plan_create(plan, STRATEGIES[kinds], cnf, options, &(Failure){0})
                  : plan_offer(plan, STRATEGIES[kinds], cnf, options) &&
                        (plan->break_even == 0 || tree_exceeds(&last, plan->break_even)))
      choice->count++;
    else
      plan_free(plan);
  }
  choice->plans[choice->count++] = last;
  return planned && !stop_requested(options->stop);
}

void choice_free(Choice *choice) {
  while (choice->count)
    plan_free(&choice->plans[--choice->count]);
}

const Plan *choice_load(Strategy *strategy, const Choice *choice, DeviceArena *arena,
                        Failure *failure) {
  for (uint32_t i = 0; i < choice->count; i++)
    if (strategy_load(strategy, &choice->plans[i], arena,
                      i + 1 == choice->count ? failure : &(Failure){0}))
      return &choice->plans[i];
  return NULL;
}
