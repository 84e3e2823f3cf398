// Which options go together. It is ruled here alone, by what the rows of the tables say they can
// do.
#include <fnmatch.h>

#include "base/limits.h"
#include "src/cadical/cdcl.h"
#include "src/job/state.h"
#include "src/proof/compressor.h"

JobOptions default_job_options(void) {
  return (JobOptions){.binary = true,
                      .symmetry = true,
                      .simplify = true,
                      .tune = true,
                      .conflicts = NO_CONFLICT_LIMIT,
                      .simulation = SIMULATION_NONE,
                      .placement.gpu_count = 1,
                      .mapping = MAPPING_DEFAULT,
                      .tuning = DEFAULT_TUNING};
}

bool job_options_add_cdcl(JobOptions *options, const char *word, Failure *failure) {
#if HAVE_CADICAL
  const bool is_known = cdcl_has_option(word);
#else
  const bool is_known = false;
#endif
  size_t count = 0;
  while (options->cdcl_words[count])
    count++;
  if (!is_known)
    return false;
  if (fnmatch("--!(no-*)", word, FNM_EXTMATCH) == 0 &&
      fnmatch("--*@(lrat|frat|veripb|drup)!(*=0|*=false)", word, FNM_EXTMATCH) == 0)
    return fail(failure, "%s would change the format of CaDiCaL's proof", word);
  if (count == MAX_CDCL_WORDS)
    return fail(failure, "CaDiCaL can be given at most %d options", MAX_CDCL_WORDS);
  options->cdcl_words[count] = word;
  return true;
}

static const char *const GOAL_OPTIONS[] = {
    [GOAL_DECIDE] = "", [GOAL_PROVE] = "a proof", [GOAL_COUNT] = "--count", [GOAL_LIST] = "--all"};

static bool refuse(const char *first, const char *second, Failure *failure) {
  return fail(failure, "%s cannot go with %s", first, second);
}

// `who` is an option that picks a row of a table.
static bool check_goal(const JobOptions *options, const char *who, unsigned can, Failure *failure) {
  if (options->proof && !can_meet(can, GOAL_PROVE))
    return fail(failure, "%s gives no proof, so '%s' is one argument too many", who,
                options->proof);
  return can_meet(can, options->goal) || refuse(GOAL_OPTIONS[options->goal], who, failure);
}

static bool settle_purpose(JobOptions *options, Failure *failure) {
  options->all |= options->models > 0;
  options->goal = options->all     ? GOAL_LIST
                  : options->count ? GOAL_COUNT
                  : options->proof ? GOAL_PROVE
                                   : GOAL_DECIDE;
  const JobKind *const asked[] = {options->estimate ? &ESTIMATE_JOB : NULL,
                                  options->shares ? &SPLIT_JOB : NULL,
                                  options->simulation != SIMULATION_NONE ? &SIMULATE_JOB : NULL,
                                  options->checkpoint ? &CHECKPOINT_JOB : NULL};
  options->kind = &SOLVE_JOB;
  for (size_t i = 0; i < COUNT_OF(asked); i++) {
    if (asked[i] && options->kind != &SOLVE_JOB)
      return refuse(options->kind->option, asked[i]->option, failure);
    options->kind = asked[i] ? asked[i] : options->kind;
  }
  if ((options->shares > 0) != (options->output != NULL))
    return fail(failure, "--split and --output need each other");
  if (options->project && !needs_all_models(options->goal))
    return fail(failure, "--project needs --count, --all or --models");
  if (options->models && options->count)
    return refuse("--models", "--count", failure);
  if (options->sat && options->unsat)
    return fail(failure, "--sat and --unsat contradict each other");
  if (options->strict && options->relaxed)
    return fail(failure, "--strict and --relaxed contradict each other");
  if (options->checkpoint && options->proof)
    return fail(failure, "a proof cannot go with --checkpoint; use a finer --split instead");
  return check_goal(options, GOAL_OPTIONS[options->goal], 1U << options->goal, failure) &&
         check_goal(options, options->kind->option, options->kind->can, failure);
}

// The first option that only the membrane search would heed, or NULL.
static const char *search_option(const JobOptions *options) {
  return options->evolution                               ? "--evolution"
         : options->memory && !engine_takes_gpus(options) ? "--memory"
                                                          : NULL;
}

// The first option that needs the membranes to pass through a pool, or NULL.
static const char *pool_option(const JobOptions *options) {
  return options->repeatable                   ? "--repeatable"
         : options->mapping != MAPPING_DEFAULT ? "--mapping"
                                               : NULL;
}

