#include "src/search/searcher.h"

#include <math.h>

#include "src/symmetry/orbital.h"

static_assert(STAGE_COUNT - MAX_STAGES < 0, "symmetry is timed as one more stage");

bool searcher_check(Searcher *searcher, bool ok) { return search_check(&searcher->search, ok); }

static bool make_pool(Searcher *searcher, uint32_t frontier) {
  const Search *search = &searcher->search;
  DeviceArena *arena = &searcher->arena;
  Pool *pool = &searcher->pool;
  uint32_t batch = max_u32(searcher->strategy.batch, frontier);
  if (search->proof)
    batch = min_u32(batch, max_u32((uint32_t)searcher->tuning->proof_batch, frontier));
  if (search->options.batch_limit)
    batch = min_u32(batch, search->options.batch_limit);
  const size_t digits = 2 * (size_t)min_u32(frontier, batch) * count_digits(&searcher->shape);
  uint64_t *counts =
      needs_all_models(searcher->goal) ? device_arena_take(arena, digits * sizeof *counts) : NULL;
  const bool lemmas = search->proof && searcher->strategy.logs_lemmas;
  if (!pool_create(pool, &searcher->strategy, &searcher->shape, batch, lemmas, arena))
    return false;
  pool->step.mapping = search->options.mapping;
  pool->step.counts = counts;
  searcher->frontier = min_u32(frontier, pool->max_batch);
  searcher->pace = searcher->strategy.tile * search->device->units;
  searcher->fates = ARENA_TAKE(&arena->host, pool->max_batch, uint32_t);
  searcher->nodes = ARENA_TAKE(&arena->host, search->proof ? pool->capacity : 0, uint32_t);
  searcher->lemmas =
      ARENA_TAKE(&arena->host, lemmas ? (size_t)pool->max_batch * MAX_LEMMAS : 0, Lemma);
  return !arena->exhausted && !arena->host.exhausted;
}

bool searcher_open(Searcher *searcher, const Search *search, uint32_t frontier) {
  const Plan *plan = &search->choice->plans[0];
  Device *device = search->device;
  const MemoryBudget budget = search_budget(search, plan->options.tuning->search_memory);
  *searcher = (Searcher){.search = *search,
                         .cnf = plan->cnf,
                         .tuning = plan->options.tuning,
                         .goal = plan->options.goal,
                         .repeatable = plan->options.repeatable,
                         .shape = cnf_shape(plan->cnf),
                         .arena = {.device = device, .left = budget.bytes},
                         .stats.device = device->name};
  if (!searcher_check(searcher, true) ||
      !choice_load(&searcher->strategy, search->choice, &searcher->arena, search->failure))
    return false;
  if (!search_check_memory(search, &searcher->arena, budget, make_pool(searcher, frontier)))
    return false;
  search_post_start(search, &searcher->stats, searcher->strategy.kind);
  return true;
}

void searcher_close(Searcher *searcher) {
  monitor_post(searcher->search.monitor, &searcher->stats);
  searcher_clear(searcher);
  membranes_free(&searcher->spare);
  device_arena_release(&searcher->arena);
}

uint32_t usual_frontier(const Search *search) {
  const Tuning *tuning = search->choice->plans[0].options.tuning;
  return (uint32_t)(search->device->is_gpu ? tuning->sample_gpu_frontier
                                           : tuning->sample_cpu_frontier);
}

bool searcher_begin_tree(Searcher *searcher, uint64_t serial) {
  ProofStream *proof = searcher->search.proof;
  if (proof)
    searcher->tree = stream_begin_tree(proof, &searcher->shape, searcher->cnf->outer, serial);
  return searcher_check(searcher, !proof || searcher->tree);
}

static void end_tree(Searcher *searcher) {
  if (searcher->tree)
    stream_end_tree(searcher->search.proof, searcher->tree);
  searcher->tree = NULL;
}

void searcher_clear(Searcher *searcher) {
  searcher->pool.size = 0;
  end_tree(searcher);
}

