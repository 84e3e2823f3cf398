#include <malloc.h>
#include <sys/resource.h>

#include "cli/output.h"
#include "cli/run.h"
#include "cli/version.h"

// glibc gives each thread a heap of its own, which reserves 64 MB of addresses against `ulimit -v`
// and grows by a system call for every page. Only several instances of CaDiCaL make that pay.
static void arrange_heaps(uint32_t threads) {
  struct rlimit addresses = {0};
  if (threads > 1 && getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur == RLIM_INFINITY)
    return;
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1);
#endif
}

int main(int argc, char **argv) {
  static Options options;
  static Machine machine;
  const double began = clock_seconds();
  Failure failure = {0};
  if (!options_parse(&options, argc, argv, &failure)) {
    print_error(failure.message);
    return EXIT_ERROR;
  }
  output_begin(options.quiet, options.job.count);
  if (options.help || options.list_settings || options.version) {
    if (options.help)
      options_print_help(stdout);
    else if (options.list_settings)
      options_print_settings(stdout);
    else
      (void)puts(VERSION);
    output_flush();
    return 0;
  }
  machine_init(&machine, &options.job.placement);
  if (options.job.batch)
    run_batch(&options, &machine);
  arrange_heaps(options.job.threads);
  run_one_formula(&options, &machine, began);
}
