#include "src/search/routine.h"

bool search_check(const Search *search, bool ok) {
  const Device *device = search->device;
  if (failed(&device->failure))
    return fail(search->failure, "%s", device->failure.message);
  return ok || fail(search->failure, "out of memory on the %s", device->name);
}

MemoryBudget search_budget(const Search *search, double usual_mebibytes) {
  const size_t free_bytes = device_free_bytes(search->device), usable = free_bytes - free_bytes / 8;
  const size_t allowed =
      search->options.memory ? search->options.memory : (size_t)usual_mebibytes * MEBIBYTE;
  return (MemoryBudget){min_size(allowed, usable), allowed < usable};
}

bool search_check_memory(const Search *search, const DeviceArena *arena, MemoryBudget budget,
                         bool ok) {
  if (device_wait(search->device) && !ok && arena->wanted > budget.bytes)
    return fail(search->failure,
                "out of memory on the %s: the search needs %zu MiB, and has %zu %s",
                search->device->name, divide_up(arena->wanted, MEBIBYTE), budget.bytes / MEBIBYTE,
                budget.is_by_option ? "by --memory" : "that are free");
  return search_check(search, ok);
}

void search_post_start(const Search *search, Stats *stats, const StrategyKind *kind) {
  const Stats *earlier = search->options.earlier;
  if (earlier && earlier->strategy)
    *stats = *earlier;
  else
    stats->began = clock_seconds();
  stats->strategy = kind->name;
  for (uint32_t stage = 0; stage < STAGE_COUNT; stage++)
    stats->stages[stage].name = NAMES_OF(POOL_STAGES)[stage];
  monitor_post(search->monitor, stats);
}

void search_post_step(const Search *search, Stats *stats, const double seconds[STAGE_COUNT],
                      StepTrace step) {
  step.step = ++stats->steps;
  for (uint32_t stage = 0; stage < STAGE_COUNT; stage++)
    stats->stages[stage].seconds += seconds[stage];
  monitor_post(search->monitor, stats);
  if (search->options.trace)
    search->options.trace(search->options.listener, &step);
}

Grant search_await_lease(const Search *search, Stats *stats, CubeQueue *queue, Lease *lease,
                         size_t most, double most_work, Lists *cubes) {
  while (!stop_requested(&search->monitor->stop)) {
    const Grant grant = queue_lease(queue, lease, most, most_work, cubes, search->failure);
    stats->idle = grant == GRANT_NONE_YET;
    monitor_post(search->monitor, stats);
    if (grant != GRANT_NONE_YET)
      return grant;
  }
  return GRANT_CLOSED;
}
