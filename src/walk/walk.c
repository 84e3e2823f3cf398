#include "src/walk/walk.h"

#include <math.h>

#include "base/random.h"
#include "src/walk/folds.h"
#include "src/walk/portfolio.h"

enum { FOLD_CANDIDATES = 32 };

typedef struct Walk {
  const Cnf *cnf;
  const WalkOptions *options;
  Device *device;
  WalkVariant variants[MAX_WALK_VARIANTS]; // the first has no fold
  Populations populations;
  Portfolio portfolio;
  double seconds; // the sum of the steps' planned lengths
  uint64_t steps;
  bool has_folds;
  Stats stats;
  Arena arena;
} Walk;

// Looking for symmetries takes the host a while, so the whole formula has a first try.
static bool are_folds_due(const Walk *walk) {
  const Tuning *tuning = walk->options->tuning;
  const double delay = walk->device->is_gpu ? tuning->folding_gpu_delay : tuning->folding_cpu_delay;
  return walk->options->symmetry && !walk->has_folds &&
         walk->seconds >= delay * rows_total(&walk->cnf->clauses);
}

static void add_folds(Walk *walk, const Stop *stop) {
  const Cnf *cnf = walk->cnf;
  const Tuning *tuning = walk->options->tuning;
  Populations *populations = &walk->populations;
  Fold folds[FOLD_CANDIDATES];
  const uint32_t count =
      tuning->folding_folds > 0 ? find_folds(cnf, tuning, folds, FOLD_CANDIDATES, &walk->arena) : 0;
  for (uint32_t i = 0;
       i < count && populations->variant_count <= tuning->folding_folds && !stop_requested(stop);
       i++) {
    WalkVariant *variant = &walk->variants[populations->variant_count];
    if (walk_variant_create(variant, cnf, folds[i], walk->options) && !variant->open.refuted &&
        populations_add_variant(populations, variant))
      portfolio_add(&walk->portfolio, variant);
    else
      walk_variant_free(variant);
  }
  walk->has_folds = true;
}

// Steps grow with the time so far, so that little of one is lost after a model. Returns the
// seconds.
static double budget_step(Walk *walk, uint32_t cores) {
  const Tuning *tuning = walk->options->tuning;
  Walking *walking = &walk->populations.walking;
  const bool is_gpu = walk->device->is_gpu, is_timed = is_gpu && !walk->options->repeatable;
  const double seconds = fmin(tuning->walk_first_step + tuning->walk_step_growth * walk->seconds,
                              is_gpu ? tuning->walk_gpu_step : tuning->walk_cpu_step);
  const double rounds = seconds * (is_gpu ? tuning->walk_gpu_rounds : tuning->walk_cpu_rounds);
  walking->populations = is_gpu ? walk->populations.count : min_u32(cores, walk->populations.count);
  walking->work = is_timed ? INT32_MAX : (uint32_t)rounds;
  walking->nanoseconds = is_timed ? (uint32_t)(1e9 * seconds) : 0;
  walking->seed = hash64(hash64(walk->options->seed) + walk->steps++);
  walk->seconds += seconds;
  return seconds;
}

static void note_results(Walk *walk, const double seconds[STAGE_COUNT]) {
  const Populations *populations = &walk->populations;
  Stats *stats = &walk->stats;
  for (uint32_t population = 0; population < populations->walking.populations; population++) {
    stats->flips += populations->results[population].flips;
    const uint32_t fewest = populations->results[population].fewest; // 0 may lie outside the cubes
    if (fewest && !populations->settings[populations->tasks[population].setting].variant)
      stats->falsified = min_u32(stats->falsified, fewest);
  }
  for (uint32_t stage = 0; stage < STAGE_COUNT; stage++)
    stats->stages[stage].seconds += seconds[stage];
  stats->steps += walk->device->is_gpu; // a report takes the CPU's steps for the search's
}

static bool take_model(Walk *walk, bool *model) {
  Populations *populations = &walk->populations;
  for (uint32_t population = 0; population < populations->walking.populations; population++) {
    const uint32_t winner = populations->results[population].winner;
    const uint32_t variant = populations->settings[populations->tasks[population].setting].variant;
    if (winner != NO_WALKER && populations_read_walker(populations, population, winner) &&
        walk_variant_restore(&walk->variants[variant], populations->truths, model))
      return true;
  }
  return false;
}

static bool take_steps(Walk *walk, Monitor *monitor, bool *model) {
  Stats *stats = &walk->stats;
  const uint32_t clauses = max_u32(walk->cnf->clauses.count, 1);
  stats->falsified = clauses;
  stats->began = clock_seconds();
  for (uint32_t stage = 0; stage < STAGE_COUNT; stage++)
    stats->stages[stage].name = NAMES_OF(POOL_STAGES)[stage];
  monitor_post(monitor, stats);
  bool has_model = false;
  for (uint32_t cores; !has_model && (cores = monitor_await_cores(monitor));) {
    if (are_folds_due(walk))
      add_folds(walk, &monitor->stop);
    const double planned = budget_step(walk, cores);
    double seconds[STAGE_COUNT];
    portfolio_plan(&walk->portfolio);
    if (!populations_step(&walk->populations, seconds))
      return false;
    note_results(walk, seconds);
    has_model = take_model(walk, model);
    portfolio_review(&walk->portfolio, planned);
    stats->falsified *= !has_model;
    stats->done = 1 - (double)stats->falsified / clauses;
    monitor_post(monitor, stats);
  }
  return has_model;
}

static bool open_walk(Walk *walk, const Stop *stop, Failure *failure) {
  const Cnf *cnf = walk->cnf;
  WalkVariant *variant = &walk->variants[0];
  if (!cnf->refuted && !walk_variant_create(variant, cnf, NULL, walk->options))
    return fail(failure, "out of memory for the walk");
  if (cnf->refuted || variant->open.refuted)
    return fail(failure, "the walk cannot satisfy an empty clause, or units that lead to one");
  if (!populations_open(&walk->populations, variant, walk->device, walk->options, stop, failure))
    return false;
  if (!portfolio_open(&walk->portfolio, &walk->populations))
    return fail(failure, "out of memory for the walk");
  portfolio_add(&walk->portfolio, variant);
  return true;
}

Answer walk_solve(const Cnf *cnf, Device *device, const WalkOptions *options, Monitor *monitor,
                  bool *model, Failure *failure) {
  Walk walk = {.cnf = cnf,
               .options = options,
               .device = device,
               .stats.device = device->is_gpu ? device->name : "CPU"};
  const bool has_model =
      open_walk(&walk, &monitor->stop, failure) && take_steps(&walk, monitor, model);
  if (failed(&device->failure))
    fail(failure, "%s", device->failure.message);
  populations_close(&walk.populations);
  for (uint32_t i = 0; i < MAX_WALK_VARIANTS; i++)
    walk_variant_free(&walk.variants[i]);
  arena_release(&walk.arena);
  return has_model ? ANSWER_SAT : ANSWER_UNKNOWN;
}
