// Many formulas. Each core takes file after file, and gives each a short try. A file that needs
// more waits, with its clock stopped, until it can have the whole machine.
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/thread.h"
#include "cli/files.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/run.h"
#include "cli/signals.h"
#include "cli/summary.h"

static const double TICK_SECONDS = 0.1;
static const double OVERDUE_SECONDS = 0.2; // past its limit, a job is reported as it stands

enum { EXIT_ALL_ANSWERED = 0, EXIT_SOME_OPEN = 2 };

// The file that one thread has in hand.
typedef struct Turn {
  struct Batch *batch;
  const char *input; // NULL once it has been reported
  Job *job;
  double spent, resumed; // its seconds up to `resumed`, which is 0 while its clock is stopped
} Turn;

typedef struct Batch {
  const Options *options;
  Machine *machine;
  double began;
  pthread_rwlock_t cores; // read for one core, and written for all
  pthread_mutex_t lock;   // of the rest, and of the turns
  FILE *stats;
  Turn *turns;
  size_t turn_count, started, reported, errors, answers[ANSWER_UNSAT + 1], open;
} Batch;

static _Noreturn void end_batch(Batch *batch, Failure *failure) {
  output_lock();
  comment("files: %zu satisfiable, %zu unsatisfiable, %zu unknown, %zu errors, in %s",
          batch->answers[ANSWER_SAT], batch->answers[ANSWER_UNSAT], batch->answers[ANSWER_UNKNOWN],
          batch->errors, describe_duration(clock_seconds() - batch->began).text);
  if (batch->stats)
    file_finish(batch->stats, batch->options->stats, failure);
  if (failed(failure))
    print_error(failure->message);
  if (batch->reported < batch->options->input_count + (batch->open > 0) && signals_caught())
    die_of_signal(signals_caught());
  _exit(failed(failure) || batch->errors ? EXIT_ERROR
        : batch->open                    ? EXIT_SOME_OPEN
                                         : EXIT_ALL_ANSWERED);
}

static double seconds_of(const Turn *turn) {
  return turn->spent + (turn->resumed > 0 ? clock_seconds() - turn->resumed : 0);
}

// Takes the batch locked. The last report ends the process.
static void report(Turn *turn, const Result *result) {
  Batch *batch = turn->batch;
  if (!turn->input)
    return;
  const Summary summary =
      summarize(batch->options, turn->input, turn->job, result, seconds_of(turn));
  const char *error = failed(&result->failure) ? result->failure.message : NULL;
  output_lock();
  if (batch->stats) {
    stats_write(&summary, batch->stats);
    (void)(fflush(batch->stats) == 0); // a failure shows at the end
  }
  if (!error)
    print_report(&summary);
  print_result(&summary);
  Failure named = {0};
  if (error && strncmp(error, turn->input, strlen(turn->input)) != 0)
    fail(&named, "%.400s: %s", turn->input, error);
  if (error)
    print_error(failed(&named) ? named.message : error);
  output_unlock();
  turn->input = NULL;
  ++*(error ? &batch->errors : &batch->answers[result->answer]);
  batch->open += !error && result->answer == ANSWER_UNKNOWN && !result->finished;
  if (++batch->reported == batch->options->input_count)
    end_batch(batch, &(Failure){0});
}

static void watch(void *context, bool must_stop) {
  Batch *batch = context;
  const Options *options = batch->options;
  pthread_mutex_lock(&batch->lock);
  for (Turn *turn = batch->turns; turn < batch->turns + batch->turn_count; turn++)
    if (must_stop ||
        (options->time_limit > 0 && seconds_of(turn) > options->time_limit + OVERDUE_SECONDS))
      report(turn, &(Result){0});
  if (must_stop)
    end_batch(batch, &(Failure){0});
  if (!options->quiet)
    progress_show_files(batch->reported, options->input_count, clock_seconds() - batch->began);
  pthread_mutex_unlock(&batch->lock);
}

static void print_notice(void *listener, bool detail, const char *line) {
  const Turn *turn = listener;
  pthread_mutex_lock(&turn->batch->lock);
  if (turn->input && (!detail || turn->batch->options->verbosity > 0))
    comment("%s: %s", turn->input, line);
  pthread_mutex_unlock(&turn->batch->lock);
}

