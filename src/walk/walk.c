// Under cubes a walker takes turns of growing length: a free one, whose model counts if it lies in
// any cube, and then one with the next cube frozen. Its assignment carries over between them.
#include "src/walk/walk.h"

#include "kernels/device/thread_pool.h"
#include "src/walk/walker.h"

enum { STEP_WORK = 1 << 18 }; // about a millisecond

typedef struct Tour {
  Walker walker;
  uint64_t turns, turn_end; // the latter in flips
  const int32_t *cube;      // the last that was frozen
  bool has_model;
} Tour;

typedef struct Walk {
  const Cnf *cnf;
  const Stop *stop;
  double turn_flips; // times the number of the turn
  Rows occurrences;
  Tour *tours;
  uint32_t count;
  Arena arena;
} Walk;

static bool meets_units_and_a_cube(const Cnf *cnf, const Walker *walker) {
  for (uint32_t literal = 2; literal < 2 * cnf->variables; literal++)
    if (cnf_is_unit(cnf, literal) && !walker_holds(walker, literal))
      return false;
  const Lists *cubes = cubes_to_search(cnf->formula);
  for (const int32_t *at = cubes->literals; at < cubes->literals + cubes->length;) {
    if (!*at)
      return true;
    at = walker_holds(walker, inner_literal(cnf, *at)) ? at + 1 : list_after(at);
  }
  return false;
}

static void begin_turn(const Walk *walk, Tour *tour) {
  const Cnf *cnf = walk->cnf;
  const Lists *cubes = cubes_to_search(cnf->formula);
  walker_thaw(&tour->walker);
  if (tour->turns++ % 2) {
    tour->cube = tour->cube ? list_after(tour->cube) : cubes->literals;
    if (tour->cube == cubes->literals + cubes->length)
      tour->cube = cubes->literals;
    for (const int32_t *literal = tour->cube; *literal; literal++)
      walker_freeze(&tour->walker, inner_literal(cnf, *literal));
  }
  for (uint32_t literal = 2; literal < 2 * cnf->variables; literal++)
    if (cnf_is_unit(cnf, literal))
      walker_freeze(&tour->walker, literal);
  tour->turn_end = tour->walker.flips + tour->turns * (uint64_t)walk->turn_flips;
}

static void step(const void *arguments, uint32_t team, uint32_t teams) {
  (void)teams;
  const Walk *walk = arguments;
  Tour *tour = &walk->tours[team];
  Walker *walker = &tour->walker;
  if (!tour->turns && !walker_start(walker, walk->stop))
    return;
  if (!walker->falsified_count || walker->flips >= tour->turn_end)
    begin_turn(walk, tour);
  walker_flip(walker, STEP_WORK);
  tour->has_model = !walker->falsified_count && meets_units_and_a_cube(walk->cnf, walker);
}

// Returns a walker that has a model, or NULL.
static const Walker *review(const Walk *walk, Stats *stats) {
  const Walker *winner = NULL;
  uint32_t clauses = max_u32(walk->cnf->clauses.count, 1), fewest = clauses;
  stats->flips = 0;
  for (const Tour *tour = walk->tours; tour < walk->tours + walk->count && tour->turns; tour++) {
    stats->flips += tour->walker.flips;
    fewest = min_u32(fewest, tour->walker.fewest_falsified);
    winner = tour->has_model ? &tour->walker : winner;
  }
  stats->done = 1 - (double)fewest / clauses;
  return winner;
}

Answer walk_solve(const Cnf *cnf, const Tuning *tuning, uint64_t seed, uint32_t most_walkers,
                  Monitor *monitor, bool *model, Failure *failure) {
  if (cnf->refuted) {
    fail(failure, "the walk cannot satisfy an empty clause, or two opposite units");
    return ANSWER_UNKNOWN;
  }
  uint32_t most =
      teams_within((size_t)tuning->walk_literals, cnf->formula->clauses.length, most_walkers);
  Walk walk = {
      .cnf = cnf, .stop = &monitor->stop, .turn_flips = tuning->walk_turn * cnf->variables};
  walk.occurrences = cnf_occurrences(cnf, 0, UINT32_MAX, &walk.arena, walk.stop);
  walk.tours = ARENA_TAKE(&walk.arena, most, Tour);
  ThreadPool *threads = thread_pool_create(most);
  Stats stats = {.device = "CPU", .began = clock_seconds()};
  const Walker *winner = NULL;
  most = threads && walk.tours && walk.occurrences.items ? most : 0;
  for (uint32_t cores; !winner && (cores = min_u32(monitor_await_cores(monitor), most));) {
    while (walk.count < min_u32(cores, most)) {
      if (walker_create(&walk.tours[walk.count].walker, cnf, &walk.occurrences,
                        seed + ((uint64_t)walk.count << 32), &walk.arena))
        walk.count++;
      else
        most = walk.count;
    }
    if (most)
      thread_pool_run(threads, step, &walk, min_u32(cores, most));
    winner = review(&walk, &stats);
    monitor_post(monitor, &stats);
  }
  for (uint32_t even = 2; winner && even < 2 * cnf->variables; even += 2)
    model[variable_of(cnf->outer[even])] = walker_holds(winner, even) == (cnf->outer[even] > 0);
  if (!winner && !stop_requested(walk.stop))
    fail(failure, "out of memory for the walk");
  thread_pool_destroy(threads);
  arena_release(&walk.arena);
  return winner ? ANSWER_SAT : ANSWER_UNKNOWN;
}
