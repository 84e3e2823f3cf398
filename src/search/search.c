// Works through the cubes a portion at a time.
//
// A portion is a group of cubes, widened to a frontier and shuffled. Each membrane remembers which
// of the frontier's it came from, its origin, and the pool stays in tree order. So all origins
// above that of the top membrane are finished: they are a fair sample of the work, their counts
// are final, and a checkpoint is just the others.
//
// A search starts on a frontier that is quick to make. In a lopsided tree a few of its origins hold
// most of the work, so a search that proves long puts them back, and goes on with even ones.
#include "src/search/search.h"

#include <stdlib.h>

#include "base/clock.h"
#include "src/search/frontier.h"
#include "src/search/roots.h"

static const double REVIEW_SECONDS = 0.02; // between looks at the top origin
static const double PORTION_SECONDS = 20;  // what a portion should last, under a keeper
static const double STALL_SECONDS = 8;     // an origin that lasts longer is cut finer
static const double LONG_SECONDS = 4;      // a search that is heading for more is long
enum { MAX_GROUP_GROWTH = 8, QUICK_FRONTIER = 256, EVEN_FRONTIER = 2048 };
static_assert(2 * EVEN_FRONTIER <= TAG_ROOT, "an origin must fit in a tag");

typedef struct Course {
  Searcher searcher;
  bool *model;
  int8_t *values;      // by variable
  uint64_t *digits;    // room for the counts of all origins
  Lists roots;         // if there are any, they are planted in the place of the one empty cube
  Lists own;           // the cubes, once they are no longer the formula's
  const int32_t *next; // the cubes that wait, from the portion's on while it is being widened
  Tiers waiting;
  Membranes portion;
  uint32_t unfinished;   // its origins below this
  double origin_work;    // the share of the whole search in each
  double kept, advanced; // when the keeper was last called, and when an origin last finished
  bool evenly;           // how portions are widened
  Random random;
} Course;

static bool take_model(Searcher *searcher, const StepCounts *tally) {
  const Course *course = searcher->goal;
  Membranes *found = &searcher->spare;
  if (searcher_expect(searcher, membranes_reserve(found, &searcher->shape, 1) &&
                                    pool_read_first_children(
                                        &searcher->pool, (uint32_t)tally->model_slot, 1, found))) {
    membrane_to_values(found, searcher->cnf, 0, course->values);
    for (uint32_t variable = 0; variable <= searcher->cnf->formula->variables; variable++)
      course->model[variable] = course->values[variable] > 0;
  }
  return false;
}

static bool list_models(Searcher *searcher, const StepCounts *tally) {
  (void)tally;
  const Course *course = searcher->goal;
  const Census *census = searcher->options->census;
  bool going = searcher_read_batch(searcher);
  for (uint32_t slot = searcher->spare.count; going && slot-- > 0;) {
    if (searcher->fates[slot] & FATE_SATISFIED) {
      membrane_to_values(&searcher->spare, searcher->cnf, slot, course->values);
      going = census->list(census->self, course->values, searcher->failure);
    }
  }
  return going;
}

static void clear_counts(Course *course, uint32_t origins) {
  const Step *step = &course->searcher.pool.step;
  if (step->counts)
    device_clear(course->searcher.store.device, step->counts,
                 sizeof *step->counts * origins * count_digits(&step->shape));
}

// Hands the census the models of the origins from `first` up to `end`.
static bool add_counts(Course *course, uint32_t first, uint32_t end) {
  Searcher *searcher = &course->searcher;
  const Census *census = searcher->options->census;
  const size_t digits = count_digits(&searcher->shape);
  if (!census || !searcher->satisfied)
    return true;
  const uint32_t absent = searcher->cnf->formula->variables - (searcher->cnf->variables - 1);
  bool going = searcher_expect(searcher, device_read(searcher->store.device, course->digits,
                                                     searcher->pool.step.counts + first * digits,
                                                     (end - first) * digits * sizeof(uint64_t)));
  for (uint32_t i = 0; going && i < end - first; i++)
    going = census->add(census->self, course->digits + i * digits, (uint32_t)digits,
                        COUNT_DIGIT_BITS, absent, searcher->failure);
  return going;
}

