#include "src/job/machine.h"

#include "base/thread.h"
#include "src/cadical/cdcl.h"

static const double POLL_SECONDS = 0.005;

void machine_init(Machine *machine, const Placement *placement) {
  machine->placement = *placement;
  machine->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  machine->given_back = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
#if HAVE_CADICAL
  cdcl_clear_environment();
#endif
}

const char *machine_cadical(void) {
#if HAVE_CADICAL
  return cdcl_version();
#else
  return NULL;
#endif
}

uint32_t machine_count_gpus(Machine *machine, Failure *failure) {
  const Placement *placement = &machine->placement;
  if (placement->place == PLACE_ALL)
    return min_u32(device_count_gpus(failure), MAX_GPUS);
  return placement->place == PLACE_GPU ? placement->gpu_count : placement->place == PLACE_AUTO;
}

uint32_t machine_gpu_number(const Machine *machine, uint32_t index) {
  return machine->placement.place == PLACE_ALL ? index : machine->placement.gpus[index];
}

bool machine_is_open(Machine *machine, uint32_t index) {
  return __atomic_load_n(&machine->gpus[index].opened, __ATOMIC_RELAXED);
}

Device *machine_take(Machine *machine, uint32_t index, bool may_spin, const Stop *stop,
                     Failure *failure) {
  Gpu *gpu = &machine->gpus[index];
  pthread_mutex_lock(&machine->lock);
  while (gpu->taken && !stop_requested(stop))
    thread_wait(&machine->given_back, &machine->lock, POLL_SECONDS);
  const bool is_ours = !gpu->taken && !stop_requested(stop);
  gpu->taken |= is_ours;
  pthread_mutex_unlock(&machine->lock);
  if (!is_ours)
    return NULL;
  if (!machine_is_open(machine, index))
    device_open_gpu(&gpu->device, machine_gpu_number(machine, index));
  __atomic_store_n(&gpu->opened, true, __ATOMIC_RELAXED);
  if (!failed(&gpu->device.failure) && device_attach(&gpu->device, may_spin))
    return &gpu->device;
  fail(failure, "%s", gpu->device.failure.message);
  machine_give_back(machine, index);
  return NULL;
}

void machine_give_back(Machine *machine, uint32_t index) {
  pthread_mutex_lock(&machine->lock);
  machine->gpus[index].taken = false;
  pthread_cond_broadcast(&machine->given_back);
  pthread_mutex_unlock(&machine->lock);
}
