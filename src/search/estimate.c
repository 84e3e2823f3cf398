// A sample follows the tree down with a frontier of fixed width: each time that is full, a random
// half is dropped and the rest count double (stochastic enumeration: Rubinstein, 2013). Once the
// remainder is small enough, it is searched whole, which also measures the device's speed.
#include "src/search/estimate.h"

#include <math.h>

#include "src/search/frontier.h"

static const double MAX_SCALE = 1e100;

// Membranes and the time that they took.
typedef struct Effort {
  double membranes, seconds;
} Effort;

typedef struct Sampler {
  Searcher searcher;
  Lists cubes;
  Membranes frontier;
  Random random;
  double weight, total; // of the sample in hand
  Effort remainder;     // of the sample in hand
  Effort full_steps;    // of all samples: the steps that kept the device busy
} Sampler;

static bool sampler_open(Sampler *sampler, const Search *search, uint32_t width, uint64_t seed) {
  *sampler = (Sampler){.random = {seed}};
  bool ok = searcher_open(&sampler->searcher, search, width);
  const Lists *cubes = cubes_to_search(sampler->searcher.cnf->formula);
  for (size_t i = 0; ok && i < cubes->length; i++)
    ok = searcher_check(&sampler->searcher, lists_add(&sampler->cubes, cubes->literals[i]));
  return ok;
}

static void sampler_close(Sampler *sampler) {
  searcher_close(&sampler->searcher);
  membranes_free(&sampler->frontier);
  lists_free(&sampler->cubes);
}

