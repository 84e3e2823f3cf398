// The job of -s: simulate the P system.
#include <inttypes.h>

#include "cli/output.h"
#include "cli/progress.h"
#include "cli/solo.h"
#include "src/psystem/psystem.h"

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

void run_simulate(Run *run) {
  const Options *options = &run->options;
  const PsystemOptions psystem_options = {
      .mode = options->simulation == SIMULATION_HYBRID ? PSYSTEM_HYBRID : PSYSTEM_STEPWISE,
      .mapping = options->mapping,
      .trace = options->trace ? print_configuration : NULL,
      .forecast = print_forecast};
  Solo solo;
  solo_start(&solo, run, "p-system");

  bool model[PSYSTEM_MAX_VARIABLES + 1] = {0};
  Failure failure = {0};
  const PsystemResult result =
      psystem_run(&run->formula, &solo.device, &psystem_options, &solo.meter, model, &failure);
  if (result.answer == ANSWER_UNKNOWN)
    run_fail(run, failure.message);
  char models[24];
  (void)snprintf(models, sizeof models, "%" PRIu64, result.models);
  run_end(run, (Outcome){.answer = result.answer, .model = model, .models = models});
}
