// One formula. The main thread does the job, and the watcher may end the run at any moment.
#include "cli/run.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/files.h"
#include "cli/heaps.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "cli/summary.h"

static const double CHECKPOINT_SECONDS = 1.7; // harnesses kill 2 s after their signal
static const double REPORT_SECONDS = 1;       // after the limit, if nobody reads the output
static const double TICK_SECONDS = 0.05;

typedef struct Run {
  const Options *options;
  double began;
  Job *job;
  const Formula *formula;
  Stop stop;
  Progress progress;
  pthread_mutex_t ending; // whoever takes it for good has the last word; it also guards `stats`
  FILE *stats;
} Run;

// The figures come first, for whoever acts on the `s` line; losing them does not lose the answer.
static _Noreturn void end_run(Run *run, Result *result) {
  pthread_mutex_lock(&run->ending);
  const bool is_done = result->answer != ANSWER_UNKNOWN || result->finished;
  if (is_done)
    signals_lift_limit();
  stop_raise(&run->stop);
  const bool is_kept =
      is_done || !run->job ||
      job_abandon(run->job, run->options->job.checkpoint ? CHECKPOINT_SECONDS : TICK_SECONDS,
                  &result->failure);
  const Summary summary = summarize(run->options, run->options->inputs[0], run->job, result,
                                    clock_seconds() - run->began);
  Failure failure = result->failure;
  if (run->stats == stdout)
    output_lock();
  if (run->stats) {
    stats_write(&summary, run->stats);
    file_finish(run->stats, run->options->stats, &failure);
  }
  output_lock();  // for good
  output_flush(); // listed models come before an error too
  if (!is_kept && run->options->job.checkpoint)
    comment("warning: the checkpoint was not written in time, so it may be an earlier one");
  if (!failed(&result->failure)) {
    print_report(&summary);
    print_result(&summary);
  }
  if (failed(&failure))
    print_error(failure.message);
  if (!is_done && !failed(&result->failure) && signals_caught())
    die_of_signal(signals_caught());
  static const int STATUSES[] = {
      [ANSWER_UNKNOWN] = EXIT_LIMIT, [ANSWER_SAT] = EXIT_SAT, [ANSWER_UNSAT] = EXIT_UNSAT};
  _exit(failed(&failure) ? EXIT_ERROR : STATUSES[result->answer]);
}

static void watch(void *context, bool must_stop) {
  Run *run = context;
  if (must_stop)
    end_run(run, &(Result){0});
  if (!run->job)
    return;
  if (run->options->job.all) // models are written in large blocks, yet none waits for long
    output_flush();
  if (!run->options->quiet)
    progress_show(&run->progress, run->job, clock_seconds() - run->began);
}

static void print_notice(void *listener, bool detail, const char *line) {
  if (!detail || ((const Run *)listener)->options->verbosity > 0)
    comment("%s", line);
}

static void print_listed(void *listener, const bool *model) {
  print_model(model, ((const Run *)listener)->formula, LIST_WIDTH);
}

static void print_step(void *listener, const StepTrace *step) {
  (void)listener;
  comment("step %" PRIu64 ": batch %u, dissolved %u, satisfied %u, children %u, pool %u",
          step->step, step->batch, step->dissolved, step->satisfied, step->children, step->pool);
}

static void print_configuration(void *listener, const char *line) {
  (void)listener;
  comment("%s", line);
}

static void print_forecast(void *listener, double seconds) {
  (void)listener;
  if (seconds >= 2)
    comment("simulating every membrane will take about %s; without -s, the search dissolves "
            "nearly all of them and usually answers within a second",
            describe_duration(seconds).text);
}

static bool is_pipe(const char *path) {
  struct stat status;
  return path && stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

// No limit or signal ends the run before its figures and results have their files, unless one is a
// named pipe, which waits for its reader. The folder comes first: the other files may lie in it.
static bool start_run(Run *run, Failure *failure) {
  const Options *options = run->options;
  const double grace = REPORT_SECONDS + (options->job.checkpoint ? CHECKPOINT_SECONDS : 0);
  pthread_mutex_lock(&run->ending);
  const bool started =
      signals_watch(options->time_limit, grace, TICK_SECONDS, watch, run, failure) &&
      (run->job ? job_prepare(run->job, failure) : fail(failure, "out of memory"));
  const bool waits = is_pipe(options->stats) || is_pipe(options->results);
  if (waits)
    pthread_mutex_unlock(&run->ending);
  FILE *stats = options->stats ? file_create(options->stats, options, failure) : NULL;
  file_take_results(options, failure);
  if (waits)
    pthread_mutex_lock(&run->ending);
  run->stats = stats;
  pthread_mutex_unlock(&run->ending);
  const char *checkpoint = options->job.checkpoint;
  if (checkpoint && (strcmp(checkpoint, "-") == 0 || file_is(stdout, checkpoint) ||
                     file_is(stderr, checkpoint) || (stats && file_is(stats, checkpoint))))
    return fail(failure, "the checkpoint needs a file of its own, not %s", checkpoint);
  return started && !failed(failure);
}

// A named pipe blocks here until it has a reader.
static FILE *open_proof(const Options *options, ProofFile *proof, Failure *failure) {
  FILE *file = file_create(options->job.proof, options, failure);
  if (!file)
    return NULL;
  if (file == stdout)
    output_end_with_reader();
  else if (options->stats && file_is(file, options->stats))
    fail(failure, "the proof and --stats cannot share %s", options->stats);
  struct stat status;
  const bool is_regular =
      file != stdout && fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
  *proof = (ProofFile){.descriptor = fileno(file),
                       .binary = options->job.binary && file != stdout,
                       .shared = file == stdout ? stdout : NULL,
                       .path = is_regular ? options->job.proof : NULL};
  return file;
}

// Only once its proof is closed may a formula be called unsatisfiable.
static Result do_job(Run *run) {
  const JobOptions *options = &run->options->job;
  Result start = {0};
  ProofFile proof;
  FILE *file = options->proof ? open_proof(run->options, &proof, &start.failure) : NULL;
  if (failed(&start.failure))
    return start;
  print_banner(run->options);
  if (!job_read(run->job, &run->stop, &start.failure))
    return start;
  const JobReport report = job_report(run->job);
  run->formula = report.formula;
  print_input(&report);
  arrange_heaps(options, formula_literals(report.formula));
  const Result result = job_run(run->job, options->threads, file ? &proof : NULL, &run->stop);
  if (!file || !(result.answer == ANSWER_UNSAT || result.finished))
    return result;
  if (!file_finish(file, options->proof, &start.failure))
    return start;
  comment("proof: %" PRIu64 " bytes of %s %s", result.proof_bytes, proof.binary ? "binary" : "text",
          options->lrat ? "LRAT" : "DRAT");
  return result;
}

void run_one_formula(const Options *options, Machine *machine, double began) {
  static Run run = {.ending = PTHREAD_MUTEX_INITIALIZER};
  const Observer observer = {print_notice,        print_listed,   print_step,
                             print_configuration, print_forecast, &run};
  run.options = options;
  run.began = began;
  run.job = job_create(machine, &options->job, options->inputs[0], &observer);
  Result result = {0};
  if (start_run(&run, &result.failure))
    result = do_job(&run);
  end_run(&run, &result);
}