// Without a failure, a proof that takes no more was given up, and the search goes on without it.
static bool write_tree(Searcher *searcher) {
  Search *search = &searcher->search;
  if (!searcher->tree ||
      stream_write_tree(search->proof, searcher->tree, searcher->stats.done, search->failure))
    return true;
  end_tree(searcher);
  search->proof = NULL;
  searcher->pool.step.lemmas = NULL;
  return !failed(search->failure);
}

// A count, a list and a proof need every branch, and the mirror image of a model may leave a cube.
bool search_may_use_symmetry(const SearchOptions *options, Goal goal, const Lists *cubes) {
  return options->symmetry && goal == GOAL_DECIDE && cubes->length <= 1;
}

bool searcher_use_symmetry(Searcher *searcher, Lists *cubes) {
  if (!search_may_use_symmetry(&searcher->search.options, searcher->goal, cubes) ||
      !(searcher->strategy.kind->can & CAN_USE_SYMMETRY))
    return true;
  Stats *stats = &searcher->stats;
  const double began = clock_seconds();
  const uint32_t most =
      min_u32(searcher->frontier, (uint32_t)searcher->tuning->search_symmetry_cubes);
  Lists left = {0};
  const bool ok = cut_by_symmetry(searcher->cnf, searcher->tuning, most, &left, &stats->symmetries);
  stats->symmetry_cubes = (uint32_t)left.count;
  stats->stages[STAGE_COUNT] = (Stage){"symmetry", clock_seconds() - began};
  lists_free(left.count ? cubes : &left);
  *cubes = left.count ? left : *cubes;
  return searcher_check(searcher, ok);
}

uint32_t searcher_batch(const Searcher *searcher) {
  const Device *device = searcher->search.device;
  const Strategy *strategy = &searcher->strategy;
  if (device->is_gpu)
    return strategy->batch;
  const size_t patient = searcher->stats.membranes / (size_t)searcher->tuning->search_cpu_patience;
  return (uint32_t)min_size(round_up(patient + 1, (size_t)strategy->tile * device->units),
                            strategy->batch);
}

// Launches aim at half the time that they may take. The pace rises with care, and falls at once.
static void adjust_pace(Searcher *searcher, uint32_t count, double seconds) {
  const size_t round = (size_t)searcher->strategy.tile * searcher->search.device->units;
  const double launch = min_u32(count, searcher->pace), limit = searcher->tuning->search_step;
  const double fitting = fmin(count * limit / 2 / seconds, 8 * launch);
  if (seconds * launch / count > limit || fitting > searcher->pace)
    searcher->pace = (uint32_t)round_up((size_t)fitting + 1, round);
}

static bool read_fates(Searcher *searcher) {
  const Step *step = &searcher->pool.step;
  return device_read(searcher->search.device, searcher->fates, step->fates,
                     step->count * sizeof *step->fates);
}

bool searcher_read_batch(Searcher *searcher) {
  const Step *step = &searcher->pool.step;
  return searcher_check(
      searcher, read_fates(searcher) &&
                    membranes_reserve(&searcher->spare, &step->shape, step->count) &&
                    pool_read_first_children(&searcher->pool, 0, step->count, &searcher->spare));
}

bool searcher_read_model(Searcher *searcher, const StepCounts *counts, bool *model) {
  const uint32_t variables = searcher->cnf->formula->variables;
  Membranes *found = &searcher->spare;
  int8_t *values = ARENA_TAKE(&searcher->arena.host, variables, int8_t);
  if (!searcher_check(searcher, values && membranes_reserve(found, &searcher->shape, 1) &&
                                    pool_read_first_children(
                                        &searcher->pool, (uint32_t)counts->model_slot, 1, found)))
    return false;
  membrane_to_values(found, searcher->cnf, 0, values);
  for (uint32_t variable = 0; variable <= variables; variable++)
    model[variable] = values[variable] > 0;
  return true;
}

