#include "kernels/device/launch.cuh"
#include "kernels/witness/backtrack.h"

enum { TEAMS_PER_UNIT = 6 };

static __global__ void __launch_bounds__(WITNESS_RUN)
    witness_kernel(const Witnessing tables, const Step step) {
  witness_batch(&tables, &step, blockIdx.x, gridDim.x);
}

static void prepare(Device *device) {
  cudaFuncAttributes attributes;
  (void)CUDA_CHECK(device, cudaFuncGetAttributes(&attributes, witness_kernel));
}

static void find(Device *device, const Witnessing *witnessing, const Step *step) {
  CUDA_LAUNCH(device, witness_kernel,
              min_size(witnessing->teams, divide_up(step->count, WITNESS_RUN)), WITNESS_RUN, 0,
              *witnessing, *step);
}

const WitnessKernels witness_kernels_gpu = {WITNESS_RUN, TEAMS_PER_UNIT, prepare, find};
