// The jobs that run on the caller's thread and on one device: estimating, splitting and simulating.
#include <inttypes.h>
#include <stdlib.h>

#include "base/thread.h"
#include "src/job/state.h"
#include "src/psystem/psystem.h"
#include "src/search/split.h"

typedef void Work(Seat *seat, Device *device, Result *result);

// Works on the GPU if there is one, and else on so many threads.
static void run_on_one_device(Job *job, Work *work, uint32_t threads, Result *result) {
  const Place place = job->options->placement.place;
  if (!job_clear_seats(job, 1, &result->failure))
    return;
  Seat *seat = job_add_seat(job, ENGINE_MEMBRANE, place == PLACE_CPU ? -1 : 0, false);
  Device *device = seat_take_device(seat, threads);
  if (place == PLACE_AUTO && failed(&seat->worker.failure)) {
    job_notice(job, false, "going on without the GPU: %s", seat->worker.failure.message);
    seat = job_add_seat(job, ENGINE_MEMBRANE, -1, false);
    device = seat_take_device(seat, threads);
  }
  if (device) {
    work(seat, device, result);
    seat_give_back(seat);
  }
  if (failed(&seat->worker.failure))
    fail(&result->failure, "%s", seat->worker.failure.message);
}

static void *direct(void *race) {
  while (race_direct(race)) {
  }
  return NULL;
}

// The other engines share one core for as long as the sampling lasts.
static bool start_rivals(Job *job, pthread_t *director) {
  job->race.cores = 1;
  for (uint32_t engine = 0; engine < ENGINE_COUNT; engine++)
    if (!(ENGINES[engine].can & CAN_LEASE) && engine_races(job->options, engine))
      job_add_seat(job, engine, -1, true);
  return job->race.count && thread_start(director, direct, &job->race, &(Failure){0});
}

static void sample(Seat *seat, Device *device, Result *result) {
  Job *job = seat->job;
  const JobOptions *options = job->options;
  Failure *failure = &seat->worker.failure;
  const double foreseen = seat_tune_ahead(seat, device, options->tuning.trial_estimate);
  const double learned = seat_try_learning(seat, device, foreseen);
  const double began = clock_seconds(), seconds = options->tuning.sample_seconds;
  job->stop.deadline = began + seconds * options->tuning.sample_overrun;
  if (!needs_all_models(options->goal))
    seat->proof = job->streams[ENGINE_MEMBRANE] =
        stream_open(&(ProofFile){.descriptor = -1, .binary = options->binary}, false, 0, failure);
  pthread_t director;
  const bool has_rivals = start_rivals(job, &director);
  const Choice *choice = seat_choice(seat, failure);
  const Search search = seat_search(seat, choice, device);
  job->estimate = (Estimate){.lopsided = true};
  if (choice)
    search_estimate(&search, options->seed, began + seconds, &job->estimate);
  seat_let_go(seat);
  stop_raise(&job->stop);
  if (has_rivals)
    pthread_join(director, NULL);
  if (stop_requested(job->stop.parent))
    return;
  *result = (Result){.finished = "estimate", .estimate = &job->estimate};
  Worker *rival = has_rivals ? race_winner(&job->race) : NULL;
  if (rival) {
    const Stats stats = monitor_read(&rival->monitor);
    result->rival = rival->name;
    result->rival_seconds = stats.began + stats.seconds - began;
  } else if (learned > 0) {
    result->rival = "learning";
    result->rival_seconds = learned;
  }
}

static void estimate(Job *job, Result *result) {
  run_on_one_device(job, sample, job->threads - (!job->options->engine && job->threads > 1),
                    result);
}

static void write_shares(Seat *seat, Device *device, Result *result) {
  Job *job = seat->job;
  const uint32_t shares = job->options->shares;
  Failure *failure = &seat->worker.failure;
  if (job->proof)
    seat->proof = job->streams[ENGINE_MEMBRANE] = job_begin_cover(job, failure);
  if (failed(failure))
    return;
  seat_tune_ahead(seat, device, job->options->tuning.trial_split);
  const Choice *choice = seat_choice(seat, failure);
  const Search search = seat_search(seat, choice, device);
  const uint32_t wanted = choice ? search_plan_split(&search, shares) : 0;
  const Settings settings = job_settings(job);
  Label label = job->label;
  label.settings = settings.text[0] ? settings.text : NULL;
  Lists cubes = {0};
  if (wanted && search_split(&search, wanted, &cubes) &&
      (!seat->proof || job_commit_cover(job, seat->proof, &cubes, failure)) &&
      folder_fill(&job->folder, &label, &job->formula.clauses, &cubes, failure)) {
    job_notice(job, false, "split: %zu cubes in %u shares", cubes.count, shares);
    *result = (Result){.finished = "split",
                       .proof_bytes = seat->proof ? stream_drat(seat->proof)->bytes : 0};
  }
  seat_let_go(seat);
  lists_free(&cubes);
}

static void split(Job *job, Result *result) {
  run_on_one_device(job, write_shares, job->threads, result);
}

static void run_psystem(Seat *seat, Device *device, Result *result) {
  Job *job = seat->job;
  Worker *worker = &seat->worker;
  const PsystemOptions options = {
      .mode = job->options->simulation == SIMULATION_HYBRID ? PSYSTEM_HYBRID : PSYSTEM_STEPWISE,
      .mapping = job->options->mapping,
      .tuning = &job->options->tuning,
      .trace = job->options->trace ? job->observer.configuration : NULL,
      .explains = job->options->verbose,
      .forecast = job->observer.forecast,
      .listener = job->observer.listener};
  pthread_mutex_lock(&job->lock);
  worker->name = "p-system";
  pthread_mutex_unlock(&job->lock);
  if (!(worker->model = calloc(PSYSTEM_MAX_VARIABLES + 1, sizeof *worker->model))) {
    fail(&worker->failure, "out of memory");
    return;
  }
  const PsystemResult found = psystem_run(&job->formula, device, &options, &worker->monitor,
                                          worker->model, &worker->failure);
  (void)snprintf(job->models, sizeof job->models, "%" PRIu64, found.models);
  if (found.answer != ANSWER_UNKNOWN)
    *result = (Result){found.answer, found.answer == ANSWER_SAT ? worker->model : NULL,
                       .models = job->models};
}

static void simulate(Job *job, Result *result) {
  run_on_one_device(job, run_psystem, job->threads, result);
}

const JobKind ESTIMATE_JOB = {"--estimate", CAN_DECIDE | CAN_COUNT | CAN_LIST, estimate};
const JobKind SPLIT_JOB = {"--split", CAN_DECIDE | CAN_PROVE | CAN_COUNT, split};
const JobKind SIMULATE_JOB = {"-s", CAN_DECIDE | CAN_COUNT, simulate};
