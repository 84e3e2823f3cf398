// The usual job: decide the formula, by the race or by one engine.
#include <inttypes.h>

#include "cli/keeping.h"
#include "cli/output.h"
#include "cli/progress.h"

void print_step(void *listener, const StepTrace *step) {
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

RaceOptions usual_race(Run *run) {
  const Options *options = &run->options;
  return (RaceOptions){.engine = options->engine,
                       .placement = options->placement,
                       .search = {.strategy = strategy_named(STRATEGY_NAMES[options->evolution]),
                                  .mapping = options->mapping,
                                  .repeatable = options->repeatable,
                                  .provable = options->proof != NULL,
                                  .symmetry = options->symmetry,
                                  .trace = options->trace ? print_step : NULL,
                                  .tiers = &run->label.tiers},
                       .seed = options->seed,
                       .expected = options->sat     ? ANSWER_SAT
                                   : options->unsat ? ANSWER_UNSAT
                                                    : ANSWER_UNKNOWN,
                       .notice = print_notice,
                       .listener = &run->options};
}

Answer run_race(Run *run, const RaceOptions *options, Race **race) {
  *race = race_create(&run->formula, options);
  if (!*race)
    run_fail(run, "out of memory");
  run_watch(run, observe_race, *race);
  keeping_watch(*race);
  progress_start(run);
  Failure failure = {0};
  const Answer answer = race_run(*race, &failure);
  if (answer == ANSWER_UNKNOWN)
    run_fail(run, failure.message);
  return answer;
}

void run_solve(Run *run) {
  const char *proof = run->options.proof;
  RaceOptions options = usual_race(run);
  if (proof && run->formula.cubes.count) {
    if (options.engine == ENGINE_CDCL)
      run_fail(run, "only the membrane search gives a proof for cubes, not --engine=cdcl");
    options.engine = ENGINE_MEMBRANE;
  }
  Failure failure = {0};
  if (!proof_enter(&run->proof, proof, &options, &failure))
    run_fail(run, failure.message);
  keeping_enter(&options.search, NULL);
  Race *race;
  const Answer answer = run_race(run, &options, &race);
  keeping_finish(answer == ANSWER_UNSAT);
  if (answer == ANSWER_UNSAT && !proof_finish(&run->proof, proof, &failure))
    run_fail(run, failure.message);
  run_end(run, (Outcome){.answer = answer, .model = race_model(race)});
}
