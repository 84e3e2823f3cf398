// The job of -s: simulate the P system.
#include <inttypes.h>
#include <string.h>

#include "cli/output.h"
#include "cli/run.h"
#include "kernels/clock.h"
#include "src/psystem/psystem.h"

typedef struct Simulator {
  Device device;
  double opening; // seconds that the device took
  Meter meter;
} Simulator;

static Standings observe_simulator(void *job) {
  Simulator *simulator = job;
  Standing standing = {.engine = "p-system", .figures = meter_read(&simulator->meter)};
  memcpy(standing.device, simulator->device.name, sizeof standing.device);
  standing.start = simulator->opening + standing.figures.setup;
  return (Standings){.leader = standing, .membranes = standing};
}

static void print_configuration(void *listener, const char *line) {
  (void)listener;
  comment("%s", line);
}

static void print_forecast(void *listener, double seconds) {
  static const Stage units[] = {
      {"years", 365.25 * 86400}, {"days", 86400}, {"hours", 3600}, {"minutes", 60}, {"seconds", 1}};
  (void)listener;
  for (size_t i = 0; i < COUNT_OF(units); i++) {
    if (seconds >= 2 * units[i].seconds) {
      comment("simulating every membrane will take about %.0f %s; without -s, the search "
              "dissolves nearly all of them and usually answers within a second",
              seconds / units[i].seconds, units[i].name);
      return;
    }
  }
}

static bool open_device(Device *device, const Placement *placement) {
  if (placement->place != PLACE_CPU) {
    const bool open = device_open_gpu(device, placement->gpu);
    if (open || placement->place == PLACE_GPU)
      return open;
    comment("going on without the GPU: %s", device->failure.message);
    device_close(device);
  }
  return device_open_cpu(device, placement->threads);
}

void run_simulate(Run *run) {
  const Options *options = &run->options;
  const PsystemOptions psystem_options = {
      .mode = options->simulation == SIMULATION_HYBRID ? PSYSTEM_HYBRID : PSYSTEM_STEPWISE,
      .mapping = options->mapping,
      .trace = options->trace ? print_configuration : NULL,
      .forecast = print_forecast};
  Simulator simulator = {.meter = METER_INITIALIZER};
  const double began = clock_seconds();
  if (!open_device(&simulator.device, &options->placement))
    run_fail(run, simulator.device.failure.message);
  simulator.opening = clock_seconds() - began;
  run_watch(run, observe_simulator, &simulator);

  bool model[PSYSTEM_MOST_VARIABLES + 1] = {0};
  Failure failure = {0};
  const PsystemResult result = psystem_run(&run->formula, &simulator.device, &psystem_options,
                                           &simulator.meter, model, &failure);
  if (result.answer == ANSWER_UNKNOWN)
    run_fail(run, failure.message);
  char models[24];
  (void)snprintf(models, sizeof models, "%" PRIu64, result.models);
  run_end(run, (Outcome){.answer = result.answer, .model = model, .models = models});
}
