// The director of a race. Every few milliseconds it looks at the entrants, decides who should be
// running on how many cores, and makes it so. It never waits for an entrant.
#include "src/race/race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "src/race/allot.h"
#include "src/race/engines.h"

static const double HEAD_START = 0.05; // of the membrane search
static const double TICK = 0.005;

// Further walks help only where luck decides, and each has its own state for every clause.
enum { LITERALS_OF_ALL_WALKS = 1 << 24 };

enum { GPU_SEARCH, CPU_SEARCH, CDCL, FIRST_WALK };

struct Race {
  Track track;
  Engines engines;
  Claims claims;
  Allotment allotment;
  const Entrant *searcher; // the one whose progress the search's claim follows
  bool overlap;            // the CPU searches until the GPU does
  bool halted;
  uint64_t walks_started;
  uint32_t count;
  Entrant entrants[];
};

static Engine engine_at(size_t index) {
  return index >= FIRST_WALK ? ENGINE_WALK : index == CDCL ? ENGINE_CDCL : ENGINE_MEMBRANE;
}

static bool is_entered(const RaceOptions *options, uint32_t index) {
  const Engine engine = engine_at(index);
  if (options->engine != ENGINE_AUTO && options->engine != engine)
    return false;
  if (engine == ENGINE_MEMBRANE)
    return options->placement.place != (index == GPU_SEARCH ? PLACE_CPU : PLACE_GPU);
  return engine == options->engine || engine == ENGINE_CDCL || options->expected != ANSWER_UNSAT;
}

// Engines cannot share a proof. In a race the search goes without, since a loser could fill the
// disk.
static Drat *proof_of(const RaceOptions *options, uint32_t index) {
  if (options->engine != ENGINE_AUTO || !options->search.proof)
    return options->search.proof;
  return index == CDCL ? options->draft : NULL;
}

static bool may_overlap(const RaceOptions *options) {
  const SearchOptions *search = &options->search;
  return options->placement.place == PLACE_AUTO && !search->repeatable && !search->trace &&
         !search->census && !search->keeper && !proof_of(options, GPU_SEARCH);
}

Race *race_create(const Formula *formula, const RaceOptions *options) {
  static Answer (*const solvers[])(Entrant *) = {engine_search_gpu, engine_search_cpu, engine_cdcl,
                                                 engine_walk};
  const size_t room = max_size(1, LITERALS_OF_ALL_WALKS / (formula->clauses.length + 1));
  const size_t walks = options->search.repeatable ? 1 : min_size(room, options->placement.threads);
  const uint32_t count = FIRST_WALK + (uint32_t)walks;
  Race *race = calloc(1, sizeof *race + count * sizeof(Entrant));
  if (!race)
    return NULL;
  track_init(&race->track, formula->variables);
  race->engines =
      (Engines){.formula = formula, .options = *options, .tables_lock = PTHREAD_MUTEX_INITIALIZER};
  race->claims.expect_model = options->expected == ANSWER_SAT;
  race->overlap = may_overlap(options);
  race->count = count;
  for (uint32_t i = 0; i < count; i++)
    race->entrants[i] = (Entrant){.track = &race->track,
                                  .solve = solvers[min_u32(i, FIRST_WALK)],
                                  .context = &race->engines,
                                  .meter = METER_INITIALIZER,
                                  .proof = proof_of(options, i),
                                  .state = is_entered(options, i) ? ENTRANT_IDLE : ENTRANT_OUT};
  return race;
}

static bool is_in(const Entrant *entrant) { return entrant->state <= ENTRANT_RUNNING; }
static bool was_ready(const Entrant *entrant) { return entrant->device[0] != '\0'; }

static bool is_stepping(Entrant *entrant) {
  return entrant->state == ENTRANT_RUNNING && meter_read(&entrant->meter).steps > 0;
}

static bool any_in(const Race *race) {
  for (uint32_t i = 0; i < race->count; i++)
    if (is_in(&race->entrants[i]))
      return true;
  return false;
}

// The listener may block, or ask for the standings, so it is called without the lock.
static void notify(Race *race, bool detail, const char *line) {
  const RaceOptions *options = &race->engines.options;
  if (!options->notice)
    return;
  pthread_mutex_unlock(&race->track.lock);
  options->notice(options->listener, detail, line);
  pthread_mutex_lock(&race->track.lock);
}

