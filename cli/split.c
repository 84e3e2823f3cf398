// The job of --split: write the shares, and the proof that they cover the formula.
#include "src/search/split.h"
#include "cli/output.h"
#include "cli/solo.h"
#include "src/cubes/overlap.h"

// Shares promise that their counts add up, unless that could be wrong or answer another question.
static void settle_label(Run *run) {
  label_identify(&run->label, &run->formula);
  if (run->label.kind == KIND_FOREIGN)
    run->label.models =
        !run->notes.count_request.what && cubes_disjoint(&run->formula, NULL, &(Failure){0}) ? "0"
                                                                                             : NULL;
}

void run_split(Run *run) {
  const Options *options = &run->options;
  const Formula *formula = &run->formula;
  SearchOptions search = usual_race(run).search;
  search.proof = options->proof ? &run->proof.drat : NULL;
  settle_label(run);
  Solo solo;
  solo_start(&solo, run, NAMES_OF(ENGINES)[ENGINE_MEMBRANE]);
  Failure failure = {0};
  Lists cubes = {0};
  const uint32_t wanted =
      search_plan_split(formula, &solo.device, &search, options->split, &solo.meter, &failure);
  if (!wanted ||
      !search_split(formula, &solo.device, &search, wanted, &solo.meter, &cubes, &failure) ||
      !proof_finish(&run->proof, options->proof, &failure) ||
      !folder_fill(&run->folder, &run->label, &formula->clauses, &cubes, &failure))
    run_fail(run, failure.message);
  comment("split: %zu cubes in %u shares", cubes.count, options->split);
  run_end(run, (Outcome){.finished = "split"});
}