// Starts or stops the file's clock. Returns the end of its time, if that is so long in all.
static Stop set_clock(Turn *turn, bool running, double seconds) {
  pthread_mutex_lock(&turn->batch->lock);
  turn->spent = seconds_of(turn);
  turn->resumed = running ? clock_seconds() : 0;
  pthread_mutex_unlock(&turn->batch->lock);
  return (Stop){.deadline = running && seconds > 0 ? turn->resumed + seconds - turn->spent : 0};
}

static bool read_input(Turn *turn, Failure *failure) {
  const Stop stop = set_clock(turn, true, turn->batch->options->time_limit);
  const bool is_read = job_read(turn->job, &stop, failure);
  set_clock(turn, false, 0);
  const DimacsNotes *notes = job_report(turn->job).notes;
  for (uint32_t i = 0; notes && i < notes->warning_count; i++)
    print_notice(turn, false, notes->warnings[i]);
  return is_read;
}

// The job looks at its stop for as long as it lives.
static Result run_job(Turn *turn, uint32_t threads, double seconds, Stop *stop) {
  *stop = set_clock(turn, true, seconds);
  const Result result = job_run(turn->job, threads, NULL, stop);
  set_clock(turn, false, 0);
  return result;
}

// A large file is not even read beside others, so that the memory of one is enough. The clock must
// have no say in a repeatable run, and an estimate is of the whole machine.
static Result solve(Turn *turn, const char *input, Stop stops[2]) {
  Batch *batch = turn->batch;
  const JobOptions *options = &batch->options->job;
  const double limit = batch->options->time_limit;
  const double try = fmin(options->tuning.batch_try, limit > 0 ? limit / 2 : INFINITY);
  struct stat status;
  const bool is_large = stat(input, &status) == 0 &&
                        (double)status.st_size > options->tuning.batch_large * (double)MEBIBYTE;
  Result result = {0};
  if (!is_large && !read_input(turn, &result.failure))
    return result;
  if (!is_large && batch->turn_count > 1 && try > turn->spent && !options->repeatable &&
      !options->estimate) {
    pthread_rwlock_rdlock(&batch->cores);
    result = run_job(turn, 1, try, &stops[0]);
    pthread_rwlock_unlock(&batch->cores);
    if (result.answer != ANSWER_UNKNOWN || result.limit || failed(&result.failure))
      return result;
  }
  pthread_rwlock_wrlock(&batch->cores);
  if (!is_large || read_input(turn, &result.failure))
    result = run_job(turn, options->threads, limit, &stops[1]);
  pthread_rwlock_unlock(&batch->cores);
  return result;
}

static void *take_files(void *argument) {
  Turn *turn = argument;
  Batch *batch = turn->batch;
  const Observer observer = {.notice = print_notice, .listener = turn};
  pthread_mutex_lock(&batch->lock);
  while (batch->started < batch->options->input_count) {
    const char *input = batch->options->inputs[batch->started++];
    *turn = (Turn){batch, input, job_create(batch->machine, &batch->options->job, input, &observer),
                   0, 0};
    pthread_mutex_unlock(&batch->lock);
    Stop stops[2];
    const Result result =
        turn->job ? solve(turn, input, stops) : (Result){.failure = {"out of memory"}};
    pthread_mutex_lock(&batch->lock);
    report(turn, &result);
    pthread_mutex_unlock(&batch->lock);
    job_destroy(turn->job);
    pthread_mutex_lock(&batch->lock);
  }
  pthread_mutex_unlock(&batch->lock);
  return NULL;
}

void run_batch(const Options *options, Machine *machine) {
  static Batch batch = {.cores = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP,
                        .lock = PTHREAD_MUTEX_INITIALIZER};
  Failure failure = {0};
  batch.options = options;
  batch.machine = machine;
  batch.began = clock_seconds();
  batch.turn_count = min_size(options->job.threads, options->input_count);
  batch.turns = calloc(batch.turn_count, sizeof *batch.turns);
  for (size_t i = 0; batch.turns && i < batch.turn_count; i++)
    batch.turns[i].batch = &batch;
  batch.stats = options->stats ? file_create(options->stats, options, &failure) : NULL;
  if (!batch.turns || failed(&failure) || !file_take_results(options, &failure) ||
      !signals_watch(0, 0, TICK_SECONDS, watch, &batch, &failure)) {
    print_error(failed(&failure) ? failure.message : "out of memory");
    _exit(EXIT_ERROR);
  }
  print_banner(options);
  for (size_t i = 1; i < batch.turn_count; i++) // fewer threads do the same work
    (void)thread_detach(take_files, &batch.turns[i], &failure);
  take_files(&batch.turns[0]);
  for (;;)
    pause();
}
