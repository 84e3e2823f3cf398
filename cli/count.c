// The jobs of --count and --all: the membrane search alone, going on past every model.
#include <inttypes.h>

#include "cli/output.h"
#include "cli/run.h"
#include "src/count/lister.h"
#include "src/count/overlap.h"

bool check_countable(const Run *run, Failure *failure) {
  const CountRequest *request = &run->notes.count_request;
  if (request->what)
    return fail(failure, "line %" PRIu64 " asks for %s, but only plain models can be %s",
                request->line, request->what, run->options.all ? "listed" : "counted");
  return cubes_disjoint(&run->formula, failure);
}

void run_count(Run *run) {
  RaceOptions options = usual_race(run);
  options.count = true;
  Race *race;
  const Answer answer = run_race(run, &options, &race);
  const char *models = total_decimal(race_total(race));
  if (!models)
    run_fail(run, "out of memory");
  run_end(run, (Outcome){.answer = answer, .models = models});
}

static void print_listed(void *formula, const bool *model) {
  print_model(model, ((const Formula *)formula)->variables, LIST_WIDTH);
}

// Models are written in large blocks, yet none waits for longer than a step.
static void flush_models(void *listener, const StepTrace *step) {
  const Options *options = listener;
  if (options->trace)
    print_step(listener, step);
  output_flush();
}

void run_list(Run *run) {
  Lister *lister = lister_create(&run->formula, print_listed, &run->formula);
  if (!lister)
    run_fail(run, "out of memory");
  const Census census = lister_census(lister);
  RaceOptions options = usual_race(run);
  options.search.census = &census;
  options.search.trace = flush_models;
  options.search.listener = &run->options;
  const Answer answer = run_race(run, &options, &(Race *){NULL});
  char models[24];
  (void)snprintf(models, sizeof models, "%" PRIu64, lister_count(lister));
  run_end(run, (Outcome){.answer = answer, .models = models});
}