// Takes note of the origins that have finished.
static bool review(Course *course) {
  Searcher *searcher = &course->searcher;
  const Pool *pool = &searcher->pool;
  uint32_t tag = 0;
  if (pool->size &&
      !searcher_expect(searcher, device_read(pool->device, &tag,
                                             column_word(pool->columns, TAG_WORD, pool->size - 1),
                                             sizeof tag)))
    return false;
  const uint32_t unfinished = pool->size ? (tag & TAG_ROOT) + 1 : 0, before = course->unfinished;
  if (unfinished == before)
    return true;
  searcher->figures.done += course->origin_work * (before - unfinished);
  course->unfinished = unfinished;
  course->advanced = clock_seconds();
  return add_counts(course, unfinished, before);
}

static bool collect_unfinished(Course *course, Lists *cubes, Tiers *tiers) {
  Searcher *searcher = &course->searcher;
  *tiers = course->waiting;
  tiers_prepend(tiers, (Tier){course->unfinished, course->origin_work * course->unfinished});
  bool room = frontier_to_cubes(searcher, &course->portion, course->unfinished, cubes);
  const size_t count = tiers_total(tiers).cubes;
  for (const int32_t *cube = course->next; room && cubes->count < count; cube = list_after(cube))
    room = lists_add_list(cubes, cube);
  return searcher_expect(searcher, room);
}

static bool keep(Course *course) {
  const Keeper *keeper = course->searcher.options->keeper;
  Lists cubes = {0};
  Tiers tiers;
  const bool kept = collect_unfinished(course, &cubes, &tiers) &&
                    keeper->keep(keeper->self, &cubes, &tiers, course->searcher.failure);
  lists_free(&cubes);
  course->kept = clock_seconds();
  return kept;
}

// Gives up the portion: its unfinished origins become cubes, each to be widened in its turn.
static bool put_back(Course *course) {
  Lists cubes = {0};
  Tiers tiers;
  const bool collected = collect_unfinished(course, &cubes, &tiers);
  lists_free(&course->own);
  course->own = cubes;
  course->unfinished = course->searcher.pool.size = 0;
  course->next = cubes.literals;
  course->waiting = tiers;
  course->evenly = true;
  return collected;
}

static bool widen(Course *course) {
  Searcher *searcher = &course->searcher;
  return course->evenly ? widen_evenly(searcher, searcher->frontier, VERY_EVEN, &course->portion)
                        : widen_quickly(searcher, min_u32(searcher->frontier, QUICK_FRONTIER),
                                        &course->portion);
}

// Roots differ widely in size, so they share one portion, whose widening evens them out.
static bool plant(Course *course, const int32_t **next, uint32_t group) {
  Lists *roots = &course->roots;
  if (!roots->count)
    return searcher_plant(&course->searcher, next, group);
  const int32_t *root = roots->literals;
  const bool planted = searcher_plant(&course->searcher, &root, (uint32_t)roots->count);
  lists_free(roots);
  *next = list_after(*next);
  return planted;
}

static bool start_portion(Course *course, uint32_t group) {
  Searcher *searcher = &course->searcher;
  Membranes *portion = &course->portion;
  const int32_t *next = course->next;
  searcher->pool.step.forgetful = false;
  clear_counts(course, 1);
  if (!plant(course, &next, group) || !widen(course) || !add_counts(course, 0, 1))
    return false;
  const bool in_order = searcher->options->proof != NULL; // or its lemmas would wait for each other
  if (!in_order && !shuffle_frontier(searcher, portion, &course->random))
    return false;
  course->next = next;
  const double work = tiers_take(&course->waiting, group);
  course->unfinished = portion->count;
  course->origin_work = work / max_u32(portion->count, 1);
  course->advanced = clock_seconds();
  if (!portion->count)
    searcher->figures.done += work;
  for (uint32_t origin = 0; origin < portion->count; origin++)
    *column_word(portion->columns, TAG_WORD, origin) |= origin;
  clear_counts(course, portion->count);
  searcher_push(searcher, portion);
  searcher->pool.step.forgetful = true; // only origins are ever written as cubes
  return true;
}

static bool keep_if_due(Course *course) {
  const Keeper *keeper = course->searcher.options->keeper;
  const bool work_left = course->unfinished || course->waiting.count;
  return !keeper || !work_left || clock_seconds() - course->kept < keeper->seconds || keep(course);
}

