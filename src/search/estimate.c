// A sample follows the tree down with a frontier of fixed width: each time that is full, a random
// half is dropped and the rest count double (stochastic enumeration: Rubinstein, 2013). Once the
// remainder is small enough, it is searched whole, which also measures the device's speed.
#include "src/search/estimate.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "src/search/frontier.h"
#include "src/search/roots.h"

static const double MAX_WEIGHT = 1e100;
static const double WHOLE_SHARE = 0.1;    // of the time for samples, what one remainder should take
static const double WIDEST_MARGIN = 0.5;  // of the mean, before the tree counts as lopsided
static const double PROOF_MEMBRANES = 16; // for each of the frontier's, in the sample of the proof

// Membranes and the time that they took.
typedef struct Effort {
  double membranes, seconds;
} Effort;

typedef struct Sampler {
  Searcher searcher;
  const Lists *cubes;
  Membranes frontier;
  Random random;
  double deadline;
  double weight, total; // of the sample in hand
  Effort remainder;     // of the sample in hand
  Effort full_steps;    // of all samples: the steps that kept the device busy
} Sampler;

// Plants every so-manieth cube, from a random start.
static bool plant_sample(Sampler *sampler) {
  const size_t stride = divide_up(sampler->cubes->count, sampler->searcher.frontier);
  const size_t start = random_below(&sampler->random, (uint32_t)stride);
  const int32_t *cube = sampler->cubes->literals;
  sampler->weight = (double)stride;
  for (size_t i = 0; i < sampler->cubes->count; i++) {
    if (i % stride != start)
      cube = list_after(cube);
    else if (!searcher_plant(&sampler->searcher, &cube, 1))
      return false;
  }
  return true;
}

// Keeps one of each two neighbours, which widen_evenly has made much alike.
static bool halve(Sampler *sampler) {
  Membranes *frontier = &sampler->frontier;
  uint32_t *kept = calloc(frontier->count / 2 + 1, sizeof *kept), count = 0;
  for (uint32_t pair = 0; kept && pair < frontier->count; pair += 2) {
    kept[count] = pair + random_below(&sampler->random, 2);
    if (sampler->searcher.tree && (kept[count] ^ 1) < frontier->count)
      tree_refute(sampler->searcher.tree, frontier->nodes[kept[count] ^ 1]);
    count += kept[count] < frontier->count;
  }
  const bool halved = kept && membranes_arrange(frontier, &sampler->searcher.shape, kept, count);
  free(kept);
  sampler->weight *= 2;
  return searcher_expect(&sampler->searcher, halved);
}

static bool thin_out(Sampler *sampler, double weight) {
  Searcher *searcher = &sampler->searcher;
  while (searcher->pool.size && 1.5 * sampler->weight < weight &&
         clock_seconds() < sampler->deadline) {
    const uint64_t before = searcher->figures.membranes;
    if (!widen_evenly(searcher, searcher->frontier, FAIRLY_EVEN, &sampler->frontier))
      return false;
    sampler->total += sampler->weight * (double)(searcher->figures.membranes - before);
    if (sampler->frontier.count && !halve(sampler))
      return false;
    searcher_push(searcher, &sampler->frontier);
  }
  return true;
}

static bool search_remainder(Sampler *sampler) {
  Searcher *searcher = &sampler->searcher;
  sampler->remainder = (Effort){0};
  searcher->pool.step.forgetful = true; // as in the search whose speed this measures
  for (double began = clock_seconds(); searcher->pool.size && began < sampler->deadline;) {
    if (!searcher_step(searcher, searcher_batch(searcher)))
      return false;
    const Effort step = {searcher->pool.step.count, clock_seconds() - began};
    sampler->remainder.membranes += step.membranes;
    sampler->remainder.seconds += step.seconds;
    if (2 * step.membranes >= min_u32(searcher_batch(searcher), searcher->pool.most_batch)) {
      sampler->full_steps.membranes += step.membranes;
      sampler->full_steps.seconds += step.seconds;
    }
    began += step.seconds;
  }
  sampler->total += sampler->weight * sampler->remainder.membranes;
  return true;
}

// Thins the tree until about one part in `weight` is left. The pool is empty if it ended in time.
static bool take_sample(Sampler *sampler, double weight) {
  sampler->total = 0;
  return plant_sample(sampler) && thin_out(sampler, weight) && search_remainder(sampler);
}

// Membranes a second, by the best evidence so far.
static double speed(const Sampler *sampler) {
  const Stats *figures = &sampler->searcher.figures;
  const Effort all = {(double)figures->membranes, figures->seconds};
  const Effort *effort = sampler->full_steps.membranes > 0  ? &sampler->full_steps
                         : sampler->remainder.membranes > 0 ? &sampler->remainder
                                                            : &all;
  return effort->membranes > 0 ? effort->membranes / effort->seconds : 1;
}

// Student's t at 97.5%, to within 4%.
static double t_quantile(double degrees) { return 1.96 + 2.4 / degrees + 8.4 / pow(degrees, 3); }

static void set_interval(Estimate *estimate, double squares) {
  const double count = estimate->samples, mean = estimate->membranes;
  const double margin =
      count > 1 ? t_quantile(count - 1) * sqrt(squares / (count - 1) / count) : mean;
  estimate->least = fmax(mean - margin, 0);
  estimate->most = mean + margin;
  estimate->lopsided |= margin > WIDEST_MARGIN * mean;
}

