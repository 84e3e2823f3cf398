// Walking on the GPU, for one width of literals. A population is a block, and a walker a warp.
#ifndef KERNELS_WALKING_LAUNCH_CUH
#define KERNELS_WALKING_LAUNCH_CUH

#include "kernels/device/launch.cuh"
#include "kernels/walking/selection.h"

enum { DIVISION_THREADS = 256 };

static __global__ void __launch_bounds__(MAX_WALKERS *WARP_SIZE, 1)
    evolution_kernel(const Walking walking) {
  const uint32_t population = blockIdx.x, index = block_warp();
  const WalkSetting *setting = population_setting(&walking, population);
  if (index >= setting->walkers)
    return;
#ifdef NARROW_WALK
  const WalkerLayout *layout = &setting->layout;
  char *shared = shared_memory + warp_max(index * (uint32_t)(layout->resident_end - layout->odds));
  if (layout->home == HOME_ROOMY)
    evolve_walker(&walking, setting, population, index, HOME_ROOMY, shared);
  else if (layout->home == HOME_NEAR)
    evolve_walker(&walking, setting, population, index, HOME_NEAR, shared);
  else
    evolve_walker(&walking, setting, population, index, HOME_MIXED, shared);
#else
  evolve_walker(&walking, setting, population, index, HOME_FAR, NULL);
#endif
}

static __global__ void checking_kernel(const Walking walking) {
  uint32_t *order = (uint32_t *)shared_memory;
  check_population(&walking, blockIdx.x, order, (float *)(order + MAX_WALKERS));
}

static __global__ void division_kernel(const Walking walking) {
  divide_walker(&walking, blockIdx.x / walking.most_walkers, blockIdx.x % walking.most_walkers);
}

// CUDA loads a kernel when it is first named, which should not count as a stage's time.
static void prepare(Device *device) {
  cudaFuncAttributes attributes;
  (void)CUDA_PREPARE(device, evolution_kernel);
  (void)CUDA_CHECK(device, cudaFuncGetAttributes(&attributes, checking_kernel));
  (void)CUDA_CHECK(device, cudaFuncGetAttributes(&attributes, division_kernel));
}

static void evolve(Device *device, const Walking *walking) {
  CUDA_LAUNCH(device, evolution_kernel, walking->populations, walking->most_walkers * WARP_SIZE,
              walking->shared_bytes, *walking);
}

static void check(Device *device, const Walking *walking) {
  CUDA_LAUNCH(device, checking_kernel, walking->populations, WARP_SIZE,
              MAX_WALKERS * (sizeof(uint32_t) + sizeof(float)), *walking);
}

static void divide(Device *device, const Walking *walking) {
  CUDA_LAUNCH(device, division_kernel, walking->populations * walking->most_walkers,
              DIVISION_THREADS, 0, *walking);
}

#endif
