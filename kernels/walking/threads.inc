// Walking on the CPU, for one width of literals: a thread takes a population's walkers in turn.
#include "kernels/walking/selection.h"

static void evolution_job(const void *arguments, uint32_t team, uint32_t teams) {
  const Walking *walking = arguments;
  for (uint32_t population = team; population < walking->populations; population += teams) {
    const WalkSetting *setting = population_setting(walking, population);
    for (uint32_t index = 0; index < setting->walkers; index++)
      evolve_walker(walking, setting, population, index, HOME_FAR, NULL);
  }
}

static void prepare(Device *device) { (void)device; }

static void evolve(Device *device, const Walking *walking) {
  thread_pool_run(device->threads, evolution_job, walking, walking->populations);
}

static void check(Device *device, const Walking *walking) {
  (void)device;
  uint32_t order[MAX_WALKERS] = {0};
  float means[MAX_WALKERS];
  for (uint32_t population = 0; population < walking->populations; population++)
    check_population(walking, population, order, means);
}

static void divide(Device *device, const Walking *walking) {
  (void)device;
  for (uint32_t population = 0; population < walking->populations; population++)
    for (uint32_t child = 0; child < walking->most_walkers; child++)
      divide_walker(walking, population, child);
}
