#include "src/search/samples.h"

#include <math.h>

#include "src/search/sampler.h"

typedef struct Round {
  Sampling *sampling;
  Sample *samples;
  uint32_t count, width;
  uint32_t *taken;
} Round;

bool sampling_open(Sampling *sampling, Device *device, uint32_t cores, size_t bytes) {
  const uint32_t units = device->is_gpu ? device->units : cores;
  const uint32_t parts = min_u32(min_u32(cores, units), MAX_SAMPLERS);
  const size_t each = bytes / parts / LINE_BYTES * LINE_BYTES;
  sampling->owner = device;
  sampling->wants_model = sampling->model != NULL;
  sampling->block = device_allocate(device, bytes);
  sampling->threads = thread_pool_create(parts);
  bool ok = sampling->block && sampling->threads &&
            device_open_part(&sampling->whole, device, units, sampling->block, bytes);
  for (uint32_t i = 0; ok && i < parts; i++)
    ok = device_open_part(&sampling->parts[sampling->part_count++], device,
                          device->is_gpu ? units / parts : 1, sampling->block + i * each, each);
  return ok;
}

void sampling_close(Sampling *sampling) {
  thread_pool_destroy(sampling->threads);
  while (sampling->part_count)
    device_close(&sampling->parts[--sampling->part_count]);
  device_close(&sampling->whole);
  device_release(sampling->owner, sampling->block);
}

uint32_t sampling_usual_width(const Sampling *sampling, const Tuning *tuning) {
  return (uint32_t)(sampling->whole.is_gpu ? tuning->trial_gpu_width : tuning->trial_cpu_width);
}

static bool keep_pace(void *pacer, const Searcher *searcher, uint32_t cores) {
  (void)searcher, (void)cores;
  return !pacer || monitor_await_cores(pacer);
}

static bool take_model(Searcher *searcher, const StepCounts *counts) {
  Sampling *sampling = searcher->caller;
  bool *model = __atomic_exchange_n(&sampling->model, NULL, __ATOMIC_RELAXED);
  if (model && searcher_read_model(searcher, counts, model))
    sampling->satisfied = searcher->cnf;
  return false;
}

// A sampler, with all that its search points to.
typedef struct OwnSampler {
  Choice choice;
  Failure failure; // a plan that does not fit merely loses
  Sampler sampler;
} OwnSampler;

static bool open_own_sampler(OwnSampler *own, Sampling *sampling, Device *device, Subtree subtree,
                             uint32_t batch_limit, uint32_t width, uint64_t seed) {
  *own = (OwnSampler){.choice = {{*subtree.plan}, 1}};
  const Search search = {&own->choice,
                         device,
                         {.mapping = sampling->mapping,
                          .batch_limit = batch_limit,
                          .before_step = keep_pace,
                          .director = sampling->pacer},
                         NULL,
                         sampling->monitor,
                         &own->failure};
  device_attach(device, device->may_spin);
  const bool is_open = sampler_open(&own->sampler, &search, subtree.cubes, width, seed);
  own->sampler.searcher.on_satisfied =
      needs_all_models(subtree.plan->options.goal) || !sampling->wants_model ? NULL : take_model;
  own->sampler.searcher.caller = sampling;
  return is_open;
}

static void count_some(const void *arguments, uint32_t team, uint32_t teams) {
  (void)teams;
  const Round *round = arguments;
  Sampling *sampling = round->sampling;
  for (uint32_t i; (i = __atomic_fetch_add(round->taken, 1, __ATOMIC_RELAXED)) < round->count;) {
    Sample *sample = &round->samples[i];
    OwnSampler own;
    const double membranes =
        open_own_sampler(&own, sampling, &sampling->parts[team], sample->subtree, round->width,
                         round->width, sample->seed)
            ? sampler_count(&own.sampler, sample->enough)
            : -1;
    sample->membranes = membranes < 0 ? INFINITY : fmax(membranes, 1);
    sampler_close(&own.sampler);
  }
}

void sampling_count(Sampling *sampling, Sample *samples, uint32_t count, uint32_t width) {
  uint32_t taken = 0;
  thread_pool_run(sampling->threads, count_some, &(Round){sampling, samples, count, width, &taken},
                  count);
}

// Membranes near the leaves can cost far more or less than others, so it times whole subtrees, of
// growing size until they keep the device busy for long enough.
double sampling_speed(Sampling *sampling, Subtree subtree, double membranes, uint32_t width) {
  enum { FIRST_BATCHES = 4, GROWTH = 8 };
  const double seconds = subtree.plan->options.tuning->trial_timing;
  OwnSampler own;
  Sampler *sampler = &own.sampler;
  bool going = open_own_sampler(&own, sampling, &sampling->whole, subtree, 0, width, 0);
  double weight = going ? membranes / FIRST_BATCHES / sampler->searcher.strategy.batch : 0;
  for (bool is_short = true; going && is_short;) {
    going = sampler_thin_out(sampler, weight) && sampler_search_remainder(sampler, seconds);
    is_short = sampler->weight > 1 && weight > 1 && sampler->remainder.seconds < seconds / 2;
    weight /= GROWTH;
  }
  const double speed = going ? sampler_speed(sampler) : 0;
  sampler_close(sampler);
  return speed;
}

uint32_t sampling_top_variables(Sampling *sampling, Subtree subtree, int32_t *variables,
                                uint32_t most) {
  const uint32_t width = 8 * most, last = subtree.plan->cnf->formula->variables;
  const int32_t *cube = subtree.cubes->literals;
  OwnSampler own;
  Searcher *searcher = &own.sampler.searcher;
  Lists below = {0};
  const bool ok = open_own_sampler(&own, sampling, &sampling->whole, subtree, width, width, 0) &&
                  searcher_plant(searcher, &cube, 1) &&
                  widen_quickly(searcher, searcher->frontier, &own.sampler.frontier) &&
                  frontier_to_cubes(searcher, &own.sampler.frontier, &below);
  uint32_t *uses = ok ? ARENA_TAKE(&searcher->arena.host, last, uint32_t) : NULL, count = 0;
  for (size_t i = 0; uses && i < below.length; i++)
    uses[variable_of(below.literals[i])] += below.literals[i] != 0;
  for (cube = subtree.cubes->literals; uses && *cube; cube++)
    uses[variable_of(*cube)] = 0;
  for (; uses && count < most; count++) {
    uint32_t best = 0;
    for (size_t i = 0; i < below.length; i++)
      best =
          uses[variable_of(below.literals[i])] > uses[best] ? variable_of(below.literals[i]) : best;
    if (!best)
      break;
    variables[count] = (int32_t)best;
    uses[best] = 0;
  }
  lists_free(&below);
  sampler_close(&own.sampler);
  return count;
}
