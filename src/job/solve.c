// The usual job: a race for the answer, with its proof, its count or list, and its checkpoint.
#include "src/job/state.h"

static bool make_queue(Job *job, Attempt *attempt, Failure *failure) {
  CubeQueue *queue = &attempt->queue;
  if (attempt->has_queue) {
    queue_set_closed(queue, false);
    return true;
  }
  attempt_clear(attempt);
  attempt->has_queue = job_fill_queue(job, queue, failure);
  queue->checkpointed = job->options->checkpoint && attempt == job->attempts;
  return attempt->has_queue;
}

static bool write_checkpoint(Job *job, const Lists *cubes, Label label, Failure *failure) {
  const Settings settings = job_settings(job);
  label.kind = KIND_CHECKPOINT;
  label.settings = settings.text[0] ? settings.text : NULL;
  pthread_mutex_lock(&job->files);
  const bool saved =
      checkpoint_save(&job->checkpoint, &label, &job->formula.clauses, cubes, failure);
  pthread_mutex_unlock(&job->files);
  return saved;
}

static bool save_open_work(Job *job, Failure *failure) {
  if (!job->options->checkpoint)
    return true;
  Lists cubes = {0};
  Label label = job->label;
  const bool saved = queue_snapshot(&job->attempts[0].queue, &cubes, &label.weights, &label.models)
                         ? write_checkpoint(job, &cubes, label, failure)
                         : fail(failure, "out of memory");
  lists_free(&cubes);
  return saved;
}

// If this fails the answer stands, and so does the earlier file.
static void save_no_work(Job *job, const char *models) {
  Label label = job->label;
  label.models = models;
  Failure failure = {0};
  if (job->options->checkpoint && !write_checkpoint(job, &(Lists){0}, label, &failure))
    job_notice(job, false, "warning: %s", failure.message);
}

// In a race each engine writes a stream of its own. The search's goes straight to the proof's file
// if that can be emptied again.
static bool open_stream(Job *job, uint32_t engine, bool contested, Failure *failure) {
  const unsigned can = ENGINES[engine].can;
  if (!job->proof || !can_meet(can, GOAL_PROVE))
    return true;
  const bool budgeted = contested && can & CAN_LEASE;
  const double budget = budgeted ? job->options->tuning.proof_budget * (double)MEBIBYTE : 0;
  pthread_mutex_lock(&job->files); // a draft has a name for a moment
  job->streams[engine] =
      stream_open(job->proof, contested && !(budgeted && job->proof->path), budget, failure);
  pthread_mutex_unlock(&job->files);
  return job->streams[engine] != NULL;
}

static bool enter_engines(Job *job, Failure *failure) {
  const JobOptions *options = job->options;
  const uint32_t gpus = machine_count_gpus(job->machine, failure);
  if (failed(failure) || !job_clear_seats(job, gpus, failure) ||
      !make_queue(job, &job->attempts[0], failure) ||
      (job_has_challenger(job) && !make_queue(job, &job->attempts[1], failure)))
    return false;
  for (uint32_t engine = 0; engine < ENGINE_COUNT; engine++) {
    const bool leases = ENGINES[engine].can & CAN_LEASE;
    if (!engine_races(options, engine) || (job->is_rerun && !leases))
      continue;
    if (!open_stream(job, engine, !options->engine && !job->is_rerun, failure))
      return false;
    const bool on_gpus = leases || engine_takes_gpus(options);
    if (!on_gpus || options->placement.place <= PLACE_CPU)
      job_add_seat(job, engine, -1, true);
    for (uint32_t gpu = 0; on_gpus && gpu < gpus; gpu++) {
      Seat *seat = job_add_seat(job, engine, (int32_t)gpu, true);
      if (job_has_challenger(job))
        enter_challengers(job, seat);
    }
  }
  job_favour_short_proofs(job);
  return true;
}

// Returns the winner, or NULL after a stop or with a failure.
static const Seat *run_race(Job *job, Failure *failure) {
  if (!enter_engines(job, failure) || !save_open_work(job, failure))
    return NULL;
  Race *race = &job->race;
  if (job->options->checkpoint)
    pthread_mutex_lock(&job->files);
  for (double saved = clock_seconds(), now = saved; race_direct(race);) {
    const double before = now;
    now = clock_seconds();
    job_share_gpus(job, now - before);
    job_tell_proofs_cost(job);
    if (now < saved + job->options->tuning.checkpoint_seconds)
      continue;
    if (!save_open_work(job, failure))
      stop_raise(&job->stop);
    saved = clock_seconds();
  }
  stop_raise(&job->stop);
  for (size_t i = 0; i < COUNT_OF(job->attempts) && job->attempts[i].has_queue; i++)
    queue_set_closed(&job->attempts[i].queue, true);
  if (failed(&race->failure))
    fail(failure, "%s", race->failure.message);
  const Worker *winner = failed(failure) ? NULL : race_winner(race);
  if (!winner && !save_open_work(job, &job->last_write))
    fail(failure, "%s", job->last_write.message);
  if (job->options->checkpoint)
    pthread_mutex_unlock(&job->files);
  pthread_mutex_lock(&job->lock);
  job->winner = winner ? winner->context : NULL;
  pthread_mutex_unlock(&job->lock);
  return job->winner;
}

// False without a failure if the winner's stream was given up.
static bool commit_proof(Job *job, const Seat *winner, Result *result) {
  ProofStream *search = job->streams[ENGINE_MEMBRANE];
  const bool committed =
      (!search || search == winner->proof || stream_give_up(search, &result->failure)) &&
      stream_commit(winner->proof, &result->failure);
  result->proof_bytes = committed ? stream_drat(winner->proof)->bytes : 0;
  return committed;
}

// A challenger writes no proof until it has won.
static bool prove(Job *job, const Seat *winner, Result *result) {
  if (winner->proof && commit_proof(job, winner, result))
    return true;
  const StrategyKind *forced = winner->attempt->forced;
  if (failed(&result->failure) ||
      !stream_give_up(job->streams[ENGINE_MEMBRANE], &result->failure) ||
      !job_clear_seats(job, 0, &result->failure))
    return false;
  job_notice(job, false, "the membrane search found no model, and runs again to write the proof");
  job->attempts[0].forced = forced;
  job->attempts[0].has_queue = false;
  job->is_rerun = true;
  winner = run_race(job, &result->failure);
  return winner && commit_proof(job, winner, result);
}

static void solve(Job *job, Result *result) {
  const Seat *winner = run_race(job, &result->failure);
  const Enumerator *enumerator = job->attempts[0].queue.enumerator;
  if (enumerator && enumerator_is_full(enumerator)) {
    *result = (Result){.answer = ANSWER_SAT, .limit = "model limit"};
    return;
  }
  if (!winner)
    return;
  if (winner->worker.answer == ANSWER_SAT) {
    *result = (Result){.answer = ANSWER_SAT, .model = winner->worker.model};
    return;
  }
  result->models = job_models(job, winner, &result->failure);
  if (failed(&result->failure))
    return;
  save_no_work(job, result->models);
  if (!job->proof || prove(job, winner, result))
    result->answer = result->models && strcmp(result->models, "0") != 0 ? ANSWER_SAT : ANSWER_UNSAT;
}

const JobKind SOLVE_JOB = {"solving", CAN_MEET_ANY_GOAL | CAN_LEASE, solve};

// After a stop, models would be listed again, and the finished work would have no proof.
const JobKind CHECKPOINT_JOB = {"--checkpoint", CAN_DECIDE | CAN_COUNT | CAN_LEASE, solve};
