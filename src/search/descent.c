#include "src/search/descent.h"

#include <math.h>

#include "src/search/searcher.h"

enum { MAX_CONTENDERS = 16 };

// A list cannot leave a cube half done, and a proof has its own tree of divisions.
bool may_descend(const Plan *plan, const SearchOptions *options) {
  const Goal goal = plan->options.goal;
  return options->samplers && plan->kind->can & CAN_DESCEND && !plan->options.repeatable &&
         (goal == GOAL_DECIDE || goal == GOAL_COUNT) && !cnf_has_hidden(plan->cnf);
}

bool search_descends(const Search *search) {
  const Plan *plan = &search->choice->plans[0];
  return plan->options.tuning->choice_descent > 0 && !search->proof &&
         may_descend(plan, &search->options);
}

void descent_rest(Descent *descent) {
  if (descent->is_open)
    sampling_close(&descent->sampling);
  descent->is_open = false;
}

static bool wake(Descent *descent, const Tuning *tuning) {
  const Search *search = descent->search;
  if (descent->is_open)
    return true;
  descent->monitor = monitor_make(&search->monitor->stop, search->device->units);
  descent->sampling = (Sampling){.mapping = search->options.mapping,
                                 .monitor = &descent->monitor,
                                 .pacer = search->monitor,
                                 .model = descent->model};
  descent->is_open = true;
  if (!sampling_open(&descent->sampling, search->device, search->options.samplers,
                     search_budget(search, tuning->search_memory).bytes))
    descent_rest(descent);
  return descent->is_open;
}

static double mean_membranes(Descent *descent, Subtree subtree, uint32_t width) {
  const uint32_t count = descent->sampling.part_count;
  Sample samples[MAX_SAMPLERS];
  for (uint32_t i = 0; i < count; i++)
    samples[i] = (Sample){subtree, random_bits(&descent->random), INFINITY, 0};
  sampling_count(&descent->sampling, samples, count, width);
  double mean = 0;
  for (uint32_t i = 0; i < count; i++)
    mean += samples[i].membranes / count;
  return mean;
}

static bool append_half(Lists *cubes, const int32_t *cube, int32_t literal) {
  while (*cube && lists_add(cubes, *cube))
    cube++;
  return !*cube && lists_add(cubes, literal) && lists_add(cubes, 0);
}

bool append_halves(Lists *cubes, const int32_t *cube, const Appraisal *appraisal) {
  return append_half(cubes, cube, appraisal->literal) &&
         append_half(cubes, cube, -appraisal->literal);
}

// The strategy's own pick comes first among the contenders. It is the best more often than any
// other, so they must beat it by a margin.
static void pick_literal(Descent *descent, Subtree subtree, uint32_t width, Appraisal *appraisal) {
  const Tuning *tuning = subtree.plan->options.tuning;
  int32_t variables[MAX_CONTENDERS];
  const uint32_t count = sampling_top_variables(&descent->sampling, subtree, variables,
                                                (uint32_t)tuning->descent_contenders);
  Lists halves[2 * MAX_CONTENDERS] = {0};
  Sample samples[2 * MAX_CONTENDERS];
  bool ok = true;
  for (uint32_t i = 0; i < 2 * count; i++) {
    ok = ok && append_half(&halves[i], subtree.cubes->literals,
                           i % 2 ? -variables[i / 2] : variables[i / 2]);
    samples[i] = (Sample){{subtree.plan, &halves[i]}, random_bits(&descent->random), INFINITY, 0};
  }
  if (ok)
    sampling_count(&descent->sampling, samples, 2 * count, width);
  double least = INFINITY;
  for (uint32_t i = 0; ok && i < count; i++) {
    const double first = samples[2 * i].membranes, second = samples[2 * i + 1].membranes;
    const double loss = (first + second) * (i ? tuning->descent_margin : 1);
    if (loss < least) {
      least = loss;
      appraisal->literal = first < second ? variables[i] : -variables[i];
      appraisal->share = fmin(first, second) / (first + second);
    }
  }
  for (uint32_t i = 0; i < 2 * count; i++)
    lists_free(&halves[i]);
}

Appraisal descent_appraise(Descent *descent, const int32_t *cube) {
  const Search *search = descent->search;
  const Plan *plan = &search->choice->plans[0];
  const Tuning *tuning = plan->options.tuning;
  Appraisal appraisal = {0};
  Lists alone = {0};
  if (lists_add_list(&alone, cube) && wake(descent, tuning)) {
    const Subtree subtree = {plan, &alone};
    const uint32_t narrow = sampling_usual_width(&descent->sampling, tuning);
    const uint32_t wide = usual_frontier(search);
    const double began = clock_seconds();
    const double membranes = mean_membranes(descent, subtree, narrow);
    const double least_seconds = tuning->descent_worth * (clock_seconds() - began);
    if (descent->speed == 0 && isfinite(membranes))
      descent->speed = sampling_speed(&descent->sampling, subtree, membranes, narrow);
    appraisal.seconds = descent->speed > 0 && isfinite(membranes) ? membranes / descent->speed : 0;
    if (appraisal.seconds > least_seconds && membranes > tuning->descent_membranes * wide)
      pick_literal(descent, subtree, wide, &appraisal);
    appraisal.has_model = descent->sampling.satisfied != NULL;
  }
  lists_free(&alone);
  return appraisal;
}