// Putting back loses the work on unfinished origins, so it is best done when one has just ended.
// That work is then done again, which a proof, a list of models and a repeatable tree cannot have.
static bool should_put_back(const Course *course) {
  const Searcher *searcher = &course->searcher;
  const SearchOptions *options = searcher->options;
  const double now = clock_seconds(), seconds = now - searcher->began,
               idle = now - course->advanced;
  if (options->keeper)
    return idle > STALL_SECONDS;
  if (course->evenly || options->proof || options->repeatable ||
      (options->census && options->census->list))
    return false;
  return seconds > LONG_SECONDS / 4 && searcher->figures.done < 1.0 / 4 &&
         (idle < REVIEW_SECONDS || idle > LONG_SECONDS);
}

// Returns with origins unfinished if they should be put back.
static bool run_portion(Course *course) {
  Searcher *searcher = &course->searcher;
  while (course->unfinished) {
    const double due = clock_seconds() + REVIEW_SECONDS;
    bool going = true;
    while (going && searcher->pool.size && clock_seconds() < due)
      going = searcher_step(searcher, searcher_batch(searcher));
    const bool stopped = meter_stopped(searcher->meter) && !failed(searcher->failure);
    if (!((going || stopped) && review(course) && going && keep_if_due(course)))
      return false;
    if (should_put_back(course))
      break;
  }
  return true;
}

// A keeper needs origins that finish often, so its groups start at one cube and grow with care.
static bool run_portions(Course *course) {
  Searcher *searcher = &course->searcher;
  const bool kept = searcher->options->keeper != NULL;
  for (double group = kept ? 1 : searcher->frontier; course->waiting.count;) {
    const double began = clock_seconds();
    const size_t alike = course->waiting.of[0].cubes;
    const size_t count = min_size(min_size((size_t)group, searcher->frontier), alike);
    if (!start_portion(course, (uint32_t)count) || !run_portion(course) || !keep_if_due(course))
      return false;
    const double growth = PORTION_SECONDS / (clock_seconds() - began);
    if (kept)
      group = course->unfinished || count == alike
                  ? 1
                  : 1 + (double)count * (growth < MAX_GROUP_GROWTH ? growth : MAX_GROUP_GROWTH);
    if (course->unfinished && !put_back(course))
      return false;
  }
  return true;
}

static bool prepare(Course *course, const Formula *formula) {
  Searcher *searcher = &course->searcher;
  const Census *census = searcher->options->census;
  searcher->goal = course;
  if (!census || census->list)
    searcher->on_satisfied = census ? list_models : take_model;
  course->values = calloc((size_t)formula->variables + 1, sizeof *course->values);
  course->digits =
      calloc(census ? 2 * (size_t)searcher->frontier * count_digits(&searcher->shape) : 1,
             sizeof *course->digits);
  course->kept = clock_seconds();
  course->evenly = searcher->options->keeper != NULL;
  const Lists *cubes = cubes_to_search(formula);
  const Tiers *tiers = searcher->options->tiers;
  course->next = cubes->literals;
  course->waiting = tiers ? *tiers : tiers_alike(cubes->count);
  assert(tiers_total(&course->waiting).cubes == cubes->count);
  searcher->figures.done = 1 - tiers_total(&course->waiting).work;
  return searcher_expect(searcher, course->values && course->digits) &&
         find_symmetric_roots(searcher, formula, &course->roots);
}

static Answer conclude(Course *course, bool exhausted) {
  Searcher *searcher = &course->searcher;
  const SearchOptions *options = searcher->options;
  if (failed(searcher->failure))
    return ANSWER_UNKNOWN;
  if (searcher->satisfied && (exhausted || !options->census))
    return ANSWER_SAT;
  if (exhausted)
    return !options->proof || drat_flush(options->proof, searcher->failure) ? ANSWER_UNSAT
                                                                            : ANSWER_UNKNOWN;
  if (options->keeper)
    keep(course);
  return ANSWER_UNKNOWN;
}

Answer search_solve(const Formula *formula, Device *device, const SearchOptions *options,
                    Meter *meter, bool *model, Failure *failure) {
  assert(!options->proof || (!options->census && !options->keeper));
  Course course = {0};
  course.model = model;
  Answer answer = ANSWER_UNKNOWN;
  if (searcher_open(&course.searcher, formula, device, options, EVEN_FRONTIER, meter, failure) &&
      prepare(&course, formula))
    answer = conclude(&course, run_portions(&course));
  searcher_close(&course.searcher);
  membranes_free(&course.portion);
  lists_free(&course.roots);
  lists_free(&course.own);
  free(course.values);
  free(course.digits);
  return answer;
}
