#include "kernels/device/launch.cuh"
#include "kernels/pool/checking.h"
#include "kernels/pool/division.h"

static __global__ void __launch_bounds__(SEGMENT_SLOTS) checking_kernel(const Step step) {
  check_segment(&step, blockIdx.x);
}

static __global__ void __launch_bounds__(SEGMENT_SLOTS, 2) division_kernel(const Step step) {
  divide_segment(&step, blockIdx.x);
}

// CUDA loads a kernel when it is first named, which should not count as a stage's time.
static void prepare(Device *device) {
  cudaFuncAttributes attributes;
  (void)CUDA_CHECK(device, cudaFuncGetAttributes(&attributes, checking_kernel));
  (void)CUDA_CHECK(device, cudaFuncGetAttributes(&attributes, division_kernel));
}

static void check(Device *device, const Step *step) {
  CUDA_LAUNCH(device, checking_kernel, count_segments(step->count), SEGMENT_SLOTS, 0, *step);
}

static void divide(Device *device, const Step *step) {
  CUDA_LAUNCH(device, division_kernel, count_segments(step->count), SEGMENT_SLOTS, 0, *step);
}

const StageKernels stage_kernels_gpu = {prepare, check, divide};
