// Works through the cubes a portion at a time.
//
// A portion is a group of cubes, widened to a frontier and shuffled. Each membrane remembers which
// of the frontier's it came from, its origin, and the pool stays in tree order. So all origins
// above that of the top membrane are finished: they are a fair sample of the work, their counts
// are final, and a checkpoint is just the others.
#include "src/search/search.h"

#include <stdlib.h>

#include "kernels/clock.h"
#include "src/search/frontier.h"

static_assert(2 * GPU_FRONTIER <= TAG_ORIGIN, "an origin must fit in a tag");

static const double REVIEW_SECONDS = 0.02; // between looks at the top origin
static const double PORTION_SECONDS = 4;   // what a portion should last, under a keeper
static const double STALL_SECONDS = 8;     // an origin that lasts longer is cut finer
enum { MOST_GROUP_GROWTH = 8 };

typedef struct Course {
  Searcher searcher;
  bool *model;
  int8_t *values;      // by variable
  uint64_t *digits;    // room for the counts of all origins
  Lists own;           // the cubes, once they are no longer the formula's
  const int32_t *next; // the cubes that wait, from the portion's on while it is being widened
  size_t waiting;
  Membranes portion;
  uint32_t unfinished; // its origins below this
  double share;        // of the whole search, for each waiting cube
  double portion_share;
  double kept, advanced; // when the keeper was last called, and when an origin last finished
  Random random;
} Course;

static bool take_model(Searcher *searcher, const Tally *tally) {
  const Course *course = searcher->goal;
  Membranes *found = &searcher->spare;
  if (searcher_expect(searcher, membranes_reserve(found, &searcher->problem.shape, 1) &&
                                    pool_read_first_children(
                                        &searcher->pool, (uint32_t)tally->model_slot, 1, found))) {
    membrane_to_values(found, &searcher->problem, 0, course->values);
    for (uint32_t variable = 0; variable <= searcher->problem.declared; variable++)
      course->model[variable] = course->values[variable] > 0;
  }
  return false;
}

static bool list_models(Searcher *searcher, const Tally *tally) {
  (void)tally;
  const Course *course = searcher->goal;
  const Census *census = searcher->options->census;
  bool going = searcher_read_batch(searcher);
  for (uint32_t slot = searcher->spare.count; going && slot-- > 0;) {
    if (searcher->fates[slot] & FATE_SATISFIED) {
      membrane_to_values(&searcher->spare, &searcher->problem, slot, course->values);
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
  const Problem *problem = &searcher->problem;
  const size_t digits = count_digits(&problem->shape);
  if (!census || !searcher->satisfied)
    return true;
  const uint32_t absent = problem->declared - (problem->shape.variables - 1);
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
      !searcher_expect(searcher,
                       device_read(pool->device, &tag,
                                   rack_word(pool->rack, TAG_WORD, pool->size - 1), sizeof tag)))
    return false;
  const uint32_t unfinished = pool->size ? (tag & TAG_ORIGIN) + 1 : 0, before = course->unfinished;
  if (unfinished == before)
    return true;
  searcher->figures.done += course->portion_share * (before - unfinished) / course->portion.count;
  course->unfinished = unfinished;
  course->advanced = clock_seconds();
  return add_counts(course, unfinished, before);
}

static bool collect_unfinished(Course *course, Lists *cubes) {
  Searcher *searcher = &course->searcher;
  bool room = frontier_to_cubes(searcher, &course->portion, course->unfinished, cubes);
  const size_t count = course->unfinished + course->waiting;
  for (const int32_t *literal = course->next; room && cubes->count < count; literal++)
    room = lists_add(cubes, *literal);
  return searcher_expect(searcher, room);
}

static bool keep(Course *course) {
  const Keeper *keeper = course->searcher.options->keeper;
  Lists cubes = {0};
  const bool kept = collect_unfinished(course, &cubes) &&
                    keeper->keep(keeper->self, &cubes, course->searcher.failure);
  lists_free(&cubes);
  course->kept = clock_seconds();
  return kept;
}

static void wait_on(Course *course, const Lists *cubes) {
  course->next = cubes->literals;
  course->waiting = cubes->count;
  course->share = (1 - course->searcher.figures.done) / (double)max_size(cubes->count, 1);
}

// Gives up the portion: its unfinished origins become cubes, each to be widened in its turn.
static bool put_back(Course *course) {
  Lists cubes = {0};
  const bool collected = collect_unfinished(course, &cubes);
  lists_free(&course->own);
  course->own = cubes;
  course->unfinished = course->searcher.pool.size = 0;
  wait_on(course, &course->own);
  return collected;
}

static bool start_portion(Course *course, uint32_t group) {
  Searcher *searcher = &course->searcher;
  Membranes *portion = &course->portion;
  const int32_t *next = course->next;
  clear_counts(course, 1);
  if (!searcher_plant(searcher, &next, group) ||
      !widen_quickly(searcher, searcher->frontier, portion) ||
      !shuffle_frontier(searcher, portion, &course->random) || !add_counts(course, 0, 1))
    return false;
  course->next = next;
  course->waiting -= group;
  course->unfinished = portion->count;
  course->portion_share = course->share * group;
  course->advanced = clock_seconds();
  if (!portion->count)
    searcher->figures.done += course->portion_share;
  for (uint32_t origin = 0; origin < portion->count; origin++)
    *rack_word(portion->rack, TAG_WORD, origin) |= origin;
  clear_counts(course, portion->count);
  searcher_push(searcher, portion);
  return true;
}

static bool keep_if_due(Course *course) {
  const Keeper *keeper = course->searcher.options->keeper;
  const bool work_left = course->unfinished || course->waiting;
  return !keeper || !work_left || clock_seconds() - course->kept < keeper->seconds || keep(course);
}

// Returns with origins unfinished only under a keeper, if one of them has stalled.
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
    if (searcher->options->keeper && clock_seconds() - course->advanced > STALL_SECONDS)
      break;
  }
  return true;
}

// A keeper needs origins that finish often, so its groups start at one cube and grow with care.
static bool run_portions(Course *course) {
  Searcher *searcher = &course->searcher;
  const bool kept = searcher->options->keeper != NULL;
  for (double group = kept ? 1 : searcher->frontier; course->waiting;) {
    const double began = clock_seconds();
    const size_t count = min_size(min_size((size_t)group, searcher->frontier), course->waiting);
    if (!start_portion(course, (uint32_t)count) || !run_portion(course) || !keep_if_due(course))
      return false;
    if (!kept)
      continue;
    const double growth = PORTION_SECONDS / (clock_seconds() - began);
    group = course->unfinished
                ? 1
                : 1 + (double)count * (growth < MOST_GROUP_GROWTH ? growth : MOST_GROUP_GROWTH);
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
      calloc(census ? 2 * (size_t)searcher->frontier * count_digits(&searcher->problem.shape) : 1,
             sizeof *course->digits);
  course->kept = clock_seconds();
  wait_on(course, cubes_to_search(formula));
  return searcher_expect(searcher, course->values && course->digits);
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
  if (searcher_open(&course.searcher, formula, device, options, usual_frontier(device), meter,
                    failure) &&
      prepare(&course, formula))
    answer = conclude(&course, run_portions(&course));
  searcher_close(&course.searcher);
  membranes_free(&course.portion);
  lists_free(&course.own);
  free(course.values);
  free(course.digits);
  return answer;
}