static bool grow_tree(Searcher *searcher, uint32_t first_slot) {
  const Step *step = &searcher->pool.step;
  if (step->lemmas)
    device_write(searcher->search.device, searcher->lemmas, step->lemmas,
                 sizeof(Lemma) * MAX_LEMMAS * step->count);
  if (!searcher_check(searcher, read_fates(searcher)))
    return false;
  tree_grow(searcher->tree, searcher->nodes + first_slot, step->count, searcher->fates,
            searcher->lemmas);
  return write_tree(searcher);
}

static void record_step(Searcher *searcher, const StepCounts *counts,
                        const double seconds[STAGE_COUNT]) {
  const Pool *pool = &searcher->pool;
  searcher->stats.membranes += pool->step.count;
  searcher->stats.satisfied += counts->satisfied;
  search_post_step(&searcher->search, &searcher->stats, seconds,
                   (StepTrace){.batch = pool->step.count,
                               .dissolved = (uint32_t)counts->dissolved,
                               .satisfied = (uint32_t)counts->satisfied,
                               .children = (uint32_t)counts->children,
                               .pool = pool->size});
}

// The batches decide which model comes first, so in a repeatable search the clock must not shape
// them: there it only cuts a batch into launches.
bool searcher_step(Searcher *searcher, uint32_t most) {
  Pool *pool = &searcher->pool;
  const uint32_t cores = monitor_await_cores(searcher->search.monitor);
  const SearchOptions *options = &searcher->search.options;
  if (!cores || (options->before_step && !options->before_step(options->director, searcher, cores)))
    return false;
  const double began = clock_seconds();
  if (pool->device->threads)
    thread_pool_limit(pool->device->threads, cores);
  const uint32_t count =
      min_u32(searcher->repeatable ? most : min_u32(most, searcher->pace), pool_batch(pool));
  const uint32_t first_slot = pool->size - count;
  StepCounts counts = {0};
  double seconds[STAGE_COUNT] = {0};
  if (!searcher_check(searcher, count && pool_step(pool, count, searcher->pace, &counts, seconds)))
    return false;
  record_step(searcher, &counts, seconds);
  adjust_pace(searcher, count, seconds[STAGE_EVOLUTION]);
  if (searcher->tree && !grow_tree(searcher, first_slot))
    return false;
  searcher->step_seconds = clock_seconds() - began;
  searcher->satisfied |= counts.satisfied > 0;
  return !counts.satisfied || !searcher->on_satisfied || searcher->on_satisfied(searcher, &counts);
}

void searcher_push(Searcher *searcher, const Membranes *membranes) {
  if (searcher->tree && membranes->count)
    memcpy(searcher->nodes + searcher->pool.size, membranes->nodes,
           membranes->count * sizeof(uint32_t));
  pool_push(&searcher->pool, membranes);
}

bool searcher_take(Searcher *searcher, Membranes *membranes) {
  Pool *pool = &searcher->pool;
  if (!searcher_check(searcher, membranes_reserve(membranes, &pool->step.shape, pool->size) &&
                                    pool_read(pool, 0, pool->size, membranes)))
    return false;
  if (searcher->tree && pool->size)
    memcpy(membranes->nodes, searcher->nodes, pool->size * sizeof(uint32_t));
  pool->size = 0;
  return true;
}

bool searcher_plant(Searcher *searcher, const int32_t **cubes, uint32_t count) {
  Membranes *seeds = &searcher->spare;
  if (!searcher_check(searcher, membranes_reserve(seeds, &searcher->shape, count)))
    return false;
  for (uint32_t i = 0; i < count; i++, *cubes = list_after(*cubes)) {
    const bool lives = membranes_add_cube(seeds, searcher->cnf, *cubes);
    if (searcher->tree && lives)
      seeds->nodes[seeds->count - 1] = tree_plant(searcher->tree, *cubes);
    else if (searcher->tree)
      tree_refute(searcher->tree, tree_plant(searcher->tree, *cubes));
  }
  searcher_push(searcher, seeds);
  return write_tree(searcher);
}
