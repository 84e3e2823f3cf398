// Slicing on the GPU: a block to a tile of up to 1,024 membranes.
#include "kernels/launch.cuh"
#include "kernels/slicing/evolve.h"

enum { THREADS = 1024, FEWEST_COLUMNS = 4, TILES_PER_UNIT = 8 };

extern __shared__ __align__(16) char shared_memory[];

// With FULL planes the strides are constants, which saves an instruction for each load.
template <bool FULL>
static __global__ void __launch_bounds__(THREADS, 1)
    slicing_kernel(const Slicing slicing, const Step step) {
  const uint32_t columns = FULL ? (uint32_t)WARP_SIZE : slicing.plan.tile / 32;
  const Tile tile = place_tile(&slicing, &step.shape, columns, shared_memory,
                               slicing.scratch + blockIdx.x * tile_far_bytes(&slicing, columns));
  evolve_tiles(&tile, &slicing, &step, blockIdx.x, gridDim.x);
}

typedef void Kernel(Slicing, Step);

static Kernel *kernel_for(const SlicingPlan *plan) {
  return plan->narrowed ? slicing_kernel<false> : slicing_kernel<true>;
}

static void plan(Device *device, Slicing *slicing, const Shape *shape, size_t budget) {
  SlicingPlan *plan = &slicing->plan;
  uint32_t columns = WARP_SIZE;
  while (columns >= FEWEST_COLUMNS &&
         tile_near_bytes(slicing, shape, columns) > device->shared_bytes)
    columns /= 2;
  plan->tile = columns < FEWEST_COLUMNS ? 0 : 32 * columns;
  plan->narrowed = columns < WARP_SIZE;
  plan->teams = teams_within(budget, tile_far_bytes(slicing, columns), device->units);
  plan->batch = plan->teams * plan->tile * TILES_PER_UNIT;
  plan->scratch_bytes = plan->teams * tile_far_bytes(slicing, columns);
  (void)CUDA_PREPARE(device, kernel_for(plan));
}

static void evolve(Device *device, const Slicing *slicing, const Step *step) {
  const SlicingPlan *plan = &slicing->plan;
  Kernel *const slice = kernel_for(plan);
  CUDA_LAUNCH(device, slice, min_size(plan->teams, divide_up(step->count, plan->tile)), THREADS,
              tile_near_bytes(slicing, &step->shape, plan->tile / 32), *slicing, *step);
}

const SlicingKernels slicing_kernels_gpu = {plan, evolve};
