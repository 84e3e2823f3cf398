// Learning on the GPU, for one width of literals. Evolution has a block on each multiprocessor and
// a warp for each membrane.
#ifndef KERNELS_LEARNING_LAUNCH_CUH
#define KERNELS_LEARNING_LAUNCH_CUH

#include "kernels/device/launch.cuh"
#include "kernels/learning/slots.h"

enum { THREADS = 256, BLOCKS_PER_UNIT = 8 };

template <Residence RESIDENCE, bool LOGS>
static __global__ void __launch_bounds__(MAX_LEARNING_WARPS *WARP_SIZE, 1)
    evolution_kernel(const Learning learning, const LearningStep step) {
  const uint32_t warp = block_warp(), item = warp * gridDim.x + blockIdx.x;
  if (item < step.count)
    evolve_solver(&learning, &step, item, RESIDENCE, LOGS,
                  shared_memory + warp * solver_bytes(&learning, RESIDENCE));
}

static __global__ void checking_kernel(const Learning learning, const LearningStep step) {
  const uint32_t item = blockIdx.x * THREADS + threadIdx.x;
  if (item < step.count)
    check_solver(&learning, &step, item);
}

static __global__ void division_kernel(const Learning learning, const SlotCopy *copies,
                                       uint32_t parts) {
  divide_solver(&learning, copies[blockIdx.x / parts], blockIdx.x % parts, parts);
}

static __global__ void marking_kernel(const Learning learning, const LearningStep step,
                                      LemmaMarks marks) {
  mark_held_lemmas(&learning, &step, marks, blockIdx.x);
}

typedef void EvolutionKernel(Learning, LearningStep);

// The log has a kernel of its own, so that it costs the others no register.
static EvolutionKernel *evolution_kernel_for(Residence residence, bool logs) {
#ifdef NARROW_LITERALS
  return logs                              ? evolution_kernel<RESIDENT_VALUES, true>
         : residence == RESIDENT_VARIABLES ? evolution_kernel<RESIDENT_VARIABLES, false>
                                           : evolution_kernel<RESIDENT_VALUES, false>;
#else
  (void)residence;
  return logs ? evolution_kernel<RESIDENT_NOTHING, true>
              : evolution_kernel<RESIDENT_NOTHING, false>;
#endif
}

// CUDA loads a kernel when it is first named, which should not count as a stage's time.
static void prepare(Device *device, const Learning *learning) {
  cudaFuncAttributes attributes;
  (void)CUDA_PREPARE(device, evolution_kernel_for(RESIDENT_VARIABLES, false));
  (void)CUDA_PREPARE(device, evolution_kernel_for(RESIDENT_VALUES, false));
  if (learning->log)
    (void)CUDA_PREPARE(device, evolution_kernel_for(RESIDENT_VALUES, true));
  (void)CUDA_CHECK(device, cudaFuncGetAttributes(&attributes, checking_kernel));
  (void)CUDA_CHECK(device, cudaFuncGetAttributes(&attributes, division_kernel));
}

// While there are few membranes, each can keep more in shared memory.
static void evolve(Device *device, const Learning *learning, const LearningStep *step) {
  const size_t blocks = min_u32(step->count, device->units), warps = divide_up(step->count, blocks);
  const bool is_roomy = learning->residence == RESIDENT_VALUES && !learning->groups &&
                        !learning->log &&
                        warps * solver_bytes(learning, RESIDENT_VARIABLES) <= device->shared_bytes;
  const Residence residence = is_roomy ? RESIDENT_VARIABLES : learning->residence;
  EvolutionKernel *const kernel = evolution_kernel_for(residence, learning->log != NULL);
  CUDA_LAUNCH(device, kernel, blocks, warps * WARP_SIZE, warps * solver_bytes(learning, residence),
              *learning, *step);
}

static void check(Device *device, const Learning *learning, const LearningStep *step) {
  CUDA_LAUNCH(device, checking_kernel, divide_up(step->count, THREADS), THREADS, 0, *learning,
              *step);
}

static void divide(Device *device, const Learning *learning, const SlotCopy *copies,
                   uint32_t count) {
  const uint32_t parts = (uint32_t)divide_up(BLOCKS_PER_UNIT * device->units, count);
  CUDA_LAUNCH(device, division_kernel, count * parts, THREADS, 0, *learning, copies, parts);
}

static void mark_lemmas(Device *device, const Learning *learning, const LearningStep *step,
                        LemmaMarks marks) {
  CUDA_LAUNCH(device, marking_kernel, step->count + 1, THREADS, 0, *learning, *step, marks);
}

#endif
