#include "src/search/estimate.h"

#include <math.h>

#include "src/search/sampler.h"

static const double MAX_SCALE = 1e100;

// Student's t at 97.5%, to within 4%.
static double t_quantile(double degrees) { return 1.96 + 2.4 / degrees + 8.4 / pow(degrees, 3); }

bool estimate_wants_more(const Estimate *estimate, double end) {
  return !estimate->exact && (estimate->samples < MIN_SAMPLES || clock_seconds() < end);
}

void estimate_add(Estimate *estimate, double membranes, SampleEnd how, const Tuning *tuning) {
  const bool whole = how != SAMPLE_CUT_SHORT;
  if (!whole && estimate->samples > 0 && membranes < estimate->membranes)
    return; // what it has seen so far says nothing against the others
  const double count = estimate->samples + 1, deviation = membranes - estimate->membranes;
  estimate->exact = how == SAMPLE_EXACT;
  const double mean = estimate->membranes += deviation / (estimate->exact ? 1 : count);
  estimate->squares += deviation * (membranes - mean);
  estimate->samples += whole;
  const double margin = estimate->exact ? 0
                        : estimate->samples < MIN_SAMPLES
                            ? mean
                            : t_quantile(count - 1) * sqrt(estimate->squares / (count - 1) / count);
  estimate->least = fmax(mean - margin, 0);
  estimate->most = mean + margin;
  estimate->lopsided = !whole || margin > tuning->sample_margin * mean;
}

static void sample_until(Sampler *sampler, double end, Estimate *estimate) {
  const Tuning *tuning = sampler->searcher.tuning;
  double weight = MAX_SCALE;
  for (bool whole = true; whole && estimate_wants_more(estimate, end);) {
    whole = sampler_thin_out(sampler, weight) && sampler_search_remainder(sampler, INFINITY);
    estimate_add(estimate, sampler->total,
                 !whole                 ? SAMPLE_CUT_SHORT
                 : sampler->weight == 1 ? SAMPLE_EXACT
                                        : SAMPLE_WHOLE,
                 tuning);
    weight =
        fmin(estimate->membranes / (sampler_speed(sampler) * remainder_seconds(tuning)), MAX_SCALE);
  }
  const bool timed_whole = estimate->exact && sampler->remainder.membranes == sampler->total;
  estimate->seconds =
      timed_whole ? sampler->remainder.seconds : estimate->membranes / sampler_speed(sampler);
  estimate->satisfiable = sampler->searcher.satisfied;
}

// The bytes for each membrane, from a small remainder with a proof that is counted and dropped. The
// way down is walked once without the remainder, so that its lemmas can be subtracted.
static void sample_proof(Sampler *sampler, Estimate *estimate) {
  Searcher *searcher = &sampler->searcher;
  const Drat *drat = stream_drat(searcher->search.proof);
  double membranes = estimate->membranes;
  if (estimate->symmetric) { // a proof has to do without, so its tree is a larger one
    if (!sampler_thin_out(sampler, MAX_SCALE))
      return;
    membranes = sampler->total;
  }
  const double weight = membranes / (searcher->tuning->sample_proof * searcher->frontier);
  const Random random = sampler->random;
  if (!searcher_begin_tree(searcher, 0) || !sampler_thin_out(sampler, weight))
    return;
  tree_write(searcher->tree, true);
  searcher->pool.size = 0;
  const double way_down = (double)drat->bytes;
  sampler->random = random;
  if (sampler_thin_out(sampler, weight) && sampler_search_remainder(sampler, INFINITY) &&
      !searcher->satisfied && sampler->remainder.membranes > 0)
    estimate->proof_bytes =
        fmax(membranes * ((double)drat->bytes - 2 * way_down) / sampler->remainder.membranes, 0);
}

bool search_estimate(const Search *search, uint64_t seed, double end, Estimate *estimate) {
  const Plan *best = &search->choice->plans[0];
  const Lists *given = cubes_to_search(best->cnf->formula);
  Search plain = *search, proving = *search;
  Monitor unseen = monitor_make(&search->monitor->stop, search->device->units);
  plain.proof = NULL;
  proving.monitor = &unseen;
  *estimate = (Estimate){.lopsided = true};
  if (best->kind->estimate)
    return best->kind->estimate(&plain, best, seed, end, estimate);
  Sampler sampler;
  Lists cubes = {0};
  bool may_prove = false;
  if (sampler_open(&sampler, &plain, &cubes, 2 * usual_frontier(search), seed) &&
      searcher_check(&sampler.searcher, lists_add_all(&cubes, given)) &&
      searcher_use_symmetry(&sampler.searcher, &cubes)) {
    estimate->symmetric = sampler.searcher.stats.symmetry_cubes > 0;
    sample_until(&sampler, end, estimate);
    may_prove = search->proof && can_meet(sampler.searcher.strategy.kind->can, GOAL_PROVE);
  }
  sampler_close(&sampler);
  lists_free(&cubes);
  if (may_prove && !failed(search->failure)) {
    if (sampler_open(&sampler, &proving, given, 2 * usual_frontier(search), seed))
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
  const bool is_open =
      sampler_open(&sampler, search, cubes_to_search(search->choice->plans[0].cnf->formula),
                   usual_frontier(search), 0);
  sampler.searcher.on_satisfied = ends_at_model ? end_search : NULL;
  const double membranes = is_open ? sampler_count(&sampler, enough) : -1;
  sampler_close(&sampler);
  return membranes;
}
