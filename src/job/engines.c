// The table of engines: when each joins a race, on what terms, and how it is called.
#include <unistd.h>

#include "src/cadical/cdcl.h"
#include "src/job/state.h"
#include "src/search/solve.h"
#include "src/walk/walk.h"

enum { POLL_MICROSECONDS = 2000 };

Device *seat_take_device(Seat *seat, uint32_t threads) {
  Worker *worker = &seat->worker;
  const Job *job = seat->job;
  const bool has_own_core =
      job->race.count <= 1 || job->threads > job->machine->placement.gpu_count;
  Device *device = &seat->own_device;
  if (worker->drives_gpu)
    device = machine_take(job->machine, seat->gpu, has_own_core, &worker->monitor.stop,
                          &worker->failure);
  else if (!device_open_cpu(device, threads))
    fail(&worker->failure, "%s", device->failure.message);
  if (!device || failed(&worker->failure))
    return NULL;
  monitor_post(&worker->monitor, &(Stats){.device = device->name});
  return device;
}

void seat_give_back(Seat *seat) {
  if (seat->worker.drives_gpu)
    machine_give_back(seat->job->machine, seat->gpu);
  else
    device_close(&seat->own_device);
}

size_t seat_memory(const Seat *seat, bool for_trials) {
  enum { TRIALS_SHARE = 4, LEAST_FOR_TRIALS = 16 * MEBIBYTE };
  const Job *job = seat->job;
  const size_t all = job->options->memory * MEBIBYTE /
                     (seat->worker.drives_gpu && job_has_challenger(job) ? 2 : 1);
  const size_t trials =
      !seat->champion && job_has_trials(job) && all >= TRIALS_SHARE * LEAST_FOR_TRIALS
          ? all / TRIALS_SHARE
          : 0;
  return for_trials ? trials : all - trials;
}

Search seat_search(Seat *seat, const Choice *choice, Device *device) {
  const Job *job = seat->job;
  // Symmetries of a variant need not be the formula's, with which a checkpoint may be taken up.
  const bool symmetry =
      job->options->symmetry && !(seat->attempt->simplified && job->options->checkpoint);
  const SearchOptions options = {.mapping = job->options->mapping,
                                 .symmetry = symmetry,
                                 .memory = seat_memory(seat, false),
                                 .trace = job->options->trace ? job->observer.step : NULL,
                                 .listener = job->observer.listener};
  return (Search){
      choice, device, options, seat->proof, &seat->worker.monitor, &seat->worker.failure};
}

// The CPU searches until a GPU is ready, which then takes its cubes. A search that must stay on one
// device leaves the CPU to wait, in case the GPU fails.
static void enter_search(Seat *seat, bool alone) {
  Job *job = seat->job;
  const Tuning *tuning = &job->options->tuning;
  Worker *worker = &seat->worker;
  worker->terms = (Terms){tuning->race_search_advance, tuning->race_search_patience,
                          tuning->race_search_stalled, job->threads, 1};
  seat->lease.rank = worker->drives_gpu;
  if (!worker->drives_gpu)
    return;
  worker->demanded = job->options->placement.place != PLACE_AUTO;
  worker->dropout = worker->demanded ? "going on without the GPU" : NULL;
  if (job->options->repeatable || job->options->trace)
    queue_enlist(&seat->attempt->queue, &seat->lease);
  else
    worker->delay = alone || machine_is_open(job->machine, seat->gpu) ? tuning->race_short_gpu_delay
                                                                      : tuning->race_gpu_delay;
}

Answer seat_solve(Seat *seat, Device *device) {
  Worker *worker = &seat->worker;
  Answer answer = ANSWER_UNKNOWN;
  for (bool goes = true; goes;) {
    const Choice *choice = seat_choice(seat, &worker->failure);
    const Stats earlier = monitor_read(&worker->monitor);
    if (choice) {
      Search search = seat_search(seat, choice, device);
      search.options.earlier = &earlier;
      search.options.before_step = seat_before_step;
      search.options.director = seat;
      answer = search_solve(&search, &seat->attempt->queue, &seat->lease, worker->model);
    } else if (!earlier.steps) {
      monitor_post(&worker->monitor, &(Stats){0});
    }
    if (answer == ANSWER_SAT && seat->attempt->simplified)
      variant_repair(&seat->attempt->simplified->variant, worker->model);
    worker->is_unfit = !choice;
    goes = seat_let_go(seat) && answer == ANSWER_UNKNOWN && !failed(&worker->failure) &&
           !stop_requested(&worker->monitor.stop);
  }
  return seat_end_trials(seat, answer);
}

