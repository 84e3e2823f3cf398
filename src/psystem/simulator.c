#include "src/psystem/simulator.h"

#include "base/clock.h"

// They are cleared together: on a GPU, clearing one costs as much as a small launch.
enum { COUNTERS = 1024 };

static bool device_sound(Simulator *simulator) {
  const Failure *failure = &simulator->device->failure;
  return !failed(failure) || fail(simulator->failure, "%s", failure->message);
}

static bool has_memory(Simulator *simulator) {
  return device_sound(simulator) &&
         (!simulator->arena.exhausted ||
          fail(simulator->failure, "out of memory: the simulation needs %zu MB on %s",
               divide_up(simulator->arena.wanted, MEBIBYTE), simulator->device->name));
}

bool simulator_open(Simulator *simulator) {
  simulator->tuning = simulator->options->tuning ? simulator->options->tuning : &DEFAULT_TUNING;
  simulator->kernels = PICK_KERNELS(simulator->device, psystem_kernels);
  simulator->kernels->prepare(simulator->device);
  simulator->arena = (DeviceArena){.device = simulator->device, .left = SIZE_MAX};
  simulator->tally = device_arena_copy(&simulator->arena, &(Tally){0}, sizeof(Tally));
  simulator->counters = device_arena_take(&simulator->arena, COUNTERS * sizeof(uint64_t));
  return has_memory(simulator);
}

uint32_t simulator_tile_variables(const Simulator *simulator, size_t bytes, size_t member_bytes,
                                  uint32_t member_variables) {
  size_t members = min_size(bytes, device_free_bytes(simulator->device) / 2) / member_bytes;
  if (simulator->options->tile_limit)
    members = min_size(members, simulator->options->tile_limit >> member_variables);
  return min_u32(simulator->formula->variables,
                 member_variables + highest_one((uint32_t)members | 1));
}

bool simulator_start(Simulator *simulator, const char *const *stages) {
  if (!has_memory(simulator))
    return false;
  for (size_t stage = 0; stages[stage]; stage++)
    simulator->stats.stages[stage].name = stages[stage];
  simulator->stats.strategy = NAMES_OF(PSYSTEM_MODES)[simulator->options->mode];
  simulator->stats.device = simulator->device->name;
  simulator->stats.began = clock_seconds();
  monitor_post(simulator->monitor, &simulator->stats);
  return true;
}

static void read_laps(Simulator *simulator) {
  if (device_wait(simulator->device))
    for (uint32_t lap = 0; lap < simulator->laps; lap++)
      simulator->stats.stages[simulator->lap_stages[lap]].seconds +=
          device_seconds_between(simulator->device, lap, lap + 1);
  simulator->laps = 0;
}

static uint64_t *zeroed_counter(Simulator *simulator) {
  if (simulator->counters_used == 0)
    device_clear(simulator->device, simulator->counters, COUNTERS * sizeof(uint64_t));
  uint64_t *counter = simulator->counters + simulator->counters_used;
  simulator->counters_used = (simulator->counters_used + 1) % COUNTERS;
  return counter;
}

void simulator_launch(Simulator *simulator, uint32_t stage, PsystemKernel kernel,
                      PsystemLaunch launch, size_t units, size_t unit_cost) {
  Device *device = simulator->device;
  const size_t teams = (size_t)device->units * simulator->kernels->teams_per_unit;
  const size_t least_span =
      device->is_gpu ? 1 : divide_up((size_t)simulator->tuning->psystem_thread_work, unit_cost);
  launch.units = (uint32_t)units;
  launch.span = (uint32_t)round_up(
      max_size(least_span, units / (teams * (size_t)simulator->tuning->psystem_items)),
      simulator->kernels->team_warps);
  launch.schedule = (Schedule){simulator->options->mapping, divide_up(units, launch.span),
                               zeroed_counter(simulator)};
  launch.tally = simulator->tally;

  if (simulator->laps == 0)
    device_mark(device, 0);
  simulator->kernels->launch(device, kernel, &launch,
                             (uint32_t)min_size(teams, launch.schedule.items));
  simulator->lap_stages[simulator->laps++] = stage;
  device_mark(device, simulator->laps);
  if (simulator->laps == DEVICE_MARKS - 1)
    read_laps(simulator);
}

bool simulator_report(Simulator *simulator, double done) {
  read_laps(simulator);
  if (!device_sound(simulator))
    return false;
  Stats *stats = &simulator->stats;
  stats->done = done;
  stats->seconds = clock_seconds() - stats->began;
  monitor_post(simulator->monitor, stats);
  if (done >= 1)
    return true;
  if (simulator->options->forecast && !simulator->forecast_given &&
      stats->seconds >= simulator->tuning->psystem_forecast) {
    simulator->forecast_given = true;
    simulator->options->forecast(simulator->options->listener, stats->seconds / done);
  }
  return !stop_requested(&simulator->monitor->stop);
}

bool simulator_read(Simulator *simulator, void *to, const void *from, size_t bytes) {
  read_laps(simulator);
  device_write(simulator->device, to, from, bytes);
  return device_wait(simulator->device) || device_sound(simulator);
}
