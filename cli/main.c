#include <malloc.h>

#include "cli/files.h"
#include "cli/output.h"
#include "cli/run.h"
#include "cli/signals.h"
#include "cli/version.h"
#include "kernels/clock.h"

static void stop_run(void *run, int signal) { run_end(run, (Outcome){.signal = signal}); }

// glibc gives each thread a heap of its own, which reserves 64 MB of addresses against `ulimit -v`
// and grows by a system call for every page. Only CDCL allocates often, so one heap will do.
static void share_one_heap(void) {
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1);
#endif
}

static bool open_stats(Run *run, Failure *failure) {
  if (!run->options.stats)
    return true;
  FILE *file = file_create(run->options.stats, run->options.input, failure);
  output_lock();
  run->stats = file;
  output_unlock();
  return file != NULL;
}

static bool read_formula(Run *run, Failure *failure) {
  const Formula *formula = &run->formula;
  const double began = clock_seconds();
  if (!dimacs_read(run->options.input, run->options.relaxed, &run->formula, &run->notes, failure))
    return false;
  output_lock();
  run->parse_seconds = clock_seconds() - began;
  run->is_read = true;
  output_unlock();
  for (uint32_t i = 0; i < run->notes.warning_count; i++)
    comment("warning: %s", run->notes.warnings[i]);
  comment("formula: %u variables, %zu clauses, %zu literals", formula->variables,
          formula->clauses.count, formula->clauses.length - formula->clauses.count);
  if (formula->cubes.count)
    comment("cubes: %zu; the answer is about them alone", formula->cubes.count);
  return true;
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
  if (!signals_watch(options->time_limit, stop_run, &run, &failure) ||
      !open_stats(&run, &failure) || !proof_open(&run.proof, options, &failure))
    run_fail(&run, failure.message);
  comment("pcudasat " VERSION);
  if (!read_formula(&run, &failure) ||
      ((options->count || options->all) && !check_countable(&run, &failure)))
    run_fail(&run, failure.message);
  if (options->simulation != SIMULATION_NONE)
    run_simulate(&run);
  if (options->all)
    run_list(&run);
  if (options->count)
    run_count(&run);
  run_solve(&run);
}
