#include "src/search/searcher.h"

#include <stdlib.h>

#include "base/clock.h"

static const size_t DEFAULT_MEMORY = 1280 * MEBIBYTE;
static const double STEP_SECONDS = 0.025;

enum { CPU_PATIENCE = 24 }; // a CPU's batch stays below this share of the membranes so far

enum { PROOF_BATCH = 1 << 17 };

bool searcher_expect(Searcher *searcher, bool success) {
  const Device *device = searcher->store.device;
  if (failed(&device->failure))
    return fail(searcher->failure, "%s", device->failure.message);
  return success || fail(searcher->failure, "out of memory on the %s", device->name);
}

static size_t memory_budget(Device *device, const SearchOptions *options) {
  const size_t free_bytes = device_free_bytes(device);
  return min_size(options->memory_limit ? options->memory_limit : DEFAULT_MEMORY,
                  free_bytes - free_bytes / 8);
}

static bool make_pool(Searcher *searcher, uint32_t frontier) {
  const SearchOptions *options = searcher->options;
  const Shape *shape = &searcher->shape;
  Pool *pool = &searcher->pool;
  uint32_t batch = max_u32(searcher->strategy.batch, frontier);
  if (options->proof) // the host sets the pace, and has to hold a batch for each level
    batch = min_u32(batch, max_u32(PROOF_BATCH, frontier));
  if (options->batch_limit)
    batch = min_u32(batch, options->batch_limit);
  uint64_t *counts = NULL;
  if (options->census)
    counts = device_arena_take(&searcher->store,
                               sizeof *counts * 2 * min_u32(frontier, batch) * count_digits(shape));
  const bool lemmas = options->proof && searcher->strategy.logs_lemmas;
  if (searcher->store.exhausted ||
      !pool_create(pool, &searcher->strategy, shape, batch, lemmas, &searcher->store))
    return false;
  pool->step.mapping = options->mapping;
  pool->step.counts = counts;
  searcher->frontier = min_u32(frontier, pool->most_batch);
  searcher->pace = pool->most_batch;
  searcher->fates = calloc(pool->most_batch, sizeof *searcher->fates);
  return searcher->fates != NULL;
}

static bool make_tree(Searcher *searcher) {
  const Pool *pool = &searcher->pool;
  searcher->tree = tree_create(searcher->options->proof, &pool->step.shape, searcher->cnf->outer);
  searcher->nodes = calloc(pool->capacity, sizeof *searcher->nodes);
  if (pool->step.lemmas)
    searcher->lemmas = calloc(pool->most_batch, MAX_LEMMAS * sizeof(Lemma));
  return searcher->tree && searcher->nodes && (searcher->lemmas || !pool->step.lemmas);
}

static bool load_strategy(Searcher *searcher, const Formula *formula) {
  const SearchOptions *options = searcher->options;
  const Goal goal = options->proof || options->provable ? GOAL_PROVE
                    : options->census                   ? GOAL_COUNT
                                                        : GOAL_DECIDE;
  const StrategyOptions planning = {goal, options->repeatable, &DEFAULT_TUNING, NULL};
  if (!options->choice && (!cnf_create(&searcher->own_cnf, formula, NULL, searcher->failure) ||
                           !choice_make(&searcher->own_choice, &searcher->own_cnf,
                                        options->strategy, &planning, searcher->failure)))
    return false;
  const Plan *plan =
      choice_load(&searcher->strategy, options->choice ? options->choice : &searcher->own_choice,
                  &searcher->store, searcher->failure);
  if (!plan)
    return false;
  searcher->cnf = plan->cnf;
  searcher->shape = cnf_shape(plan->cnf);
  searcher->figures.breadth = plan->breadth;
  return true;
}

bool searcher_open(Searcher *searcher, const Formula *formula, Device *device,
                   const SearchOptions *options, uint32_t frontier, Meter *meter,
                   Failure *failure) {
  const double opened = clock_seconds();
  *searcher = (Searcher){.options = options,
                         .meter = meter,
                         .failure = failure,
                         .store = {.device = device, .left = memory_budget(device, options)}};
  if (!load_strategy(searcher, formula) ||
      !searcher_expect(searcher, make_pool(searcher, frontier) &&
                                     (!options->proof || make_tree(searcher)) &&
                                     device_wait(device)))
    return false;
  Stats *figures = &searcher->figures;
  figures->strategy = searcher->strategy.kind->name;
  for (uint32_t stage = 0; stage < STAGE_COUNT; stage++)
    figures->stages[stage].name = NAMES_OF(POOL_STAGES)[stage];
  searcher->began = clock_seconds();
  figures->setup = searcher->began - opened;
  meter_post(meter, figures);
  return true;
}

static void post_figures(Searcher *searcher) {
  searcher->figures.seconds = clock_seconds() - searcher->began;
  meter_post(searcher->meter, &searcher->figures);
}

void searcher_close(Searcher *searcher) {
  if (searcher->figures.strategy)
    post_figures(searcher);
  tree_destroy(searcher->tree);
  free(searcher->nodes);
  free(searcher->lemmas);
  free(searcher->fates);
  membranes_free(&searcher->spare);
  device_arena_release(&searcher->store);
  choice_free(&searcher->own_choice);
  cnf_free(&searcher->own_cnf);
}

