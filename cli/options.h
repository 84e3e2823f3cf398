// What the user asks for: the environment first, then the command line.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <stdio.h>

#include "src/race/race.h"

#define SIMULATIONS(X)        \
  X(SIMULATION_CPU, "0")      \
  X(SIMULATION_STEPWISE, "1") \
  X(SIMULATION_HYBRID, "2")
typedef enum Simulation { SIMULATIONS(AS_CONSTANT) SIMULATION_NONE } Simulation;

typedef struct Options {
  const char *input;                               // "-" for standard input
  const char *proof, *stats, *checkpoint, *output; // NULL for none
  bool help, version, quiet, no_model, relaxed, repeatable, trace, sat, unsat, binary, count, all;
  bool estimate, symmetry;
  uint32_t split; // shares; 0 for none
  uint32_t verbosity;
  double time_limit; // 0 for none
  uint64_t seed;
  Engine engine;
  Simulation simulation;
  Placement placement;
  uint32_t evolution; // an index into STRATEGY_NAMES
  Mapping mapping;
} Options;

// Also fills in the defaults, and refuses options that contradict each other.
bool options_parse(Options *options, int argc, char **argv, Failure *failure);

void options_print_help(FILE *stream);

#endif