// CUDA is not started for a formula that the search cannot take, or that CDCL is likely to win
// soon.
bool seat_awaits_gpu(Seat *seat) {
  Job *job = seat->job;
  const Tuning *tuning = &job->options->tuning;
  Monitor *monitor = &seat->worker.monitor;
  const StrategyKind *forced = seat->attempt->forced;
  monitor_post(monitor, &(Stats){.idle = true});
  Seat *first = seat->champion ? seat->champion : seat;
  const Choice *choice = seat_choice(first, &(Failure){0});
  const bool is_large = !choice || choice->plans[0].breadth > tuning->race_large;
  seat_let_go(first);
  const bool fits =
      choice || (seat->champion && search_takes(&job->formula, forced, &(Failure){0}));
  const bool waits = fits && is_large && engine_races(job->options, ENGINE_CDCL) &&
                     !machine_is_open(job->machine, seat->gpu);
  const double end = job->began + (choice ? tuning->race_large_gpu_delay : tuning->challenge_delay);
  while (waits && clock_seconds() < end && !stop_requested(&monitor->stop))
    (void)usleep(POLL_MICROSECONDS);
  monitor_post(monitor, &(Stats){0});
  return fits && !stop_requested(&monitor->stop);
}

static Answer run_search(Worker *worker) {
  Seat *seat = worker->context;
  Job *job = seat->job;
  Answer answer = ANSWER_UNKNOWN;
  const bool goes =
      !worker->drives_gpu || worker->demanded || seat->lease.enlisted || seat_awaits_gpu(seat);
  Device *device = goes ? seat_take_device(seat, job->threads) : NULL;
  if (device) {
    answer = seat_solve(seat, device);
    seat_give_back(seat);
  }
  // The user hears of it before another device gets the cubes, and perhaps the answer.
  if (worker->drives_gpu && !worker->demanded && failed(&worker->failure) && !worker->is_unfit)
    job_notice(job, false, "going on without the GPU: %s", worker->failure.message);
  queue_leave(&seat->attempt->queue, &seat->lease);
  return answer;
}

static double head_start(const Job *job, bool alone) {
  return alone || job->options->sat ? 0 : job->options->tuning.race_head_start;
}

static void enter_cdcl(Seat *seat, bool alone) {
  seat->worker.delay = head_start(seat->job, alone);
  seat->worker.terms = (Terms){.cores = 1};
}

#if HAVE_CADICAL

static Answer run_cdcl(Worker *worker) {
  Seat *seat = worker->context;
  Job *job = seat->job;
  const JobOptions *given = job->options;
  CdclOptions options = {.seed = given->seed,
                         .expected = given->sat     ? ANSWER_SAT
                                     : given->unsat ? ANSWER_UNSAT
                                                    : ANSWER_UNKNOWN,
                         .proof = seat->proof ? stream_drat(seat->proof) : NULL,
                         .plain = given->plain,
                         .words = given->cdcl_words,
                         .conflicts =
                             given->conflicts == NO_CONFLICT_LIMIT ? NULL : &given->conflicts};
  if (cdcl_needs_numbering(&job->formula) && !(options.numbering = job_cnf(job, &worker->failure)))
    return ANSWER_UNKNOWN;
  if (!seat_equip_cdcl(seat, &options))
    return ANSWER_UNKNOWN;
  Cdcl *solver = NULL;
  const Answer answer = cdcl_solve(job_formula(job), &options, &worker->monitor, &solver,
                                   worker->model, &worker->failure);
  seat->remains = solver;
  if (answer == ANSWER_UNKNOWN && options.conflicts && !failed(&worker->failure) &&
      !stop_requested(&worker->monitor.stop)) {
    __atomic_store_n(&job->limit, "conflict limit", __ATOMIC_RELAXED);
    stop_raise(&job->stop);
  }
  return answer;
}

static void close_cdcl(void *solver) { cdcl_destroy(solver); }

#else

static Answer run_cdcl(Worker *worker) {
  fail(&worker->failure, "this build has no CDCL engine: it needs CaDiCaL (libcadical-dev)");
  return ANSWER_UNKNOWN;
}

