// The P system's kernels on a GPU. A team is a block.
#include "kernels/device/launch.cuh"
#include "kernels/psystem/check_out.h"
#include "kernels/psystem/generation.h"
#include "kernels/psystem/hybrid.h"
#include "kernels/psystem/synchronization.h"

enum { BLOCK_WARPS = 4, BLOCK_THREADS = BLOCK_WARPS * WARP_SIZE, BLOCKS_PER_MULTIPROCESSOR = 16 };

#define AS_KERNEL(constant, rule)                         \
  static __global__ void __launch_bounds__(BLOCK_THREADS) \
      rule##_kernel(const PsystemLaunch launch) {         \
    rule(&launch, blockIdx.x, gridDim.x);                 \
  }
PSYSTEM_KERNELS(AS_KERNEL)

#define AS_ADDRESS(constant, rule) rule##_kernel,
static void (*const KERNELS[])(PsystemLaunch) = {PSYSTEM_KERNELS(AS_ADDRESS)};

static void prepare(Device *device) {
  for (size_t kernel = 0; kernel < COUNT_OF(KERNELS); kernel++)
    (void)CUDA_PREPARE(device, KERNELS[kernel]);
}

static void launch_kernel(Device *device, PsystemKernel kernel, const PsystemLaunch *launch,
                          uint32_t teams) {
  const bool scratch = kernel == KERNEL_CHECK_OUT && !launch->workers.ledgers;
  const size_t shared_bytes =
      scratch ? (size_t)ledger_rows(&launch->workers) * BLOCK_WARPS * SHEAF_BYTES : 0;
  CUDA_LAUNCH(device, KERNELS[kernel], teams, BLOCK_THREADS, shared_bytes, *launch);
}

const PsystemKernels psystem_kernels_gpu = {SHEAF_BYTES, BLOCK_WARPS, BLOCKS_PER_MULTIPROCESSOR,
                                            prepare, launch_kernel};
