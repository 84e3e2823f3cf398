// The GPUs of the process. Each is opened when a job first needs it, and stays open for the next.
#ifndef SRC_JOB_MACHINE_H
#define SRC_JOB_MACHINE_H

#include <pthread.h>

#include "base/stop.h"
#include "kernels/device/device.h"
#include "src/job/options.h"

typedef struct Gpu {
  Device device;
  bool taken, opened;
} Gpu;

typedef struct Machine {
  Placement placement;
  pthread_mutex_t lock;
  pthread_cond_t given_back;
  Gpu gpus[MAX_GPUS];
} Machine;

// Takes one that is all zeros. Call it before there are threads.
void machine_init(Machine *machine, const Placement *placement);

// How many GPUs the placement stands for; 0 with a failure if that should be all, and there are
// none.
uint32_t machine_count_gpus(Machine *machine, Failure *failure);

uint32_t machine_gpu_number(const Machine *machine, uint32_t index);
bool machine_is_open(Machine *machine, uint32_t index);

// Waits for the other jobs to give the GPU back. Unless it `may_spin`, the thread will sleep while
// it waits for kernels. NULL if it was stopped, and with a failure if the GPU has failed, now or
// before.
Device *machine_take(Machine *machine, uint32_t index, bool may_spin, const Stop *stop,
                     Failure *failure);
void machine_give_back(Machine *machine, uint32_t index);

// The version of the CDCL engine's CaDiCaL; NULL in a build without.
const char *machine_cadical(void);

#endif
