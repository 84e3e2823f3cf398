// Slicing on the GPU: a block to a tile of up to 1,024 membranes.
#include "kernels/device/launch.cuh"
#include "kernels/slicing/evolve.h"
#include "kernels/slicing/shallow.h"

enum { THREADS = 1024, FEWEST_COLUMNS = 4, TILES_PER_UNIT = 16 };
enum { WARPS = THREADS / WARP_SIZE };

// With FULL planes the strides are constants, which saves an instruction for each load.
template <bool FULL>
static __global__ void __launch_bounds__(THREADS, 1)
    slicing_kernel(const Slicing slicing, const Step step) {
  const uint32_t columns = FULL ? (uint32_t)WARP_SIZE : slicing.plan.tile / 32;
  const Tile tile = place_tile(&slicing, &step.shape, columns, shared_memory,
                               slicing.scratch + blockIdx.x * tile_global_bytes(&slicing, columns));
  evolve_tiles(&tile, &slicing, &step, blockIdx.x, gridDim.x);
}

static __global__ void __launch_bounds__(THREADS, 1)
    shallow_kernel(const Slicing slicing, const Step step, uint32_t columns) {
  const Workspace workspace = place_workspace(&step.shape, columns, shared_memory);
  pick_for_batch(&workspace, &slicing, &step, blockIdx.x, gridDim.x);
}

typedef void Kernel(Slicing, Step);

static Kernel *kernel_for(const SlicingPlan *plan) {
  return plan->narrowed ? slicing_kernel<false> : slicing_kernel<true>;
}

static void plan(Device *device, Slicing *slicing, const Shape *shape, size_t budget) {
  SlicingPlan *plan = &slicing->plan;
  uint32_t columns = WARP_SIZE;
  while (columns >= FEWEST_COLUMNS &&
         tile_shared_bytes(slicing, shape, columns, WARPS) > device->shared_bytes)
    columns /= 2;
  plan->tile = columns < FEWEST_COLUMNS ? 0 : 32 * columns;
  plan->narrowed = columns < WARP_SIZE;
  plan->teams = teams_within(budget, tile_global_bytes(slicing, columns), device->units);
  plan->batch = plan->teams * plan->tile * TILES_PER_UNIT;
  plan->scratch_bytes = plan->teams * tile_global_bytes(slicing, columns);
  plan->shallow_columns = MAX_COLUMNS;
  while (plan->shallow_columns > 1 &&
         workspace_bytes(shape, plan->shallow_columns, WARPS) > device->shared_bytes)
    plan->shallow_columns /= 2;
  (void)CUDA_PREPARE(device, kernel_for(plan));
  (void)CUDA_PREPARE(device, shallow_kernel);
}

// A small batch is spread thinly, since a narrow tile is weighed sooner.
static void pick_shallow(Device *device, const Slicing *slicing, const Step *step) {
  uint32_t columns = slicing->plan.shallow_columns;
  while (columns > 1 && step->count <= device->units * columns / 2 * WEIGHTS_WIDTH)
    columns /= 2;
  CUDA_LAUNCH(device, shallow_kernel,
              min_size(device->units, divide_up(step->count, gather_turn(columns))), THREADS,
              workspace_bytes(&step->shape, columns, WARPS), *slicing, *step, columns);
}

static void evolve(Device *device, const Slicing *slicing, const Step *step) {
  const SlicingPlan *plan = &slicing->plan;
  if (slicing->shallow.recursion.rounds)
    pick_shallow(device, slicing, step);
  Kernel *const slice = kernel_for(plan);
  CUDA_LAUNCH(device, slice, min_size(plan->teams, divide_up(step->count, plan->tile)), THREADS,
              tile_shared_bytes(slicing, &step->shape, plan->tile / 32, WARPS), *slicing, *step);
}

const SlicingKernels slicing_kernels_gpu = {plan, evolve};