// Takes a failed entrant out. False if the race cannot go on without it.
static bool retire(Race *race, uint32_t index) {
  static const char *const what[] = {"going on without the GPU", "the membrane search drops out",
                                     "CDCL drops out", "the walk drops out", "a walk drops out"};
  const RaceOptions *options = &race->engines.options;
  Entrant *entrant = &race->entrants[index], *gpu = &race->entrants[GPU_SEARCH];
  entrant->state = ENTRANT_OUT;
  if (index == GPU_SEARCH && options->placement.place == PLACE_GPU && !was_ready(gpu))
    return false;
  if ((options->search.census || options->search.keeper) && index <= CPU_SEARCH &&
      meter_read(&entrant->meter).steps > 0)
    return false; // another device would count models again, or overwrite the work that was kept
  if (index == GPU_SEARCH && gpu->proof && gpu->proof->error)
    return false;
  if (index == CPU_SEARCH && gpu->state == ENTRANT_IDLE && !options->search.strategy)
    gpu->state = ENTRANT_OUT; // it would fare no better; only a forced strategy's limits differ
  for (uint32_t i = FIRST_WALK; index == FIRST_WALK && i < race->count; i++) {
    entrant_stop(&race->entrants[i]);
    if (race->entrants[i].state == ENTRANT_IDLE)
      race->entrants[i].state = ENTRANT_OUT;
  }
  if (!any_in(race))
    return false;
  if (index <= FIRST_WALK || is_in(&race->entrants[FIRST_WALK])) {
    char line[sizeof(Failure) + 64];
    (void)snprintf(line, sizeof line, "%s: %s", what[min_u32(index, FIRST_WALK + 1)],
                   entrant->failure.message);
    notify(race, false, line);
  }
  return true;
}

// A formula that CDCL solves outright needs no walk, whose tables would cost as much time again.
static bool is_cdcl_first_try(Race *race) {
  Entrant *cdcl = &race->entrants[CDCL];
  const Stats figures = meter_read(&cdcl->meter);
  return is_in(cdcl) && !race->claims.expect_model && figures.seconds <= figures.setup / 2;
}

static void update_claims(Race *race, double now, double tick) {
  Entrant *gpu = &race->entrants[GPU_SEARCH], *cpu = &race->entrants[CPU_SEARCH];
  Entrant *walk = &race->entrants[FIRST_WALK];
  Claims *claims = &race->claims;
  claims_serve(claims, race->allotment, tick);

  Entrant *searcher = is_stepping(gpu) || !is_in(cpu) ? gpu : cpu;
  if (searcher != race->searcher)
    claim_restart(&claims->search);
  race->searcher = searcher;
  claims->on_gpu = searcher == gpu;
  claim_note_search(&claims->search, meter_read(&searcher->meter).done);
  claim_note_walk(&claims->walk, claims->walk.seated ? meter_read(&walk->meter).done : 0);

  // An answer must not hide that a demanded GPU is missing, so the others wait for it to open.
  const bool awaits_gpu = !race->overlap && is_in(gpu) && !was_ready(gpu);
  claims->search.present = is_in(gpu) || is_in(cpu);
  const bool joined = !awaits_gpu && (!claims->search.present || claims->expect_model ||
                                      now >= HEAD_START + (race->overlap ? 0 : gpu->ready));
  claims->cdcl.present = joined && is_in(&race->entrants[CDCL]);
  claims->walk.present = joined && is_in(walk) && !is_cdcl_first_try(race);
}

// Once CUDA has begun to start, the exit takes a tenth of a second. So easy formulas never see it:
// CDCL gets a first try, and a longer one on the large formulas that it mostly wins. A circuit that
// is being enumerated is only as large as its few inputs.
static double gpu_delay(Race *race) {
  enum { LARGE_VARIABLES = 1000 };
  if (!is_in(&race->entrants[CDCL]))
    return 0.01;
  const Stats search = meter_read(&race->entrants[CPU_SEARCH].meter);
  const bool large =
      (search.strategy ? search.breadth : race->engines.formula->variables) > LARGE_VARIABLES;
  return HEAD_START + (large ? 0.35 : 0.035);
}

static void direct_searches(Race *race, double now, uint32_t cores) {
  Entrant *gpu = &race->entrants[GPU_SEARCH], *cpu = &race->entrants[CPU_SEARCH];
  entrant_allow(gpu, cores);
  if (!race->overlap || now >= gpu_delay(race))
    entrant_start(gpu);
  if (is_in(gpu) && (!race->overlap || is_stepping(gpu))) {
    entrant_stop(cpu); // the GPU redoes its work in milliseconds
    return;
  }
  entrant_allow(cpu, cores - (gpu->state == ENTRANT_RUNNING && cores > 1));
  entrant_start(cpu);
}

static void direct_walks(Race *race, uint32_t walks) {
  for (uint32_t i = FIRST_WALK; i < race->count; i++) {
    Entrant *walk = &race->entrants[i];
    if (i - FIRST_WALK >= walks) {
      entrant_stop(walk);
    } else if (walk->state == ENTRANT_IDLE) {
      walk->seed = race->engines.options.seed + (race->walks_started++ << 32);
      entrant_start(walk);
    }
  }
}

static void direct(Race *race, double now) {
  Allotment given = allot(&race->claims, race->engines.options.placement.threads);
  given.walks = min_u32(given.walks, race->count - FIRST_WALK);
  direct_searches(race, now, given.search);
  entrant_allow(&race->entrants[CDCL], given.cdcl);
  if (given.cdcl)
    entrant_start(&race->entrants[CDCL]);
  direct_walks(race, given.walks);

  const bool changed = memcmp(&given, &race->allotment, sizeof given) != 0;
  race->allotment = given;
  if (changed) {
    char line[128];
    (void)snprintf(line, sizeof line, "cores at %.3f s: membrane %u, cdcl %u, walk %u", now,
                   given.search, given.cdcl, given.walks);
    notify(race, true, line);
  }
}