// Plants every so-manieth cube, from a random start.
static bool plant_sample(Sampler *sampler) {
  const size_t stride = divide_up(sampler->cubes.count, sampler->searcher.frontier);
  const size_t start = random_below(&sampler->random, (uint32_t)stride);
  const int32_t *cube = sampler->cubes.literals;
  sampler->weight = (double)stride;
  sampler->total = 0;
  for (size_t i = 0; i < sampler->cubes.count; i++) {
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

// Plants a sample, and thins its tree until about one part in `weight` is left.
static bool thin_out(Sampler *sampler, double weight) {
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

static bool search_remainder(Sampler *sampler) {
  Searcher *searcher = &sampler->searcher;
  sampler->remainder = (Effort){0};
  searcher->pool.step.forgetful = true; // as in the search whose speed this measures
  for (double began = clock_seconds(); searcher->pool.size;) {
    if (!searcher_step(searcher, searcher_batch(searcher)))
      return false;
    const Effort step = {searcher->pool.step.count, clock_seconds() - began};
    sampler->total += sampler->weight * step.membranes;
    sampler->remainder.membranes += step.membranes;
    sampler->remainder.seconds += step.seconds;
    const uint32_t full = min_u32(searcher_batch(searcher), searcher->pool.max_batch);
    if (2 * step.membranes >= min_u32(full, searcher->pace)) {
      sampler->full_steps.membranes += step.membranes;
      sampler->full_steps.seconds += step.seconds;
    }
    began += step.seconds;
  }
  return true;
}

// Membranes a second, by the best evidence so far.
static double speed(const Sampler *sampler) {
  const Stats *stats = &sampler->searcher.stats;
  const Effort all = {(double)stats->membranes, clock_seconds() - stats->began};
  const Effort *effort = sampler->full_steps.membranes > 0  ? &sampler->full_steps
                         : sampler->remainder.membranes > 0 ? &sampler->remainder
                                                            : &all;
  return effort->membranes > 0 ? effort->membranes / effort->seconds : 1;
}

// Student's t at 97.5%, to within 4%.
static double t_quantile(double degrees) { return 1.96 + 2.4 / degrees + 8.4 / pow(degrees, 3); }

static void sample_until(Sampler *sampler, double end, Estimate *estimate) {
  const Tuning *tuning = sampler->searcher.tuning;
  const double each = tuning->sample_seconds * tuning->sample_remainder;
  double squares = 0, weight = MAX_SCALE, count = 0; // squares of deviations, by Welford's method
  for (bool whole = true;
       whole && !estimate->exact && (count < MIN_SAMPLES || clock_seconds() < end);) {
    whole = thin_out(sampler, weight) && search_remainder(sampler);
    if (!whole && count > 0 && sampler->total < estimate->membranes)
      break; // what it has seen so far says nothing against the others
    const double deviation = sampler->total - estimate->membranes;
    estimate->membranes += deviation / ++count;
    squares += deviation * (sampler->total - estimate->membranes);
    estimate->samples += whole;
    estimate->lopsided = !whole;
    estimate->exact = whole && sampler->weight == 1;
    weight = fmin(estimate->membranes / (speed(sampler) * each), MAX_SCALE);
  }
  const double mean = estimate->membranes = estimate->exact ? sampler->total : estimate->membranes;
  const double margin = estimate->exact ? 0
                        : estimate->samples < MIN_SAMPLES
                            ? mean
                            : t_quantile(count - 1) * sqrt(squares / (count - 1) / count);
  estimate->least = fmax(mean - margin, 0);
  estimate->most = mean + margin;
  estimate->lopsided |= margin > tuning->sample_margin * mean;
  const bool timed_whole = estimate->exact && sampler->remainder.membranes == sampler->total;
  estimate->seconds = timed_whole ? sampler->remainder.seconds : mean / speed(sampler);
  estimate->satisfiable = sampler->searcher.satisfied;
}

// The bytes for each membrane, from a small remainder with a proof that is counted and dropped. The
// way down is walked once without the remainder, so that its lemmas can be subtracted.
static void sample_proof(Sampler *sampler, Estimate *estimate) {
  Searcher *searcher = &sampler->searcher;
  const Drat *drat = stream_drat(searcher->search.proof);
  double membranes = estimate->membranes;
  if (estimate->symmetric) { // a proof has to do without, so its tree is a larger one
    if (!thin_out(sampler, MAX_SCALE))
      return;
    membranes = sampler->total;
  }
  const double weight = membranes / (searcher->tuning->sample_proof * searcher->frontier);
  const Random random = sampler->random;
  if (!searcher_begin_tree(searcher, 0) || !thin_out(sampler, weight))
    return;
  tree_write(searcher->tree, true);
  searcher->pool.size = 0;
  const double way_down = (double)drat->bytes;
  sampler->random = random;
  if (thin_out(sampler, weight) && search_remainder(sampler) && !searcher->satisfied &&
      sampler->remainder.membranes > 0)
    estimate->proof_bytes =
        fmax(membranes * ((double)drat->bytes - 2 * way_down) / sampler->remainder.membranes, 0);
}

bool search_estimate(const Search *search, uint64_t seed, double end, Estimate *estimate) {
  Search plain = *search, proving = *search;
  Monitor unseen = monitor_make(&search->monitor->stop, search->device->units);
  plain.proof = NULL;
  proving.monitor = &unseen;
  *estimate = (Estimate){.lopsided = true};
  Sampler sampler;
  bool may_prove = false;
  if (sampler_open(&sampler, &plain, 2 * usual_frontier(search), seed) &&
      searcher_use_symmetry(&sampler.searcher, &sampler.cubes)) {
    estimate->symmetric = sampler.searcher.stats.symmetry_cubes > 0;
    sample_until(&sampler, end, estimate);
    may_prove = search->proof && can_meet(sampler.searcher.strategy.kind->can, GOAL_PROVE);
  }
  sampler_close(&sampler);
  if (may_prove && !failed(search->failure)) {
    if (sampler_open(&sampler, &proving, 2 * usual_frontier(search), seed))
      sample_proof(&sampler, estimate);
    sampler_close(&sampler);
  }
  return !failed(search->failure);
}

static bool end_search(Searcher *searcher, const StepCounts *counts) {
  (void)searcher, (void)counts;
  return false;
}

double search_sample_size(const Search *search, double enough, bool ends_at_model) {
  Sampler sampler;
  Searcher *searcher = &sampler.searcher;
  bool going = sampler_open(&sampler, search, usual_frontier(search), 0);
  searcher->on_satisfied = ends_at_model ? end_search : NULL;
  going = going && thin_out(&sampler, 4 * enough / searcher->frontier);
  const double membranes = going ? sampler.total + sampler.weight * searcher->pool.size : -1;
  sampler_close(&sampler);
  return membranes;
}
