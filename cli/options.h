// What the user asks for: the environment first, then the command line.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <stdio.h>

#include "src/job/options.h"

typedef struct Options {
  JobOptions job;
  char **inputs; // "-" for standard input; only a batch has more than one
  size_t input_count;
  char *input, *stats, *results; // of -f, --stats and -w; NULL for none
  bool help, list_settings, version, quiet, witness, statistics, force;
  bool unheeded; // of the options that are only taken because other solvers have them
  uint32_t verbosity;
  double time_limit; // 0 for none
} Options;

// Also fills in the defaults, and refuses options that contradict each other. It reorders `argv`.
bool options_parse(Options *options, int argc, char **argv, Failure *failure);

void options_print_help(FILE *stream);
void options_print_settings(FILE *stream);

#endif