#define close_cdcl NULL

#endif

// While it advances, one walker does as well as many. More try their luck once it has stalled.
static void enter_walk(Seat *seat, bool alone) {
  const Job *job = seat->job;
  const Tuning *tuning = &job->options->tuning;
  const bool favoured = alone || job->options->sat;
  const uint32_t lucky = max_u32(1, (uint32_t)(tuning->race_walk_cores * (job->threads - 1)));
  const uint32_t most = job->options->repeatable ? 1 : job->threads;
  const double loading = tuning->race_walk_delay * (double)formula_literals(&job->formula);
  seat->worker.demanded = seat->worker.drives_gpu && alone;
  seat->worker.delay = favoured ? 0 : head_start(job, alone) + loading;
  seat->worker.terms = (Terms){tuning->race_walk_advance, tuning->race_walk_patience,
                               favoured ? 1 : tuning->race_walk_stalled, favoured ? most : 1,
                               favoured ? most : lucky};
}

Answer seat_walk(Seat *seat, Device *device) {
  Worker *worker = &seat->worker;
  const JobOptions *given = seat->job->options;
  const Cnf *cnf = job_cnf(seat->job, &worker->failure);
  const WalkOptions options = {.tuning = &given->tuning,
                               .seed = given->seed +
                                       ((uint64_t)(worker->drives_gpu ? seat->gpu : 0) << 32),
                               .memory = worker->drives_gpu ? given->memory * MEBIBYTE : 0,
                               .repeatable = given->repeatable,
                               .simplify = given->simplify,
                               .symmetry = given->symmetry};
  return cnf ? walk_solve(cnf, device, &options, &worker->monitor, worker->model, &worker->failure)
             : ANSWER_UNKNOWN;
}

static Answer run_walk(Worker *worker) {
  Seat *seat = worker->context;
  Device *device = seat_take_device(seat, worker->terms.stalled_cores);
  if (!device)
    return ANSWER_UNKNOWN;
  const Answer answer = seat_walk(seat, device);
  seat_give_back(seat);
  return answer;
}

const EngineKind ENGINES[ENGINE_COUNT] = {
    {"the membrane search drops out", CAN_MEET_ANY_GOAL | CAN_REFUTE | CAN_LEASE, enter_search,
     run_search, NULL},
    {"CDCL drops out", CAN_MEET_ANY_GOAL | CAN_REFUTE, enter_cdcl, run_cdcl, close_cdcl},
    {"the walk drops out", CAN_DECIDE | CAN_TAKE_GPU, enter_walk, run_walk, NULL}};
const char *const ENGINE_NAMES[] = {"auto", "membrane", "cdcl", "walk", NULL};
static_assert(COUNT_OF(ENGINE_NAMES) == ENGINE_COUNT + 2, "a name for each engine");

// An engine that cannot refute has nothing to prove, and no use where no model is expected.
bool engine_races(const JobOptions *options, uint32_t engine) {
  const unsigned can = ENGINES[engine].can;
  if (options->engine)
    return options->engine == 1 + engine;
  return can & CAN_REFUTE ? can_meet(can, options->goal)
                          : !options->unsat && !needs_all_models(options->goal);
}

bool engine_takes_gpus(const JobOptions *options) {
  return options->engine && ENGINES[options->engine - 1].can & CAN_TAKE_GPU &&
         options->placement.place >= PLACE_GPU;
}

Seat *job_add_seat(Job *job, uint32_t engine, int32_t gpu, bool racing) {
  const EngineKind *kind = &ENGINES[engine];
  pthread_mutex_lock(&job->lock);
  Seat *seat = &job->seats[job->seat_count++];
  *seat = (Seat){.worker = {.name = ENGINE_NAMES[1 + engine],
                            .dropout = kind->dropout,
                            .run = kind->run,
                            .context = seat,
                            .can_refute = kind->can & CAN_REFUTE,
                            .drives_gpu = gpu >= 0,
                            .monitor = monitor_make(&job->stop, job->threads)},
                 .job = job,
                 .engine = kind,
                 .attempt = &job->attempts[0],
                 .gpu = (uint32_t)gpu,
                 .proof = job->streams[engine]};
  if (racing) {
    kind->enter(seat, job->options->engine != 0);
    race_enter(&job->race, &seat->worker);
  }
  pthread_mutex_unlock(&job->lock);
  return seat;
}
