#include "cli/solo.h"

#include <string.h>

#include "base/clock.h"
#include "cli/output.h"

static Standings observe_solo(void *job) {
  Solo *solo = job;
  Standing standing = {.engine = solo->engine, .figures = meter_read(&solo->meter)};
  memcpy(standing.device, solo->device.name, sizeof standing.device);
  standing.start = solo->opening + standing.figures.setup;
  return (Standings){.leader = standing, .membranes = standing};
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

void solo_start(Solo *solo, Run *run, const char *engine) {
  *solo = (Solo){.engine = engine, .meter = METER_INITIALIZER};
  const double began = clock_seconds();
  if (!open_device(&solo->device, &run->options.placement))
    run_fail(run, solo->device.failure.message);
  solo->opening = clock_seconds() - began;
  run_watch(run, observe_solo, solo);
}
