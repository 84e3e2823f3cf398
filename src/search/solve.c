// A lease is widened to a frontier, whose membranes become its refined cubes: the roots. Each
// membrane carries the number of its root, and the pool stays in tree order. So all roots before
// that of the top membrane are finished: they are a fair sample of the work, and their counts
// final.
#include "src/search/solve.h"

#include <math.h>

#include "src/search/descent.h"
#include "src/search/frontier.h"
#include "src/search/restriction.h"

enum { MAX_FRONTIER = 2048 };
static_assert(2 * MAX_FRONTIER <= TAG_ROOT, "a root's number must fit in a tag");

typedef struct Solve {
  const Search *search;
  Searcher searcher;
  Descent descent;         // without a search if there is none
  Restriction restriction; // that the searcher works on, if any
  CubeQueue *queue;
  Lease *lease;
  LeaseState state;
  Lists cubes; // as leased
  Membranes roots;
  uint32_t finished; // of those
  double seconds;    // of the steps below roots; the turns of others do not count
  double advanced;   // those seconds when the last root finished
  bool evenly;       // how leases are widened
  bool satisfiable, *model;
  int8_t *values;   // by the file's variable
  uint64_t *digits; // room for the counts of all roots
  Random random;
} Solve;

static bool take_model(Searcher *searcher, const StepCounts *counts) {
  Solve *solve = searcher->caller;
  solve->satisfiable = searcher_read_model(searcher, counts, solve->model);
  restriction_complete(&solve->restriction, solve->model);
  return false;
}

static bool list_models(Searcher *searcher, const StepCounts *counts) {
  (void)counts;
  const Solve *solve = searcher->caller;
  const Membranes *batch = &searcher->spare;
  bool going = searcher_read_batch(searcher);
  for (uint32_t slot = batch->count; going && slot-- > 0;) {
    if (searcher->fates[slot] & FATE_SATISFIED) {
      membrane_to_values(batch, searcher->cnf, slot, solve->values);
      going = queue_list(solve->queue, solve->lease,
                         *column_word(batch->columns, TAG_WORD, slot) & TAG_ROOT, solve->values,
                         &searcher->search.monitor->stop, searcher->search.failure);
    }
  }
  return going;
}

static void clear_counts(const Searcher *searcher, uint32_t roots) {
  const Step *step = &searcher->pool.step;
  if (step->counts)
    device_clear(searcher->search.device, step->counts,
                 sizeof *step->counts * roots * count_digits(&step->shape));
}

// Of the roots from `finished` up to `end`. They have no digits unless models are being counted.
static bool read_counts(Solve *solve, uint32_t end, ModelCounts *counts) {
  Searcher *searcher = &solve->searcher;
  const bool any = searcher->goal == GOAL_COUNT && searcher->satisfied;
  const size_t each = any ? count_digits(&searcher->shape) : 0;
  *counts = (ModelCounts){solve->digits, (uint32_t)each,
                          cnf_absent(searcher->cnf) - (uint32_t)solve->restriction.implied.length};
  return !any ||
         searcher_check(searcher, device_read(searcher->search.device, solve->digits,
                                              searcher->pool.step.counts + solve->finished * each,
                                              (end - solve->finished) * each * sizeof(uint64_t)));
}

static void note_state(Solve *solve, LeaseState state) {
  solve->state = state;
  solve->searcher.stats.done = state.done;
}

static bool widen(Solve *solve) {
  Searcher *searcher = &solve->searcher;
  const uint32_t quick = min_u32(searcher->frontier, (uint32_t)searcher->tuning->search_frontier);
  const int32_t *cube = solve->cubes.literals;
  if (!searcher_plant(searcher, &cube, (uint32_t)solve->cubes.count))
    return false;
  if (searcher->tree) // the roots stay in tree order, or their lemmas would wait for each other
    return widen_quickly(searcher, quick, &solve->roots);
  if (!(solve->evenly ? widen_evenly(searcher, searcher->frontier, VERY_EVEN, &solve->roots)
                      : widen_quickly(searcher, quick, &solve->roots)))
    return false;
  shuffle_order(&solve->random, solve->roots.order, solve->roots.count);
  membranes_arrange(&solve->roots, &searcher->shape, solve->roots.count);
  return true;
}

