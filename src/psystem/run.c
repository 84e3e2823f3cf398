#include "src/psystem/run.h"

#include "kernels/clock.h"

static const double FORECAST_SECONDS = 0.1;

enum {
  DEAL_COUNTERS = 1024, // cleared together: on a GPU, clearing one costs as much as a small launch
  ITEMS_PER_TEAM = 4,
  LEAST_THREAD_COST = 8192, // less work is not worth calling another CPU thread for
};

bool run_open(Run *run) {
  run->started = clock_seconds();
  run->kernels = PICK_KERNELS(run->device, psystem_kernels);
  run->kernels->prepare(run->device);
  run->tally = run_allocate(run, sizeof(Tally), &(Tally){0});
  run->deal_counters = run_allocate(run, DEAL_COUNTERS * sizeof(uint64_t), NULL);
  return !failed(run->failure);
}

void run_close(Run *run) {
  while (run->allocated)
    device_release(run->device, run->allocations[--run->allocated]);
}

static bool device_sound(Run *run) {
  const Failure *failure = &run->device->failure;
  return !failed(failure) || fail(run->failure, "%s", failure->message);
}

void *run_allocate(Run *run, size_t bytes, const void *contents) {
  assert(run->allocated < MOST_ALLOCATIONS);
  void *memory = run->allocations[run->allocated++] = device_allocate(run->device, bytes);
  if (!memory && device_sound(run))
    fail(run->failure, "out of memory: the simulation needs another %zu MB on %s",
         divide_up(bytes, MEBIBYTE), run->device->name);
  if (memory && contents)
    device_write(run->device, memory, contents, bytes);
  return memory;
}

uint32_t run_tile_variables(const Run *run, size_t bytes, size_t member_bytes,
                            uint32_t member_variables) {
  size_t members = min_size(bytes, device_free_bytes(run->device) / 2) / member_bytes;
  if (run->options->tile_limit)
    members = min_size(members, run->options->tile_limit >> member_variables);
  return min_u32(run->formula->variables, member_variables + highest_one((uint32_t)members | 1));
}

void run_start(Run *run, const char *const *stages) {
  for (size_t stage = 0; stages[stage]; stage++)
    run->figures.stages[stage].name = stages[stage];
  run->figures.strategy = NAMES_OF(PSYSTEM_MODES)[run->options->mode];
  const double now = clock_seconds();
  run->figures.setup = now - run->started;
  run->started = now;
  meter_post(run->meter, &run->figures);
}

static void read_laps(Run *run) {
  if (device_wait(run->device))
    for (uint32_t lap = 0; lap < run->laps; lap++)
      run->figures.stages[run->lap_stages[lap]].seconds +=
          device_seconds_between(run->device, lap, lap + 1);
  run->laps = 0;
}

static uint64_t *zeroed_counter(Run *run) {
  if (run->deals == 0)
    device_clear(run->device, run->deal_counters, DEAL_COUNTERS * sizeof(uint64_t));
  uint64_t *counter = run->deal_counters + run->deals;
  run->deals = (run->deals + 1) % DEAL_COUNTERS;
  return counter;
}

void run_launch(Run *run, uint32_t stage, PsystemKernel kernel, PsystemLaunch launch, size_t units,
                size_t unit_cost) {
  Device *device = run->device;
  const size_t teams = (size_t)device->units * run->kernels->teams_per_unit;
  const size_t least_span = device->is_gpu ? 1 : divide_up(LEAST_THREAD_COST, unit_cost);
  launch.units = (uint32_t)units;
  launch.span = (uint32_t)round_up(max_size(least_span, units / (teams * ITEMS_PER_TEAM)),
                                   run->kernels->team_warps);
  launch.deal = (Deal){run->options->mapping, divide_up(units, launch.span), zeroed_counter(run)};
  launch.tally = run->tally;

  if (run->laps == 0)
    device_mark(device, 0);
  run->kernels->launch(device, kernel, &launch, (uint32_t)min_size(teams, launch.deal.items));
  run->lap_stages[run->laps++] = stage;
  device_mark(device, run->laps);
  if (run->laps == DEVICE_MARKS - 1)
    read_laps(run);
}

bool run_report(Run *run, double done) {
  read_laps(run);
  if (!device_sound(run))
    return false;
  Figures *figures = &run->figures;
  figures->done = done;
  figures->seconds = clock_seconds() - run->started;
  meter_post(run->meter, figures);
  if (done >= 1)
    return true;
  if (run->options->forecast && !run->forecast_given && figures->seconds >= FORECAST_SECONDS) {
    run->forecast_given = true;
    run->options->forecast(run->options->listener, figures->seconds / done);
  }
  return !meter_stopped(run->meter);
}

bool run_read(Run *run, void *to, const void *from, size_t bytes) {
  read_laps(run);
  device_write(run->device, to, from, bytes);
  return device_wait(run->device) || device_sound(run);
}
