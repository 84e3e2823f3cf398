#include "src/search/sampler.h"

bool sampler_open(Sampler *sampler, const Search *search, const Lists *cubes, uint32_t width,
                  uint64_t seed) {
  *sampler = (Sampler){.cubes = cubes, .random = {seed}};
  return searcher_open(&sampler->searcher, search, width);
}

void sampler_close(Sampler *sampler) {
  searcher_close(&sampler->searcher);
  membranes_free(&sampler->frontier);
}

// Plants every so-manieth cube, from a random start.
static bool plant_sample(Sampler *sampler) {
  const size_t stride = divide_up(sampler->cubes->count, sampler->searcher.frontier);
  const size_t start = random_below(&sampler->random, (uint32_t)stride);
  const int32_t *cube = sampler->cubes->literals;
  sampler->weight = (double)stride;
  sampler->total = 0;
  sampler->searcher.pool.size = 0;
  for (size_t i = 0; i < sampler->cubes->count; i++) {
    if (i % stride != start)
      cube = list_after(cube);
    else if (!searcher_plant(&sampler->searcher, &cube, 1))
      return false;
  }
  return true;
}

// Keeps one of each two neighbours, which widen_evenly has made much alike.
static void halve(Sampler *sampler) {
  Membranes *frontier = &sampler->frontier;
  uint32_t count = 0;
  for (uint32_t pair = 0; pair < frontier->count; pair += 2) {
    const uint32_t kept = frontier->order[count] = pair + random_below(&sampler->random, 2);
    if (sampler->searcher.tree && (kept ^ 1) < frontier->count)
      tree_refute(sampler->searcher.tree, frontier->nodes[kept ^ 1]);
    count += kept < frontier->count;
  }
  membranes_arrange(frontier, &sampler->searcher.shape, count);
  sampler->weight *= 2;
}

bool sampler_thin_out(Sampler *sampler, double weight) {
  Searcher *searcher = &sampler->searcher;
  bool going = plant_sample(sampler);
  while (going && searcher->pool.size && 1.5 * sampler->weight < weight) {
    const uint64_t before = searcher->stats.membranes;
    going = widen_evenly(searcher, searcher->frontier, FAIRLY_EVEN, &sampler->frontier);
    sampler->total += sampler->weight * (double)(searcher->stats.membranes - before);
    if (going && sampler->frontier.count) {
      halve(sampler);
      searcher_push(searcher, &sampler->frontier);
    }
  }
  return going;
}

bool sampler_search_remainder(Sampler *sampler, double most_seconds) {
  Searcher *searcher = &sampler->searcher;
  sampler->remainder = (Effort){0};
  searcher->pool.step.forgetful = true; // as in the search whose speed this measures
  while (searcher->pool.size && sampler->remainder.seconds < most_seconds) {
    if (!searcher_step(searcher, searcher_batch(searcher)))
      return false;
    const Effort step = {searcher->pool.step.count, searcher->step_seconds};
    sampler->total += sampler->weight * step.membranes;
    sampler->remainder.membranes += step.membranes;
    sampler->remainder.seconds += step.seconds;
    const uint32_t full = min_u32(searcher_batch(searcher), searcher->pool.max_batch);
    if (2 * step.membranes >= min_u32(full, searcher->pace)) {
      sampler->full_steps.membranes += step.membranes;
      sampler->full_steps.seconds += step.seconds;
    }
  }
  return true;
}

double sampler_speed(const Sampler *sampler) {
  const Stats *stats = &sampler->searcher.stats;
  const Effort all = {(double)stats->membranes, clock_seconds() - stats->began};
  const Effort *effort = sampler->full_steps.membranes > 0  ? &sampler->full_steps
                         : sampler->remainder.membranes > 0 ? &sampler->remainder
                                                            : &all;
  return effort->membranes > 0 ? effort->membranes / effort->seconds : 1;
}

double sampler_count(Sampler *sampler, double enough) {
  const Searcher *searcher = &sampler->searcher;
  return sampler_thin_out(sampler, 4 * enough / searcher->frontier)
             ? sampler->total + sampler->weight * searcher->pool.size
             : -1;
}
