// The job of --estimate: predict the membrane search without doing it.
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/solo.h"

static const double SAMPLING_SECONDS = 2;

static void print_estimate(const Estimate *estimate, bool binary) {
  const double pace = estimate->membranes > 0 ? estimate->seconds / estimate->membranes : 0;
  comment("estimate: %.3g membranes in %s", estimate->membranes,
          describe_duration(estimate->seconds).text);
  if (estimate->exact)
    comment("estimate: exact, since the tree was small enough to search whole");
  else if (estimate->lopsided)
    comment("estimate: the tree is too lopsided or too deep to tell; it may be far larger");
  else
    comment("estimate: 95%% interval from %u samples: %.3g to %.3g membranes, %s to %s",
            estimate->samples, estimate->least, estimate->most,
            describe_duration(pace * estimate->least).text,
            describe_duration(pace * estimate->most).text);
  if (estimate->symmetric)
    comment("estimate: a proof, a count and a split cannot use symmetries, and take longer");
  if (estimate->satisfiable)
    comment("estimate: a sample met a model, so only a count would go through the whole tree");
  else if (estimate->proof_bytes > 0)
    comment("estimate: a proof of %.3g bytes of %s DRAT", estimate->proof_bytes,
            binary ? "binary" : "text");
}

void run_estimate(Run *run) {
  const Options *options = &run->options;
  const EstimateOptions sampling = {options->seed, SAMPLING_SECONDS, options->binary};
  const Census census = {0};
  SearchOptions search = usual_race(run).search;
  search.census = options->count || options->all ? &census : NULL;
  Solo solo;
  solo_start(&solo, run, NAMES_OF(ENGINES)[ENGINE_MEMBRANE]);
  Estimate estimate;
  Failure failure = {0};
  if (!search_estimate(&run->formula, &solo.device, &search, &sampling, &solo.meter, &estimate,
                       &failure))
    run_fail(run, failure.message);
  print_estimate(&estimate, options->binary);
  run_end(run, (Outcome){.finished = "estimate", .estimate = &estimate});
}
