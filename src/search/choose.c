#include "src/search/choose.h"

#include <math.h>

#include "src/search/estimate.h"

typedef struct Sample {
  Meter meter;
  const Stop *stop;
} Sample;

static void stop_at_a_model(void *listener, const StepTrace *step) {
  Sample *sample = listener;
  if (step->satisfied || stop_requested(sample->stop))
    meter_stop(&sample->meter);
}

// One narrow sample says whether the general strategy's tree has more than so many membranes. If
// even that meets a model, the search will never need its whole tree.
static bool tree_exceeds(const Plan *general, double membranes) {
  const Tuning *tuning = general->options.tuning;
  const Choice only = {{*general}, 1};
  Sample sample = {METER_INITIALIZER, general->options.stop};
  const SearchOptions options = {.choice = &only,
                                 .repeatable = true,
                                 .batch_limit = (uint32_t)tuning->choice_sample_width,
                                 .trace = stop_at_a_model,
                                 .listener = &sample};
  const double enough = membranes < tuning->choice_long_search ? membranes : INFINITY;
  double size = 0;
  Device device;
  const bool sized =
      device_open_cpu(&device, 1) && search_gauge(general->cnf->formula, &device, &options, 0,
                                                  enough, &sample.meter, &size, &(Failure){0});
  device_close(&device);
  return !meter_stopped(&sample.meter) && (!sized || size > membranes);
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
  while (kinds-- > 1) {
    Plan *plan = &choice->plans[choice->count];
    if (plan_offer(plan, STRATEGIES[kinds], cnf, options) &&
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
