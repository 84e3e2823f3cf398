// The usual job: decide the formula, by the race or by one engine.
#include <inttypes.h>

#include "cli/output.h"
#include "cli/run.h"

static void print_step(void *listener, const StepTrace *step) {
  (void)listener;
  comment("step %" PRIu64 ": batch %u, dissolved %u, satisfied %u, children %u, pool %u",
          step->step, step->batch, step->dissolved, step->satisfied, step->children, step->pool);
}

static void print_notice(void *listener, bool detail, const char *line) {
  const Options *options = listener;
  if (!detail || options->verbosity > 0)
    comment("%s", line);
}

static Standings observe_race(void *race) { return race_standings(race); }

void run_solve(Run *run) {
  const Options *options = &run->options;
  const RaceOptions race_options = {.engine = options->engine,
                                    .placement = options->placement,
                                    .search = {.evolution = options->evolution,
                                               .mapping = options->mapping,
                                               .repeatable = options->repeatable,
                                               .trace = options->trace ? print_step : NULL},
                                    .seed = options->seed,
                                    .expected = options->sat     ? ANSWER_SAT
                                                : options->unsat ? ANSWER_UNSAT
                                                                 : ANSWER_UNKNOWN,
                                    .notice = print_notice,
                                    .listener = &run->options};
  Race *race = race_create(&run->formula, &race_options);
  if (!race)
    run_fail(run, "out of memory");
  run_watch(run, observe_race, race);
  Failure failure = {0};
  const Answer answer = race_run(race, &failure);
  if (answer == ANSWER_UNKNOWN)
    run_fail(run, failure.message);
  run_end(run, (Outcome){.answer = answer, .model = race_model(race)});
}
