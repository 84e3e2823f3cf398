#include "src/search/split.h"

#include <math.h>
#include <stdlib.h>

#include "src/cubes/distribute.h"
#include "src/search/descent.h"
#include "src/search/estimate.h"
#include "src/search/frontier.h"

enum { MAX_WANTED = 1 << 20 };

// A satisfied membrane is a cube like any other: whoever gets it finds its models again.
static bool note_satisfied(Searcher *searcher, const StepCounts *counts) {
  (void)counts;
  bool going = searcher_read_batch(searcher);
  for (uint32_t slot = 0; going && slot < searcher->spare.count; slot++)
    if (searcher->fates[slot] & FATE_SATISFIED)
      going = searcher_check(
          searcher, membrane_to_cube(&searcher->spare, searcher->cnf, slot, searcher->caller));
  return going;
}

// Divides the longest cube again and again, for as long as that pays and the time lasts.
static bool cut_by_descent(const Search *search, uint32_t most, Lists *cubes) {
  const Plan *plan = &search->choice->plans[0];
  const double end = clock_seconds() + plan->options.tuning->trial_split;
  Descent descent = {.search = search};
  Lists all = {0}, halves = {0};
  Arena scratch = {0};
  size_t *starts = ARENA_TAKE(&scratch, most, size_t); // of the leaves, in `all`
  double *seconds = ARENA_TAKE(&scratch, most, double);
  bool ok = starts && seconds && lists_add_all(&all, cubes_to_search(plan->cnf->formula));
  uint32_t count = 1;
  for (uint32_t longest = 0; ok && count < most && clock_seconds() < end; count++) {
    const Appraisal appraisal = descent_appraise(&descent, all.literals + starts[longest]);
    if (!appraisal.literal)
      break;
    halves.length = halves.count = 0;
    if (!(ok = append_halves(&halves, all.literals + starts[longest], &appraisal)))
      break;
    starts[longest] = all.length;
    starts[count] = all.length + halves.length / 2;
    seconds[longest] = appraisal.share * appraisal.seconds;
    seconds[count] = (1 - appraisal.share) * appraisal.seconds;
    ok = lists_add_all(&all, &halves);
    for (uint32_t i = 0; i <= count; i++)
      longest = seconds[i] > seconds[longest] ? i : longest;
  }
  for (uint32_t i = 0; ok && i < count; i++)
    ok = lists_add_list(cubes, all.literals + starts[i]);
  descent_rest(&descent);
  arena_release(&scratch);
  lists_free(&all);
  lists_free(&halves);
  return search_check(search, ok);
}

// Appends the frontiers of as many of the given cubes at a time as the pool holds.
static bool widen_in_turn(Searcher *searcher, const Lists *given, uint32_t wanted, Lists *cubes) {
  const int32_t *next = given->literals;
  Membranes frontier = {0};
  bool going = true;
  for (size_t done = 0; going && done < given->count; done += searcher->frontier) {
    const size_t count = min_size(given->count - done, searcher->frontier);
    const size_t width =
        min_size(searcher->frontier, divide_up((size_t)wanted * count, given->count));
    going = searcher_begin_tree(searcher, done) &&
            searcher_plant(searcher, &next, (uint32_t)count) &&
            widen_evenly(searcher, (uint32_t)width, FAIRLY_EVEN, &frontier) &&
            frontier_to_cubes(searcher, &frontier, cubes);
    searcher_clear(searcher);
  }
  membranes_free(&frontier);
  return going;
}

// For more cubes than the pool holds. They are dealt into groups that are alike, so that the
// heaviest of all are still divided most. Each step sorts its whole group, which must therefore be
// only some steps wide.
static bool widen_again(Searcher *searcher, uint32_t wanted, Lists *cubes) {
  enum { STEPS_WIDE = 32 };
  const size_t pace = searcher->repeatable ? searcher->frontier : searcher->pace;
  const size_t width = min_size(searcher->frontier, STEPS_WIDE * pace);
  const uint32_t count = (uint32_t)min_size(divide_up(wanted, width), cubes->count);
  Lists *groups = calloc(count, sizeof *groups);
  bool going = searcher_check(searcher, groups && distribute_cubes(cubes, count, groups));
  cubes->length = cubes->count = 0;
  for (uint32_t i = 0; groups && i < count; i++) {
    going = going && widen_in_turn(searcher, &groups[i], wanted / count, cubes);
    lists_free(&groups[i]);
  }
  free(groups);
  return going;
}

// A proof would need the lemmas of a second widening before those of the first.
static bool widen_cubes(const Search *search, const Lists *given, uint32_t wanted, Lists *cubes) {
  Searcher searcher;
  Lists satisfied = {0};
  bool going = searcher_open(&searcher, search, wanted);
  searcher.on_satisfied = note_satisfied;
  searcher.caller = &satisfied;
  going = going && widen_in_turn(&searcher, given, wanted, cubes);
  if (going && !search->proof && cubes->count >= searcher.frontier && 2 * cubes->count <= wanted)
    going = widen_again(&searcher, wanted, cubes);
  going = going && searcher_check(&searcher, lists_add_all(cubes, &satisfied));
  searcher_close(&searcher);
  lists_free(&satisfied);
  return going;
}

bool search_split(const Search *search, uint32_t wanted, Lists *cubes) {
  const Lists *given = cubes_to_search(search->choice->plans[0].cnf->formula);
  wanted = min_u32(wanted, MAX_WANTED);
  if (given->count > 1 || !search_descends(search))
    return widen_cubes(search, given, wanted, cubes);
  Lists top = {0};
  const bool ok = cut_by_descent(search, wanted, &top) && widen_cubes(search, &top, wanted, cubes);
  lists_free(&top);
  return ok;
}

uint32_t search_plan_split(const Search *search, uint32_t shares) {
  const Tuning *tuning = search->choice->plans[0].options.tuning;
  Search plain = *search;
  plain.proof = NULL;
  const double most = fmin(tuning->split_ample_cubes * shares, MAX_WANTED);
  const double tree = search_sample_size(&plain, most * tuning->split_ample_subtree, false);
  const double least =
      fmax(fmin(tuning->split_few_cubes * shares, tree / tuning->split_least_subtree), 1);
  return tree < 0 ? 0 : (uint32_t)fmin(fmax(tree / tuning->split_ample_subtree, least), most);
}