static bool sample_until(Sampler *sampler, double seconds, Estimate *estimate) {
  const double end = clock_seconds() + seconds;
  double squares = 0, weight = MAX_WEIGHT; // of deviations from the mean, by Welford's method
  sampler->deadline = end + seconds;
  while (!estimate->exact && !estimate->lopsided && (!estimate->samples || clock_seconds() < end)) {
    if (!take_sample(sampler, weight))
      return false;
    const double deviation = sampler->total - estimate->membranes;
    estimate->membranes += deviation / ++estimate->samples;
    squares += deviation * (sampler->total - estimate->membranes);
    estimate->lopsided = sampler->searcher.pool.size > 0;
    estimate->exact = !estimate->lopsided && sampler->weight == 1;
    weight = fmin(estimate->membranes / (speed(sampler) * seconds * WHOLE_SHARE), MAX_WEIGHT);
  }
  if (estimate->exact)
    estimate->membranes = estimate->least = estimate->most = sampler->total;
  else
    set_interval(estimate, squares);
  const bool timed_whole = estimate->exact && sampler->remainder.membranes == sampler->total;
  estimate->seconds =
      timed_whole ? sampler->remainder.seconds : estimate->membranes / speed(sampler);
  estimate->satisfiable = sampler->searcher.satisfied;
  return true;
}

// The bytes for each membrane, from a small remainder with a proof that is counted and dropped.
// The way down is walked once without the remainder, so that its lemmas can be subtracted.
static bool sample_proof(Sampler *sampler, double seconds, Estimate *estimate) {
  Searcher *searcher = &sampler->searcher;
  const double weight = estimate->membranes / (PROOF_MEMBRANES * searcher->frontier);
  const Random random = sampler->random;
  sampler->deadline = clock_seconds() + seconds;
  if (!plant_sample(sampler) || !thin_out(sampler, weight) ||
      !searcher_take(searcher, &sampler->frontier) ||
      !refute_frontier(searcher, &sampler->frontier))
    return false;
  const double way_down = (double)searcher->options->proof->bytes;
  sampler->random = random;
  sampler->deadline = clock_seconds() + seconds;
  if (!take_sample(sampler, weight))
    return false;
  const double bytes = (double)searcher->options->proof->bytes - 2 * way_down;
  if (!searcher->pool.size && !searcher->satisfied && sampler->remainder.membranes > 0 && bytes > 0)
    estimate->proof_bytes = estimate->membranes * bytes / sampler->remainder.membranes;
  return true;
}

static uint32_t sample_width(const Device *device) { return 2 * usual_frontier(device); }

static bool estimate_tree(const Formula *formula, Device *device, const SearchOptions *options,
                          const EstimateOptions *sampling, Meter *meter, Estimate *estimate,
                          Failure *failure) {
  Sampler sampler = {.random = {sampling->seed}};
  Lists roots = {0};
  bool going = searcher_open(&sampler.searcher, formula, device, options, sample_width(device),
                             meter, failure) &&
               find_symmetric_roots(&sampler.searcher, formula, &roots);
  sampler.cubes = roots.count ? &roots : cubes_to_search(formula);
  *estimate =
      (Estimate){.symmetric = roots.count > 0,
                 .enumerated = going && !can_meet(sampler.searcher.strategy.kind->can, GOAL_PROVE)};
  going = going && sample_until(&sampler, sampling->seconds, estimate);
  searcher_close(&sampler.searcher);
  membranes_free(&sampler.frontier);
  lists_free(&roots);
  return going;
}

// A proof has to do without symmetries, so its tree may be a larger one.
static bool estimate_proof(const Formula *formula, Device *device, const SearchOptions *options,
                           const EstimateOptions *sampling, Estimate *estimate, Failure *failure) {
  const EstimateOptions brief = {.seed = sampling->seed, .seconds = sampling->seconds / 4};
  Meter unseen = METER_INITIALIZER;
  SearchOptions proving = *options;
  proving.provable = true;
  Estimate whole = *estimate;
  if (estimate->symmetric &&
      !estimate_tree(formula, device, &proving, &brief, &unseen, &whole, failure))
    return false;
  if (whole.lopsided && !estimate->lopsided) // nothing would warn that the size is far too low
    return true;
  Drat counter = {.descriptor = -1, .binary = sampling->binary_proof};
  proving.proof = &counter;
  Sampler sampler = {.cubes = cubes_to_search(formula), .random = {sampling->seed}};
  const bool going = searcher_open(&sampler.searcher, formula, device, &proving,
                                   sample_width(device), &unseen, failure) &&
                     sample_proof(&sampler, brief.seconds, &whole);
  estimate->proof_bytes = whole.proof_bytes;
  searcher_close(&sampler.searcher);
  membranes_free(&sampler.frontier);
  return going;
}

bool search_estimate(const Formula *formula, Device *device, const SearchOptions *options,
                     const EstimateOptions *sampling, Meter *meter, Estimate *estimate,
                     Failure *failure) {
  assert(!options->proof && !options->keeper);
  return estimate_tree(formula, device, options, sampling, meter, estimate, failure) &&
         (options->census || estimate->enumerated ||
          estimate_proof(formula, device, options, sampling, estimate, failure));
}

bool search_gauge(const Formula *formula, Device *device, const SearchOptions *options,
                  uint64_t seed, double enough, Meter *meter, double *membranes, Failure *failure) {
  assert(!options->proof && !options->keeper);
  Sampler sampler = {.cubes = cubes_to_search(formula), .random = {seed}, .deadline = INFINITY};
  Searcher *searcher = &sampler.searcher;
  const bool going =
      searcher_open(searcher, formula, device, options, usual_frontier(device), meter, failure) &&
      plant_sample(&sampler) && thin_out(&sampler, 4 * enough / searcher->frontier);
  *membranes = sampler.total + sampler.weight * searcher->pool.size;
  searcher_close(searcher);
  membranes_free(&sampler.frontier);
  return going;
}
