#include <inttypes.h>

#include "cli/output.h"
#include "cli/progress.h"
#include "cli/summary.h"
#include "cli/version.h"

void print_banner(const Options *options) {
  comment("pcudasat " VERSION);
  if (options->verbosity > 0 && machine_cadical())
    comment("CaDiCaL %s", machine_cadical());
}

void print_input(const JobReport *report) {
  const Formula *formula = report->formula;
  for (uint32_t i = 0; i < report->notes->warning_count; i++)
    comment("warning: %s", report->notes->warnings[i]);
  comment("formula: %u variables, %zu clauses, %zu literals", formula->variables,
          formula->clauses.count, formula_literals(formula));
  if (formula->projection.shows)
    comment("projection: %u variables", formula->projection.count);
  if (report->label->kind == KIND_CHECKPOINT)
    comment("going on from a checkpoint: %zu cubes, %.3g%% done", formula->cubes.count,
            100 * (1 - weights_total(&report->label->weights).work));
  else if (formula->cubes.count)
    comment("cubes: %zu", formula->cubes.count);
}

static void print_search(const JobReport *report) {
  const Stats *search = &report->search;
  comment("device: %s", search->device);
  if (search->strategy)
    comment("strategy: %s%s", search->strategy,
            report->tuning.choice_simplified > 0 ? ", on the simplified formula" : "");
  const Settings tuned = tuning_describe(&report->tuning, true);
  if (tuned.text[0])
    comment("settings: --set=%s", tuned.text);
  if (search->symmetries)
    comment("symmetry: %u generators, %u cubes", search->symmetries, search->symmetry_cubes);
  comment("steps: %" PRIu64, search->steps);
  comment("membranes: %" PRIu64 " (%.3g a second)", search->membranes, report->rate);
  for (uint32_t i = 0; report->device_count > 1 && i < report->device_count; i++)
    comment("  %" PRIu64 " on %s", report->devices[i].membranes, report->devices[i].name);
}

static void print_scope(const Label *label) {
  if (label && label->split)
    comment("scope: %s of split %016" PRIx64 "; the answer is about that share alone", label->scope,
            label->split);
  else if (label && !label_is_whole(label))
    comment("scope: %s; the answer is about them alone", label->scope);
}

static void print_figures(const Summary *summary) {
  const JobReport *report = &summary->report;
  if (report->search.device)
    print_search(report);
  const bool all = summary->options->statistics;
  if (all || report->search.conflicts)
    comment("conflicts: %" PRIu64, report->search.conflicts);
  if (all || report->search.flips)
    comment("flips: %" PRIu64, report->search.flips);
  if (report->search.flips && summary->result->answer == ANSWER_UNKNOWN)
    comment("best assignment: falsifies %u of %zu clauses", report->search.falsified,
            report->formula->clauses.count);
  if (all)
    comment("peak memory: %" PRIu64 " MB", summary->peak_megabytes);
  if (summary->result->models && !summary->options->job.count)
    comment("models: %s", summary->result->models);
  comment("%-16s %12s", "phase", "seconds");
  for (size_t i = 0; i < summary->phase_count; i++)
    comment("%-16s %12.6f", summary->phases[i].name, summary->phases[i].seconds);
}

void print_report(const Summary *summary) {
  const JobReport *report = &summary->report;
  const Options *options = summary->options;
  if (!options->job.batch || options->verbosity > 0 || options->statistics)
    print_figures(summary);
  print_scope(report->label);
  if (summary->result->finished)
    return;
  if (summary->result->answer != ANSWER_UNKNOWN && !summary->result->limit)
    comment("answered by: %s on %s", report->engine, report->leader.device);
  else if (report->search.device)
    comment("stopped by: %s, with %.3g%% of the membranes' work done", summary->stopped,
            100 * report->search.done);
  else
    comment("stopped by: %s", summary->stopped);
}

static void print_estimate(const Result *result, bool binary) {
  const Estimate *estimate = result->estimate;
  const double pace = estimate->membranes > 0 ? estimate->seconds / estimate->membranes : 0;
  if (estimate->samples > 0)
    result_comment("estimate: %.3g membranes in %s, for the membrane search alone",
                   estimate->membranes, describe_duration(estimate->seconds).text);
  if (estimate->exact)
    result_comment("estimate: exact, since the tree was small enough to search whole");
  else if (estimate->lopsided)
    result_comment("estimate: cannot tell from %u finished samples: the tree is too lopsided or "
                   "too deep, and may be far larger",
                   estimate->samples);
  else
    result_comment("estimate: 95%% interval from %u samples: %.3g to %.3g membranes, %s to %s",
                   estimate->samples, estimate->least, estimate->most,
                   describe_duration(pace * estimate->least).text,
                   describe_duration(pace * estimate->most).text);
  if (estimate->symmetric)
    result_comment("estimate: a proof, a count and a split cannot use symmetries, and take longer");
  if (estimate->satisfiable)
    result_comment(
        "estimate: a sample met a model, so only a count would go through the whole tree");
  else if (estimate->proof_bytes > 0)
    result_comment("estimate: a proof of %.3g bytes of %s DRAT", estimate->proof_bytes,
                   binary ? "binary" : "text");
  if (result->rival)
    result_comment(
        "estimate: meanwhile %s decided the formula in %s, so a plain run needs no longer",
        result->rival, describe_duration(result->rival_seconds).text);
}

void print_result(const Summary *summary) {
  static const char *const WORDS[] = {
      [ANSWER_UNKNOWN] = "UNKNOWN", [ANSWER_SAT] = "SATISFIABLE", [ANSWER_UNSAT] = "UNSATISFIABLE"};
  const Options *options = summary->options;
  const Result *result = summary->result;
  if (result->estimate)
    print_estimate(result, options->job.binary);
  print_verdict(failed(&result->failure) ? "ERROR" : WORDS[result->answer],
                options->job.batch ? summary->input : NULL);
  if (options->job.count && result->models)
    print_count(result->models, summary->report.formula);
  else if (result->model && options->witness)
    print_model(result->model, summary->report.formula, MODEL_WIDTH);
  output_flush();
}