static bool check_engine(const JobOptions *options, Failure *failure) {
  const StrategyKind *strategy = strategy_named(STRATEGY_NAMES[options->evolution]);
  const EngineKind *engine = options->engine ? &ENGINES[options->engine - 1] : NULL;
  char who[64];
  (void)snprintf(who, sizeof who, "--engine=%s", ENGINE_NAMES[options->engine]);
  if (engine && !check_goal(options, who, engine->can, failure))
    return false;
  const bool needs_gpu = options->placement.place >= PLACE_GPU && !engine_takes_gpus(options);
  const char *needs_membranes = options->kind != &SOLVE_JOB           ? options->kind->option
                                : needs_gpu                           ? "a GPU"
                                : options->trace                      ? "--trace"
                                : options->mapping != MAPPING_DEFAULT ? "--mapping"
                                                                      : search_option(options);
  if (engine && !(engine->can & CAN_LEASE) && needs_membranes)
    return fail(failure, "%s has no membranes, so it cannot go with %s", who, needs_membranes);
  if (options->kind == &SIMULATE_JOB && search_option(options))
    return refuse("-s", search_option(options), failure);
  (void)snprintf(who, sizeof who, "--evolution=%s", STRATEGY_NAMES[options->evolution]);
  if (strategy && !(strategy->can & CAN_FILL_POOL) && pool_option(options))
    return refuse(pool_option(options), who, failure);
  return !strategy || check_goal(options, who, strategy->can, failure);
}

static bool check_devices(const JobOptions *options, Failure *failure) {
  const Placement *placement = &options->placement;
  const char *single = !(options->kind->can & CAN_LEASE) ? options->kind->option
                       : options->repeatable             ? "--repeatable"
                       : options->trace                  ? "--trace"
                                                         : NULL;
  if (options->simulation == SIMULATION_CPU && placement->place >= PLACE_GPU)
    return fail(failure, "-s 0 runs on the CPU; -s 1 is the same simulation on a GPU");
  if (single && (placement->place == PLACE_ALL ||
                 (placement->place == PLACE_GPU && placement->gpu_count > 1)))
    return fail(failure, "%s uses one device, so it cannot go with several GPUs", single);
  return true;
}

static bool proof_is_named(const JobOptions *options, const char *pattern) {
  return options->proof && fnmatch(pattern, options->proof, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static bool check_files(const JobOptions *options, Failure *failure) {
  const char *of_one_formula = options->shares || options->checkpoint ? options->kind->option
                               : options->all                         ? "--all"
                               : options->trace                       ? "--trace"
                                                                      : NULL;
  if (options->batch && of_one_formula)
    return refuse("--batch", of_one_formula, failure);
  return !proof_is_named(
             options, "*.@(7z|clrat|lpr|frat|idrup|lidrup|pbp|veripb)?(" COMPRESSED_SUFFIX ")") ||
         fail(failure,
              "will not write the proof to %s: the name promises another format than DRAT or LRAT",
              options->proof);
}

static bool check_cdcl(const JobOptions *options, Failure *failure) {
  const bool is_limited = options->conflicts != NO_CONFLICT_LIMIT;
  const char *word = is_limited ? "--conflicts" : options->cdcl_words[0];
  if (is_limited && !machine_cadical())
    return fail(failure, "--conflicts counts those of CDCL, which needs CaDiCaL (libcadical-dev)");
  if (word && !(options->kind->can & CAN_LEASE) && (is_limited || options->kind != &ESTIMATE_JOB))
    return refuse(word, options->kind->option, failure);
  return !word || engine_races(options, ENGINE_CDCL) ||
         fail(failure, "%s is for the CDCL engine, which the other options leave out", word);
}

bool job_options_leave_to_search(JobOptions *options, Failure *failure) {
  if (options->engine == 1 + ENGINE_CDCL)
    return fail(failure, "%s cannot go with --engine=cdcl, except under a projection",
                GOAL_OPTIONS[options->goal]);
  options->engine = 1 + ENGINE_MEMBRANE;
  return check_cdcl(options, failure);
}

bool job_options_settle(JobOptions *options, Failure *failure) {
  options->lrat |= proof_is_named(options, "*.lrat?(" COMPRESSED_SUFFIX ")");
  if (!settle_purpose(options, failure) || !check_engine(options, failure) ||
      !check_devices(options, failure) || !check_files(options, failure))
    return false;
  if (options->simulation == SIMULATION_CPU)
    options->placement.place = PLACE_CPU;
  if (options->threads == 0)
    options->threads =
        options->simulation == SIMULATION_CPU && !options->batch ? 1 : usable_cores();
  if (options->engine == 0 && (options->repeatable || options->trace ||
                               (needs_all_models(options->goal) &&
                                (!(options->kind->can & CAN_LEASE) || !machine_cadical()))))
    options->engine = 1 + ENGINE_MEMBRANE;
  if (options->engine == 1 + ENGINE_CDCL && options->threads == 1) { // the seed alone has a say
    options->tuning.cdcl_literal_seconds = 0;
    options->tuning.simplify_seconds = 1e6;
  }
  if (options->plain)
    options->symmetry = options->simplify = false;
  return check_cdcl(options, failure);
}
