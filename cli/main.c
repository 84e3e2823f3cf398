#include <malloc.h>
#include <string.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "cli/files.h"
#include "cli/keeping.h"
#include "cli/output.h"
#include "cli/run.h"
#include "cli/signals.h"
#include "cli/version.h"

static void stop_run(void *run, int signal) {
  keeping_stop();
  run_end(run, (Outcome){.signal = signal});
}

// glibc gives each thread a heap of its own, which reserves 64 MB of addresses against `ulimit -v`
// and grows by a system call for every page. Only CDCL allocates often, so one heap will do.
static void share_one_heap(void) {
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1);
#endif
}

// Takes the output locked. A named pipe waits for its reader, so the run may end meanwhile.
static bool open_stats(Run *run, Failure *failure) {
  const char *path = run->options.stats;
  if (!path)
    return true;
  struct stat status;
  const bool is_pipe = stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
  if (is_pipe)
    output_unlock();
  FILE *file = file_create(path, run->options.input, failure);
  if (is_pipe)
    output_lock();
  run->stats = file;
  return file != NULL;
}

// The lock keeps a limit or a signal from ending the run before its figures have a file. The folder
// comes first: the other files may lie in it, and a refused split must spare its proof.
static bool start_run(Run *run, Failure *failure) {
  const Options *options = &run->options;
  output_lock();
  const bool watched = signals_watch(options->time_limit, stop_run, run, failure);
  const bool has_folder =
      !options->split || folder_open(&run->folder, options->output, options->split, failure);
  const bool has_stats = open_stats(run, failure);
  output_unlock();
  return watched && has_folder && has_stats && proof_open(&run->proof, options, failure);
}

static bool read_formula(Run *run, Failure *failure) {
  const Formula *formula = &run->formula;
  const double began = clock_seconds();
  if (!dimacs_read(&(DimacsInput){run->options.input, -1, run->options.relaxed, NULL},
                   &run->formula, &run->notes, failure))
    return false;
  Failure cause = {0};
  if (!label_read(&run->formula, &run->label, &cause))
    return fail(failure, "%.400s is not a good checkpoint or share: %s", run->options.input,
                cause.message);
  output_lock();
  run->parse_seconds = clock_seconds() - began;
  run->is_read = true;
  output_unlock();
  for (uint32_t i = 0; i < run->notes.warning_count; i++)
    comment("warning: %s", run->notes.warnings[i]);
  comment("formula: %u variables, %zu clauses, %zu literals", formula->variables,
          formula->clauses.count, formula_literals(formula));
  return true;
}

// What a file has finished with is gone from its cubes, so it suits only some jobs.
static bool check_input(Run *run, Failure *failure) {
  const Options *options = &run->options;
  const Label *label = &run->label;
  if (options->proof && label->kind == KIND_CHECKPOINT)
    return fail(failure, "a checkpoint gives no proof, since its finished work has none; "
                         "use a finer --split instead");
  const bool adds_models = options->count && !options->all;
  if (label->models && strcmp(label->models, "0") != 0 && !adds_models && !options->split &&
      !options->estimate)
    return fail(failure,
                "this %s holds a count of models that are no longer in its cubes, so it "
                "goes on only with --count",
                NAMES_OF(KINDS)[label->kind]);
  return !(options->count || options->all) || check_countable(run, failure);
}

static void describe_cubes(const Run *run) {
  const size_t cubes = run->formula.cubes.count;
  if (run->label.kind == KIND_CHECKPOINT)
    comment("going on from a checkpoint: %zu cubes, %.3g%% done", cubes,
            100 * (1 - tiers_total(&run->label.tiers).work));
  else if (cubes)
    comment("cubes: %zu", cubes);
}

int main(int argc, char **argv) {
  static Run run;
  const Options *options = &run.options;
  Failure failure = {0};
  run.began = clock_seconds();
  if (!options_parse(&run.options, argc, argv, &failure)) {
    print_error(failure.message);
    return EXIT_ERROR;
  }
  output_begin(options->quiet, options->count);
  if (options->help || options->version) {
    if (options->help)
      options_print_help(stdout);
    else
      (void)puts(VERSION);
    output_flush();
    return 0;
  }

  share_one_heap();
  if (!start_run(&run, &failure))
    run_fail(&run, failure.message);
  comment("pcudasat " VERSION);
  if (!read_formula(&run, &failure) || !check_input(&run, &failure) ||
      !keeping_open(&run, &failure))
    run_fail(&run, failure.message);
  describe_cubes(&run);
  if (options->estimate)
    run_estimate(&run);
  if (options->split)
    run_split(&run);
  if (options->simulation != SIMULATION_NONE)
    run_simulate(&run);
  if (options->all)
    run_list(&run);
  if (options->count)
    run_count(&run);
  run_solve(&run);
}
