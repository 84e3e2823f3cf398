// Walking on the CPU, for one width of literals: a thread takes a tribe's walkers in turn.
#include "kernels/walking/selection.h"

static void evolution_job(const void *arguments, uint32_t team, uint32_t teams) {
  const Walking *walking = arguments;
  for (uint32_t tribe = team; tribe < walking->tribes; tribe += teams) {
    const WalkSetting *setting = tribe_setting(walking, tribe);
    for (uint32_t index = 0; index < setting->walkers; index++)
      evolve_walker(walking, setting, tribe, index, HOME_FAR, NULL);
  }
}

static void prepare(Device *device) { (void)device; }

static void evolve(Device *device, const Walking *walking) {
  thread_pool_run(device->threads, evolution_job, walking, walking->tribes);
}

static void check(Device *device, const Walking *walking) {
  (void)device;
  uint32_t order[MAX_WALKERS] = {0};
  float means[MAX_WALKERS];
  for (uint32_t tribe = 0; tribe < walking->tribes; tribe++)
    check_tribe(walking, tribe, order, means);
}

static void divide(Device *device, const Walking *walking) {
  (void)device;
  for (uint32_t tribe = 0; tribe < walking->tribes; tribe++)
    for (uint32_t child = 0; child < walking->most_walkers; child++)
      divide_walker(walking, tribe, child);
}
