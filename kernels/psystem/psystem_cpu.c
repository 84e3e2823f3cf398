// The P system's kernels as jobs for a thread pool.
#include "kernels/psystem/check_out.h"
#include "kernels/psystem/generation.h"
#include "kernels/psystem/hybrid.h"
#include "kernels/psystem/synchronization.h"

// The copy tells the compiler that no store to a membrane changes the arguments.
#define AS_JOB(constant, rule)                                                   \
  static void rule##_job(const void *arguments, uint32_t team, uint32_t teams) { \
    const PsystemLaunch launch = *(const PsystemLaunch *)arguments;              \
    rule(&launch, team, teams);                                                  \
  }
PSYSTEM_KERNELS(AS_JOB)

static void prepare(Device *device) { (void)device; }

static void launch_job(Device *device, PsystemKernel kernel, const PsystemLaunch *launch,
                       uint32_t teams) {
#define AS_ADDRESS(constant, rule) rule##_job,
  static TeamFunction *const jobs[] = {PSYSTEM_KERNELS(AS_ADDRESS)};
  thread_pool_run(device->threads, jobs[kernel], launch, teams);
}

const PsystemKernels VECTOR_NAME(psystem_kernels_cpu) = {SHEAF_BYTES, 1, 1, prepare, launch_job};