static bool retire_failed(Race *race, Failure *failure) {
  const Entrant *cpu = &race->entrants[CPU_SEARCH];
  for (uint32_t i = 0; i < race->count && !race->track.winner; i++) {
    if (race->entrants[i].state == ENTRANT_FAILED && !retire(race, i)) {
      // If the CPU's search has failed too, the lack of a GPU is not the cause.
      const bool cpu_failed = i == GPU_SEARCH && !is_in(cpu) && failed(&cpu->failure);
      return fail(failure, "%s", (cpu_failed ? cpu : &race->entrants[i])->failure.message);
    }
  }
  return true;
}

// Gets the proof of a winner that has not written it in its place. A search runs once more for
// that.
static Answer prove(Race *race, Entrant *winner, Failure *failure) {
  const RaceOptions *options = &race->engines.options;
  if (winner->proof)
    return drat_copy(options->search.proof, winner->proof, failure) ? ANSWER_UNSAT : ANSWER_UNKNOWN;
  pthread_mutex_lock(&race->track.lock);
  entrant_allow(winner, options->placement.threads);
  notify(race, false, "the membrane search found no model, and runs again to write the proof");
  pthread_mutex_unlock(&race->track.lock);
  winner->proof = options->search.proof;
  const Answer answer = winner->solve(winner);
  if (answer == ANSWER_UNKNOWN)
    fail(failure, "%s", winner->failure.message);
  return answer;
}

Answer race_run(Race *race, Failure *failure) {
  Track *track = &race->track;
  pthread_mutex_lock(&track->lock);
  for (double before = 0; retire_failed(race, failure) && !track->winner;) {
    const double now = clock_seconds() - track->began;
    update_claims(race, now, now - before);
    if (!race->halted)
      direct(race, now);
    before = now;
    if (!track->winner)
      track_wait(track, fmin(fmax(TICK, now / 100), 10 * TICK));
  }
  for (uint32_t i = 0; i < race->count; i++)
    entrant_stop(&race->entrants[i]);
  const Answer answer = track->winner ? track->winner->answer : ANSWER_UNKNOWN;
  pthread_mutex_unlock(&track->lock);
  if (answer == ANSWER_UNSAT && track->winner->proof != race->engines.options.search.proof)
    return prove(race, track->winner, failure);
  return answer;
}

static bool is_searching(const Race *race) {
  return race->entrants[GPU_SEARCH].state == ENTRANT_RUNNING ||
         race->entrants[CPU_SEARCH].state == ENTRANT_RUNNING;
}

bool race_halt(Race *race, double seconds) {
  const double end = clock_seconds() + seconds;
  pthread_mutex_lock(&race->track.lock);
  race->halted = true;
  for (uint32_t i = 0; i < race->count; i++)
    entrant_stop(&race->entrants[i]);
  while (is_searching(race) && clock_seconds() < end)
    track_wait(&race->track, TICK);
  const bool stopped = !is_searching(race);
  pthread_mutex_unlock(&race->track.lock);
  return stopped;
}

const bool *race_model(const Race *race) { return race->track.winner->model; }
Total *race_total(const Race *race) { return race->track.winner->total; }

static Standing standing_of(Race *race, Entrant *entrant) {
  if (!was_ready(entrant))
    return (Standing){0};
  const Engine engine = engine_at((size_t)(entrant - race->entrants));
  Standing standing = {.engine = NAMES_OF(ENGINES)[engine], .figures = meter_read(&entrant->meter)};
  memcpy(standing.device, entrant->device, sizeof standing.device);
  standing.start = entrant->ready + standing.figures.setup;
  return standing;
}

Standings race_standings(Race *race) {
  pthread_mutex_lock(&race->track.lock);
  Entrant *gpu = &race->entrants[GPU_SEARCH], *cpu = &race->entrants[CPU_SEARCH];
  Entrant *leader = race->track.winner;
  const bool gpu_searched = leader == gpu || is_stepping(gpu) || !was_ready(cpu);
  Entrant *searcher = gpu_searched && leader != cpu ? gpu : cpu;
  if (!leader && is_in(searcher))
    leader = searcher;
  Standings standings = {.membranes = standing_of(race, searcher)};
  for (uint32_t i = CDCL; i < race->count; i++) {
    Entrant *entrant = &race->entrants[i];
    if (!leader && is_in(entrant))
      leader = entrant;
    if (i >= FIRST_WALK)
      standings.flips += entrant->earlier_steps + meter_read(&entrant->meter).steps;
  }
  standings.leader = standing_of(race, leader ? leader : searcher);
  pthread_mutex_unlock(&race->track.lock);
  return standings;
}

void race_destroy(Race *race) {
  for (uint32_t i = 0; i < race->count; i++)
    entrant_destroy(&race->entrants[i]);
  engines_free(&race->engines);
  track_destroy(&race->track);
  free(race);
}