static bool refine_lease(Solve *solve) {
  Searcher *searcher = &solve->searcher;
  const Membranes *roots = &solve->roots;
  searcher->pool.step.forgetful = false;
  solve->finished = 0;
  clear_counts(searcher, 1);
  Lists finer = {0};
  ModelCounts counts;
  if (!searcher_begin_tree(searcher, solve->lease->serial) ||
      !searcher_use_symmetry(searcher, &solve->cubes) || !widen(solve) ||
      !read_counts(solve, 1, &counts) || !frontier_to_cubes(searcher, roots, &finer)) {
    lists_free(&finer);
    return false;
  }
  note_state(solve, queue_refine(solve->queue, solve->lease, &finer, &counts));
  solve->advanced = solve->seconds;
  for (uint32_t slot = 0; slot < roots->count; slot++)
    *column_word(roots->columns, TAG_WORD, slot) |= roots->count - 1 - slot;
  clear_counts(searcher, roots->count);
  searcher_push(searcher, roots);
  searcher->pool.step.forgetful = true; // only roots are ever written as cubes
  return true;
}

// Tells the queue of the roots that have finished, and hears what it has taken back.
static bool review(Solve *solve) {
  Searcher *searcher = &solve->searcher;
  const Pool *pool = &searcher->pool;
  uint32_t tag = solve->roots.count;
  ModelCounts counts;
  if (pool->size &&
      !searcher_check(searcher, device_read(pool->device, &tag,
                                            column_word(pool->columns, TAG_WORD, pool->size - 1),
                                            sizeof tag)))
    return false;
  const uint32_t finished = tag & TAG_ROOT;
  if (!read_counts(solve, finished, &counts))
    return false;
  note_state(solve, queue_finish(solve->queue, solve->lease, finished - solve->finished, &counts));
  solve->advanced = finished > solve->finished ? solve->seconds : solve->advanced;
  solve->finished = finished;
  return true;
}

static bool wants_short_roots(const Solve *solve) {
  return solve->queue->checkpointed || solve->state.has_equals || solve->descent.search;
}

// Whether to return the lease and cut its roots finer, which loses the work on those unfinished.
static bool is_too_coarse(Solve *solve) {
  const Searcher *searcher = &solve->searcher;
  const Tuning *tuning = searcher->tuning;
  const LeaseState *state = &solve->state;
  const double on_this_root = solve->seconds - solve->advanced;
  if (state->is_pinned || searcher->frontier < 2)
    return false;
  if (state->is_wanted && state->unfinished == 1) // a root cannot be shared
    return on_this_root > tuning->search_review;
  bool coarse = false;
  if (wants_short_roots(solve))
    coarse = on_this_root > tuning->search_stall;
  else if (!solve->evenly && !searcher->repeatable && !searcher->tree &&
           searcher->goal != GOAL_LIST)
    coarse = solve->seconds > tuning->search_long / 4 && state->done < 1.0 / 4 &&
             (on_this_root < tuning->search_review || on_this_root > tuning->search_long);
  // The progress of a long search is true only with even roots.
  solve->evenly |= coarse && !solve->descent.search;
  return coarse;
}

static bool search_roots(Solve *solve) {
  Searcher *searcher = &solve->searcher;
  bool going = true;
  while (going && solve->state.unfinished && !is_too_coarse(solve)) {
    const double due = clock_seconds() + searcher->tuning->search_review;
    do {
      going = searcher_step(searcher, searcher_batch(searcher));
      solve->seconds += searcher->step_seconds;
    } while (going && searcher->pool.size && clock_seconds() < due);
    // After a stop the finished roots still count, unless a model may have gone unheeded.
    const bool is_whole =
        !failed(searcher->search.failure) && !(searcher->satisfied && searcher->on_satisfied);
    going = (going || is_whole) && review(solve) && going;
  }
  return going;
}

// The stats go on from those of the searcher before.
static bool open_searcher(Solve *solve, const Choice *choice) {
  Searcher *searcher = &solve->searcher;
  Search search = *solve->search;
  const Stats earlier = searcher->stats;
  search.choice = choice;
  search.options.earlier = earlier.strategy ? &earlier : search.options.earlier;
  if (!searcher_open(searcher, &search, MAX_FRONTIER))
    return false;
  Arena *arena = &searcher->arena.host;
  const size_t digits = 2 * (size_t)searcher->frontier * count_digits(&searcher->shape);
  solve->values = ARENA_TAKE(arena, searcher->cnf->formula->variables, int8_t);
  solve->digits = ARENA_TAKE(arena, searcher->goal == GOAL_COUNT ? digits : 0, uint64_t);
  searcher->caller = solve;
  if (searcher->goal != GOAL_COUNT)
    searcher->on_satisfied = searcher->goal == GOAL_LIST ? list_models : take_model;
  return searcher_check(searcher, solve->values && solve->digits);
}

