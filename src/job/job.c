#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "src/job/state.h"

Job *job_create(Machine *machine, const JobOptions *options, const char *input,
                const Observer *observer) {
  Job *job = malloc(sizeof *job);
  if (!job)
    return NULL;
  *job = (Job){.machine = machine,
               .options = &job->own_options,
               .own_options = *options,
               .observer = *observer,
               .input = input,
               .files = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP,
               .checkpoint.descriptor = -1,
               .lock = PTHREAD_MUTEX_INITIALIZER,
               .cnf_once.lock = PTHREAD_MUTEX_INITIALIZER,
               .simplified.once.lock = PTHREAD_MUTEX_INITIALIZER};
  for (size_t i = 0; i < COUNT_OF(job->attempts); i++)
    job->attempts[i] = (Attempt){.tuning = options->tuning,
                                 .once.lock = PTHREAD_MUTEX_INITIALIZER,
                                 .proven.once.lock = PTHREAD_MUTEX_INITIALIZER,
                                 .lock = PTHREAD_MUTEX_INITIALIZER,
                                 .vacated = PTHREAD_COND_INITIALIZER};
  const StrategyKind *named = strategy_named(STRATEGY_NAMES[options->evolution]);
  // Only look-ahead cuts a formula into shares, whichever strategy is to work them off.
  job->attempts[0].forced =
      named && options->shares && !(named->can & CAN_FILL_POOL) ? NULL : named;
  return job;
}

static void end_seats(Job *job) {
  race_join(&job->race);
  pthread_mutex_lock(&job->lock);
  Seat *seats = job->seats;
  const uint32_t count = job->seat_count;
  job->winner = job->seats = NULL;
  job->seat_count = 0;
  free(job->race.claims);
  job->race = (Race){0};
  pthread_mutex_unlock(&job->lock);
  for (Seat *seat = seats; seat && seat < seats + count; seat++) {
    if (seat->lease.enlisted)
      queue_leave(&seat->attempt->queue, &seat->lease);
    if (seat->remains)
      seat->engine->close(seat->remains);
    free(seat->worker.model);
  }
  free(seats);
  for (uint32_t engine = 0; engine < ENGINE_COUNT; engine++) {
    stream_close(job->streams[engine]);
    job->streams[engine] = NULL;
  }
}

void job_destroy(Job *job) {
  if (!job)
    return;
  end_seats(job);
  job_close_proof(job);
  for (size_t i = 0; i < COUNT_OF(job->attempts); i++)
    attempt_clear(&job->attempts[i]);
  simplified_free(&job->simplified);
  simplified_free(&job->cdcl_proven);
  cnf_free(&job->cnf);
  counting_free(&job->counting);
  checkpoint_close(&job->checkpoint);
  formula_free(&job->formula);
  free(job);
}

void job_notice(Job *job, bool detail, const char *format, ...) {
  char line[2 * sizeof(Failure)];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  job->observer.notice(job->observer.listener, detail, line);
}

bool job_clear_seats(Job *job, uint32_t gpus, Failure *failure) {
  end_seats(job);
  job->stop.raised = false;
  job->simplifying = (Stop){.parent = &job->stop};
  const size_t most = 3 * gpus + ENGINE_COUNT + 1;
  Seat *seats = calloc(most, sizeof *seats);
  Claim *claims = calloc(most, sizeof *claims);
  pthread_mutex_lock(&job->lock);
  job->seats = seats;
  job->race = (Race){job->observer.notice,
                     job->observer.listener,
                     job->threads,
                     breaking_limit(job->formula.variables),
                     claims,
                     .stop.parent = &job->stop};
  pthread_mutex_unlock(&job->lock);
  return (seats && claims) || fail(failure, "out of memory");
}

Result job_run(Job *job, uint32_t threads, const ProofFile *proof, const Stop *stop) {
  Result result = {0};
  end_seats(job);
  job_close_proof(job);
  job->threads = threads;
  job->stop = (Stop){.parent = stop};
  if (job_reduce(job, &result.failure) && (!proof || job_open_proof(job, proof, &result.failure)))
    job->options->kind->run(job, &result);
  if (result.answer == ANSWER_UNSAT || result.finished)
    job_finish_proof(job, &result);
  if (result.model && !formula_satisfied(&job->formula, result.model))
    fail(&result.failure, "internal error: the model found does not satisfy the formula");
  if (result.answer == ANSWER_UNKNOWN)
    result.limit = __atomic_load_n(&job->limit, __ATOMIC_RELAXED);
  if (result.answer == ANSWER_UNKNOWN && !result.finished && !result.limit && !stop_requested(stop))
    fail(&result.failure, "internal error: the engines have ended without an answer");
  return failed(&result.failure) ? (Result){.failure = result.failure} : result;
}

// ThreadSanitizer does not know pthread_mutex_clocklock, so this polls.
bool job_abandon(Job *job, double seconds, Failure *failure) {
  enum { POLL_MICROSECONDS = 200 };
  const double end = clock_seconds() + seconds;
  if (job->folder.path)
    folder_abandon(&job->folder);
  for (; pthread_mutex_trylock(&job->files) != 0; (void)usleep(POLL_MICROSECONDS))
    if (clock_seconds() >= end)
      return false;
  if (failed(&job->last_write))
    fail(failure, "%s", job->last_write.message);
  return true;
}
