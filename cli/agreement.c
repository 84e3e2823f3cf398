#include "cli/agreement.h"

#include <fnmatch.h>

static bool has_membranes(const Options *options) {
  return options->engine == ENGINE_AUTO || options->engine == ENGINE_MEMBRANE;
}

static bool check_engine(const Options *options, Failure *failure) {
  const char *engine = NAMES_OF(ENGINES)[options->engine];
  const bool demands_gpu = options->placement.place == PLACE_GPU;
  if (options->sat && options->unsat)
    return fail(failure, "--sat and --unsat contradict each other");
  if (options->simulation != SIMULATION_NONE && !has_membranes(options))
    return fail(failure, "-s simulates the P system, so it cannot go with --engine=%s", engine);
  if (options->simulation == SIMULATION_CPU && demands_gpu)
    return fail(failure, "-s 0 runs on the CPU; -s 1 is the same simulation on a GPU");
  if (!has_membranes(options) && demands_gpu)
    return fail(failure, "--engine=%s runs on the CPU, so it cannot go with a GPU", engine);
  if (!has_membranes(options) && options->trace)
    return fail(failure, "--trace follows membranes, and --engine=%s has none", engine);
  if (options->quiet && options->trace)
    return fail(failure, "--trace prints c lines, which --quiet leaves out");
  return true;
}

static bool check_proof(const Options *options, Failure *failure) {
  const char *rival = options->simulation != SIMULATION_NONE ? "-s"
                      : options->engine == ENGINE_WALK       ? "--engine=walk"
                      : options->estimate                    ? "--estimate"
                      : options->all                         ? "--all"
                      : options->count                       ? "--count"
                                                             : NULL;
  if (!options->proof)
    return true;
  if (rival)
    return fail(failure, "%s gives no proof, so '%s' is one argument too many", rival,
                options->proof);
  const StrategyKind *kind = strategy_named(STRATEGY_NAMES[options->evolution]);
  if (kind && !can_meet(kind->can, GOAL_PROVE) && has_membranes(options))
    return fail(failure, "%s writes no proofs; the other strategies do", kind->name);
  return fnmatch("*.@(gz|xz|lzma|bz2|zst|7z)", options->proof, FNM_EXTMATCH | FNM_CASEFOLD) != 0 ||
         fail(failure,
              "will not write the proof to %s: proofs are not compressed, except through a pipe",
              options->proof);
}

static bool check_membranes(const Options *options, const char *job, Failure *failure) {
  return has_membranes(options) ||
         fail(failure, "%s needs the membrane search, so it cannot go with --engine=%s", job,
              NAMES_OF(ENGINES)[options->engine]);
}

static bool check_counting(const Options *options, Failure *failure) {
  if ((options->count || options->all) &&
      !check_membranes(options, options->all ? "--all" : "--count", failure))
    return false;
  if (options->all && options->simulation != SIMULATION_NONE)
    return fail(failure, "--all needs the membrane search, so it cannot go with -s");
  if (options->all && options->no_model)
    return fail(failure, "--all prints models, which -n leaves out; --count gives their number");
  return true;
}

static bool check_long_search(const Options *options, Failure *failure) {
  const char *job = options->estimate ? "--estimate" : options->split ? "--split" : "--checkpoint";
  const int jobs = options->estimate + (options->split > 0) + (options->checkpoint != NULL);
  if ((options->split > 0) != (options->output != NULL))
    return fail(failure, "--split and --output need each other");
  if (jobs == 0)
    return true;
  if (jobs > 1)
    return fail(failure, "%s cannot go with %s, but it takes a checkpoint or a share as its input",
                job, options->checkpoint ? "--checkpoint" : "--split");
  if (options->simulation != SIMULATION_NONE)
    return fail(failure, "%s needs the membrane search, so it cannot go with -s", job);
  if (options->checkpoint && options->all)
    return fail(failure, "--all cannot go with --checkpoint: a model could be printed twice");
  if (options->checkpoint && options->proof)
    return fail(failure, "a proof cannot go with --checkpoint; use a finer --split instead");
  return check_membranes(options, job, failure);
}

bool options_agree(const Options *options, Failure *failure) {
  return check_engine(options, failure) && check_proof(options, failure) &&
         check_counting(options, failure) && check_long_search(options, failure);
}
