// The table of engines: when each joins a race, on what terms, and how it is called.
#include <math.h>

#include "src/cadical/cdcl.h"
#include "src/job/state.h"
#include "src/walk/walk.h"

static double head_start(const Job *job, bool alone) {
  return alone || job->options->sat ? 0 : job->options->tuning.race_head_start;
}

bool job_repeats_cdcl(const Job *job) {
  return job->options->engine == 1 + ENGINE_CDCL && (job->options->repeatable || job->threads == 1);
}

static void enter_cdcl(Seat *seat, bool alone) {
  seat->worker.delay = head_start(seat->job, alone);
  seat->worker.terms = (Terms){.cores = seat->job->threads};
}

#if HAVE_CADICAL

static bool has_portfolio(const JobOptions *options) {
  return options->conflicts == NO_CONFLICT_LIMIT && !needs_all_models(options->goal);
}

// A variant's steps cannot go into a proof that is being written. A large formula may be easy even
// so, and would take twice the memory.
static bool plans_ahead(const Seat *seat) {
  const Job *job = seat->job;
  return !seat->proof && job->threads > 2 && !job_repeats_cdcl(job) &&
         (double)formula_literals(&job->formula) <= job->options->tuning.cdcl_ahead;
}

// Each engine's proof must hold all cubes, and so must its count.
static bool shares_cubes(const Job *job) {
  const JobOptions *options = job->options;
  return options->goal == GOAL_DECIDE && options->kind->can & CAN_LEASE && !options->engine &&
         job->formula.cubes.count;
}

static void confine_queues(void *seat, size_t first, size_t end) {
  Job *job = ((Seat *)seat)->job;
  for (size_t i = 0; i < COUNT_OF(job->attempts) && job->attempts[i].has_queue; i++)
    queue_confine(&job->attempts[i].queue, first, end);
}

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
                             given->conflicts == NO_CONFLICT_LIMIT ? NULL : &given->conflicts,
                         .on_progress = shares_cubes(job) ? confine_queues : NULL,
                         .listener = seat,
                         .tuning = has_portfolio(given) ? &given->tuning : NULL,
                         .wants_variant = job_may_simplify(job),
                         .plans_ahead = plans_ahead(seat),
                         .repeatable = job_repeats_cdcl(job),
                         .plan = seat_plan_cdcl};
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
  seat->worker.terms = (Terms){.advance = tuning->race_walk_advance,
                               .patience = tuning->race_walk_patience,
                               .weight = favoured ? 1 : tuning->race_walk_weight,
                               .stalled_weight = favoured ? 1 : tuning->race_walk_stalled,
                               .cores = favoured ? most : 1,
                               .stalled_cores = favoured ? most : lucky};
}

Answer seat_walk(Seat *seat, Device *device) {
  Worker *worker = &seat->worker;
  const JobOptions *given = seat->job->options;
  const Cnf *cnf = job_cnf(seat->job, &worker->failure);
  if (cnf && seat->job->is_plain) {
    worker->terms.weight = fmax(worker->terms.weight, given->tuning.race_plain_walk);
    race_renew_terms(&seat->job->race, worker);
  }
  const WalkOptions options = {.tuning = &given->tuning,
                               .seed = given->seed +
                                       ((uint64_t)(worker->drives_gpu ? seat->gpu : 0) << 32),
                               .memory = worker->drives_gpu ? seat_memory(seat, false) : 0,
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
