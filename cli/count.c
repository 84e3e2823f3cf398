// The jobs of --count and --all: the membrane search alone, going on past every model.
#include <inttypes.h>
#include <string.h>

#include "cli/keeping.h"
#include "cli/output.h"
#include "cli/run.h"
#include "src/count/lister.h"
#include "src/cubes/overlap.h"

bool check_countable(Run *run, Failure *failure) {
  const CountRequest *request = &run->notes.count_request;
  if (request->what)
    return fail(failure, "line %" PRIu64 " asks for %s, but only plain models can be %s",
                request->line, request->what, run->options.all ? "listed" : "counted");
  if (run->label.kind != KIND_FOREIGN)
    return run->label.models ||
           fail(failure,
                "the models of this %s cannot be counted: it comes from a run without "
                "--count, or from input that cannot be counted",
                NAMES_OF(KINDS)[run->label.kind]);
  run->label.models = "0";
  return cubes_disjoint(&run->formula, NULL, failure);
}

// A count that comes from a file or goes to one has a single total, and so stays on one device.
void run_count(Run *run) {
  RaceOptions options = usual_race(run);
  options.count = !run->options.checkpoint && strcmp(run->label.models, "0") == 0;
  Failure failure = {0};
  Total *carried = total_create(run->label.models, &failure);
  if (!carried)
    run_fail(run, failure.message);
  const Census census = total_census(carried);
  options.search.census = options.count ? NULL : &census;
  keeping_enter(&options.search, carried);
  Race *race;
  run_race(run, &options, &race);
  keeping_finish(true);
  const char *models = total_decimal(options.count ? race_total(race) : carried);
  if (!models)
    run_fail(run, "out of memory");
  const Answer answer = strcmp(models, "0") == 0 ? ANSWER_UNSAT : ANSWER_SAT;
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
