#include "cli/heaps.h"
#include "cli/output.h"
#include "cli/run.h"
#include "cli/version.h"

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
  arrange_heaps(&options.job, 0);
  run_one_formula(&options, &machine, began);
}
