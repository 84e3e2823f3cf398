// Enumerating on the GPU: a warp to a membrane. The quick program's slots are in shared memory,
// which sets the number of warps, and the full one's in global memory.
#include "kernels/device/launch.cuh"
#include "kernels/enumerating/evolve.h"

enum { MAX_WARPS = 16 };

// Neighbouring teams are in different blocks, so that a small batch spreads over the GPU.
static __global__ void __launch_bounds__(MAX_WARPS *WARP_SIZE, 1)
    enumerating_kernel(const Enumerating enumerating, const Step step) {
  const uint32_t team = block_warp() * gridDim.x + blockIdx.x;
  const ProgramSlots slots = {shared_memory + block_warp() * enumerating.quick.slots * SLOT_BYTES,
                              enumerating.scratch +
                                  (size_t)team * enumerating.full.slots * SLOT_BYTES};
  evolve_membranes(&enumerating, slots, &step, team, gridDim.x * block_warps());
}

static void plan(Device *device, Enumerating *enumerating, size_t budget) {
  const size_t shared_bytes = (size_t)enumerating->quick.slots * SLOT_BYTES;
  const size_t global_bytes = (size_t)enumerating->full.slots * SLOT_BYTES;
  const uint32_t warps =
      min_size(teams_within(budget, global_bytes, MAX_WARPS), device->shared_bytes / shared_bytes);
  const uint32_t teams = warps * teams_within(budget, warps * global_bytes, device->units);
  enumerating->plan = {teams, warps, teams * global_bytes};
  (void)CUDA_PREPARE(device, enumerating_kernel);
}

static void evolve(Device *device, const Enumerating *enumerating, const Step *step) {
  const uint32_t warps = enumerating->plan.teams_per_block;
  CUDA_LAUNCH(device, enumerating_kernel, min_u32(enumerating->plan.teams / warps, step->count),
              warps * WARP_SIZE, (size_t)warps * enumerating->quick.slots * SLOT_BYTES,
              *enumerating, *step);
}

const EnumeratingKernels enumerating_kernels_gpu = {plan, evolve};
