#include "src/psystem/psystem.h"

#include "src/psystem/modes.h"

enum {
  MAX_ENTRIES = 1 << 30, // literals and clauses together: steps and slots are numbered in 32 bits
  MAX_TRACED_VARIABLES = 8,
  MAX_TRACED_OBJECTS = 4000000,
};

static bool can_trace(const Formula *formula, PsystemMode mode, Failure *failure) {
  if (mode == PSYSTEM_HYBRID)
    return fail(failure, "the hybrid mode (-s 2) has no steps to trace: use -s 0 or -s 1");
  if (formula->variables > MAX_TRACED_VARIABLES)
    return fail(failure,
                "the trace would be too large to read: each step would list 2^%u membranes, and "
                "the limit is %d variables",
                formula->variables, MAX_TRACED_VARIABLES);
  const double objects = (double)((formula_literals(formula) + 1) << formula->variables) *
                         (double)system_steps(formula);
  return objects <= MAX_TRACED_OBJECTS ||
         fail(failure,
              "the trace would be too large to read: it would list up to %.0f objects, and the "
              "limit is %d",
              objects, MAX_TRACED_OBJECTS);
}

static bool can_simulate(const Formula *formula, const PsystemOptions *options, Failure *failure) {
  if (formula->cubes.count)
    return fail(failure, "the P system takes no cubes: leave out -s to solve this file");
  if (formula->variables > PSYSTEM_MAX_VARIABLES)
    return fail(failure,
                "the P system would need 2^%u membranes, and its limit is %d variables: leave out "
                "-s to solve this formula",
                formula->variables, PSYSTEM_MAX_VARIABLES);
  if (formula->clauses.length > MAX_ENTRIES)
    return fail(failure, "the P system takes at most %d literals and clauses", MAX_ENTRIES);
  return !options->trace || can_trace(formula, options->mode, failure);
}

PsystemResult psystem_run(const Formula *formula, Device *device, const PsystemOptions *options,
                          Monitor *monitor, bool *model, Failure *failure) {
  const PsystemResult unknown = {.answer = ANSWER_UNKNOWN};
  if (!can_simulate(formula, options, failure))
    return unknown;
  Simulator simulator = {.formula = formula,
                         .device = device,
                         .options = options,
                         .monitor = monitor,
                         .failure = failure};
  simulator.stats.steps = system_steps(formula);
  PsystemResult result = unknown;
  uint64_t values = 0;
  const bool finished = simulator_open(&simulator) &&
                        (options->mode == PSYSTEM_HYBRID ? simulate_hybrid : simulate_stepwise)(
                            &simulator, &result, &values);
  if (finished) {
    simulator.stats.membranes = result.membranes;
    for (uint32_t variable = formula->variables; variable > 0; variable--, values >>= 1)
      model[variable] = values & 1;
  }
  const bool sound = finished && simulator_report(&simulator, 1);
  device_arena_release(&simulator.arena);
  return sound ? result : unknown;
}