uint32_t searcher_batch(const Searcher *searcher) {
  const Device *device = searcher->store.device;
  const Strategy *strategy = &searcher->strategy;
  if (device->is_gpu)
    return strategy->batch;
  const size_t round = (size_t)strategy->tile * device->units;
  return (uint32_t)min_size(round_up(searcher->figures.membranes / CPU_PATIENCE + 1, round),
                            strategy->batch);
}

// The clock must not shape a repeatable search, since the batches decide which model comes first.
static void adjust_pace(Searcher *searcher, uint32_t count, double seconds) {
  const size_t round = (size_t)searcher->strategy.tile * searcher->store.device->units;
  if (searcher->options->repeatable)
    return;
  if (seconds > STEP_SECONDS)
    searcher->pace = (uint32_t)round_up((size_t)(count * STEP_SECONDS / seconds / 2) + 1, round);
  else if (count == searcher->pace && seconds < STEP_SECONDS / 2)
    searcher->pace *= 2;
}

static bool read_fates(Searcher *searcher) {
  const Step *step = &searcher->pool.step;
  return device_read(searcher->store.device, searcher->fates, step->fates,
                     step->count * sizeof *step->fates);
}

bool searcher_read_batch(Searcher *searcher) {
  const Step *step = &searcher->pool.step;
  return searcher_expect(
      searcher, read_fates(searcher) &&
                    membranes_reserve(&searcher->spare, &step->shape, step->count) &&
                    pool_read_first_children(&searcher->pool, 0, step->count, &searcher->spare));
}

static bool grow_tree(Searcher *searcher, uint32_t first_slot) {
  const Step *step = &searcher->pool.step;
  if (step->lemmas)
    device_write(searcher->store.device, searcher->lemmas, step->lemmas,
                 sizeof(Lemma) * MAX_LEMMAS * step->count);
  if (!searcher_expect(searcher, read_fates(searcher)))
    return false;
  tree_grow(searcher->tree, searcher->nodes + first_slot, step->count, searcher->fates,
            searcher->lemmas);
  return tree_write(searcher->tree, searcher->failure);
}

static void record_step(Searcher *searcher, const StepCounts *tally,
                        const double seconds[STAGE_COUNT]) {
  Stats *figures = &searcher->figures;
  const Pool *pool = &searcher->pool;
  figures->steps++;
  figures->membranes += pool->step.count;
  for (uint32_t stage = 0; stage < STAGE_COUNT; stage++)
    figures->stages[stage].seconds += seconds[stage];
  post_figures(searcher);
  if (searcher->options->trace)
    searcher->options->trace(searcher->options->listener,
                             &(StepTrace){.step = figures->steps,
                                          .batch = pool->step.count,
                                          .dissolved = (uint32_t)tally->dissolved,
                                          .satisfied = (uint32_t)tally->satisfied,
                                          .children = (uint32_t)tally->children,
                                          .pool = pool->size});
}

bool searcher_step(Searcher *searcher, uint32_t most) {
  Pool *pool = &searcher->pool;
  if (meter_stopped(searcher->meter))
    return false;
  const uint32_t count = min_u32(min_u32(most, searcher->pace), pool_batch(pool));
  const uint32_t first_slot = pool->size - count;
  StepCounts tally = {0};
  double seconds[STAGE_COUNT] = {0};
  if (!searcher_expect(searcher, count && pool_step(pool, count, &tally, seconds)))
    return false;
  record_step(searcher, &tally, seconds);
  adjust_pace(searcher, count, seconds[STAGE_EVOLUTION]);
  if (searcher->tree && !grow_tree(searcher, first_slot))
    return false;
  searcher->satisfied |= tally.satisfied > 0;
  return !tally.satisfied || !searcher->on_satisfied || searcher->on_satisfied(searcher, &tally);
}

void searcher_push(Searcher *searcher, const Membranes *membranes) {
  if (searcher->tree && membranes->count)
    memcpy(searcher->nodes + searcher->pool.size, membranes->nodes,
           membranes->count * sizeof(uint32_t));
  pool_push(&searcher->pool, membranes);
}

bool searcher_take(Searcher *searcher, Membranes *membranes) {
  Pool *pool = &searcher->pool;
  if (!searcher_expect(searcher, membranes_reserve(membranes, &pool->step.shape, pool->size) &&
                                     pool_read(pool, 0, pool->size, membranes)))
    return false;
  if (searcher->tree && pool->size)
    memcpy(membranes->nodes, searcher->nodes, pool->size * sizeof(uint32_t));
  pool->size = 0;
  return true;
}

bool searcher_plant(Searcher *searcher, const int32_t **cubes, uint32_t count) {
  Membranes *seeds = &searcher->spare;
  if (!searcher_expect(searcher, membranes_reserve(seeds, &searcher->shape, count)))
    return false;
  for (uint32_t i = 0; i < count; i++) {
    const bool lives = membranes_add_cube(seeds, searcher->cnf, *cubes);
    if (searcher->tree && lives)
      seeds->nodes[seeds->count - 1] = tree_plant(searcher->tree, *cubes);
    else if (searcher->tree)
      tree_refute(searcher->tree, tree_plant(searcher->tree, *cubes));
    *cubes = list_after(*cubes);
  }
  searcher_push(searcher, seeds);
  return !searcher->tree || tree_write(searcher->tree, searcher->failure);
}