static void close_searcher(Solve *solve) {
  searcher_close(&solve->searcher);
  membranes_free(&solve->roots);
}

static bool search_lease(Solve *solve) {
  const bool going = refine_lease(solve) && search_roots(solve);
  searcher_clear(&solve->searcher);
  return going;
}

// The samples and the searcher take turns with the device's memory.
static bool descend(Solve *solve) {
  Searcher *searcher = &solve->searcher;
  const int32_t *cube = solve->cubes.literals;
  close_searcher(solve);
  restriction_free(&solve->restriction);
  const Appraisal appraisal =
      solve->cubes.count == 1 ? descent_appraise(&solve->descent, cube) : (Appraisal){0};
  if ((solve->satisfiable = appraisal.has_model))
    return false;
  if (appraisal.literal) {
    Lists halves = {0};
    const bool ok = append_halves(&halves, cube, &appraisal) &&
                    queue_divide(solve->queue, solve->lease, &halves, appraisal.share);
    lists_free(&halves);
    solve->state.unfinished = 1;
    return searcher_check(searcher, ok);
  }
  descent_rest(&solve->descent);
  const bool restricts = appraisal.seconds > searcher->tuning->descent_renumber && *cube &&
                         restriction_create(&solve->restriction, solve->search->choice, cube);
  return open_searcher(solve, restricts ? &solve->restriction.choice : solve->search->choice) &&
         search_lease(solve);
}

// Symmetries cut the root alone, so they come before the descent.
static bool begin_descent(Solve *solve) {
  if (!searcher_use_symmetry(&solve->searcher, &solve->cubes))
    return false;
  if (solve->cubes.length == 1)
    return descend(solve);
  note_state(solve, queue_refine(solve->queue, solve->lease, &solve->cubes, &(ModelCounts){0}));
  return true;
}

// Where roots must finish often, leases start at one cube, and grow with care.
static Grant search_leases(Solve *solve) {
  Searcher *searcher = &solve->searcher;
  const Tuning *tuning = searcher->tuning;
  const bool descends = solve->descent.search;
  const double seconds = descends ? tuning->descent_lease : tuning->search_lease;
  const uint32_t most_cubes = searcher->frontier;
  double most_work = wants_short_roots(solve) ? 0 : INFINITY;
  for (;;) {
    const Grant grant = search_await_lease(solve->search, &searcher->stats, solve->queue,
                                           solve->lease, most_cubes, most_work, &solve->cubes);
    if (grant != GRANT_CUBES)
      return grant;
    const double began = clock_seconds();
    if (!(!descends                 ? search_lease(solve)
          : solve->cubes.length > 1 ? descend(solve)
                                    : begin_descent(solve)))
      return GRANT_CLOSED;
    if (solve->state.unfinished && wants_short_roots(solve))
      most_work = 0;
    else if (isfinite(most_work))
      most_work =
          solve->lease->work * fmin(seconds / (clock_seconds() - began), tuning->search_growth);
  }
}

Answer search_solve(const Search *search, CubeQueue *queue, Lease *lease, bool *model) {
  const Plan *best = &search->choice->plans[0];
  if (best->kind->solve)
    return best->kind->solve(search, best, queue, lease, model);
  Solve solve = {search, .queue = queue, .lease = lease};
  solve.model = solve.descent.model = model;
  Grant grant = GRANT_CLOSED;
  if (open_searcher(&solve, search->choice)) {
    const bool descends = search_descends(search) && solve.searcher.strategy.kind == best->kind;
    solve.descent.search = descends ? search : NULL;
    solve.evenly = queue->checkpointed && !descends;
    queue_enlist(queue, lease);
    grant = search_leases(&solve);
  }
  close_searcher(&solve);
  descent_rest(&solve.descent);
  restriction_free(&solve.restriction);
  lists_free(&solve.cubes);
  return solve.satisfiable ? ANSWER_SAT : grant == GRANT_ALL_DONE ? ANSWER_UNSAT : ANSWER_UNKNOWN;
}
