// CUDA's runtime for a machine with two small emulated GPUs. Every call finishes before it returns.
#ifndef TESTS_EMULATOR_CUDA_RUNTIME_H
#define TESTS_EMULATOR_CUDA_RUNTIME_H

#include <set>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "tests/emulator/lanes.h"

enum { EMULATED_GPUS = 2, EMULATED_UNITS = 2, DEFAULT_SHARED_BYTES = 48 * 1024 };
const size_t EMULATED_BYTES = 512 * MEBIBYTE;

enum cudaError_t {
  cudaSuccess,
  cudaErrorMemoryAllocation,
  cudaErrorInvalidValue,
  cudaErrorNoKernelImageForDevice,
  cudaErrorInvalidDeviceFunction
};
enum { cudaMemcpyDefault, cudaFuncAttributeMaxDynamicSharedMemorySize };
const unsigned cudaDeviceScheduleAuto = 0, cudaDeviceScheduleBlockingSync = 4;

inline const char *cudaGetErrorString(cudaError_t status) {
  return status == cudaErrorMemoryAllocation ? "out of memory" : "invalid argument";
}
inline cudaError_t cudaGetLastError() { return cudaSuccess; }
inline cudaError_t cudaStreamSynchronize(int) { return cudaSuccess; }
inline cudaError_t valid_if(bool condition) {
  return condition ? cudaSuccess : cudaErrorInvalidValue;
}

template <typename T> cudaError_t answer_with(T *result, T value) {
  *result = value;
  return cudaSuccess;
}

struct cudaDeviceProp {
  const char *name = "emulated";
  int major = 9, minor = 0, multiProcessorCount = EMULATED_UNITS;
  size_t sharedMemPerBlock = DEFAULT_SHARED_BYTES, sharedMemPerBlockOptin = MAX_SHARED_BYTES;
};
inline cudaError_t cudaDriverGetVersion(int *version) { return answer_with(version, 12000); }
inline cudaError_t cudaGetDeviceCount(int *count) { return answer_with(count, +EMULATED_GPUS); }
inline cudaError_t cudaSetDevice(int number) { return valid_if(number < EMULATED_GPUS); }
inline cudaError_t cudaSetDeviceFlags(unsigned) { return cudaSuccess; }
inline cudaError_t cudaDeviceGetPCIBusId(char *, int, int) { return cudaErrorInvalidValue; }
inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int) {
  return answer_with(properties, {});
}

inline cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
  *free_bytes = *total_bytes = EMULATED_BYTES;
  return cudaSuccess;
}
inline cudaError_t cudaMalloc(void **memory, size_t bytes) {
  const bool found = bytes <= EMULATED_BYTES && posix_memalign(memory, 256, bytes) == 0;
  return found ? cudaSuccess : cudaErrorMemoryAllocation;
}
inline cudaError_t cudaFree(void *memory) { return free(memory), cudaSuccess; }
inline cudaError_t cudaMemsetAsync(void *memory, int value, size_t bytes) {
  return memset(memory, value, bytes), cudaSuccess;
}
inline cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                                size_t bytes, size_t rows, int) {
  for (size_t row = 0; bytes && row < rows; row++)
    memcpy((char *)to + row * to_pitch, (const char *)from + row * from_pitch, bytes);
  return valid_if(bytes <= to_pitch && bytes <= from_pitch);
}
inline cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, int kind) {
  return cudaMemcpy2D(to, bytes, from, bytes, bytes, 1, kind);
}

typedef double *cudaEvent_t;
inline cudaError_t cudaEventCreate(cudaEvent_t *event) { return answer_with(event, new double()); }
inline cudaError_t cudaEventDestroy(cudaEvent_t event) { return delete event, cudaSuccess; }
inline cudaError_t cudaEventRecord(cudaEvent_t event) {
  return answer_with(event, clock_seconds());
}
inline cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t from, cudaEvent_t to) {
  return answer_with(milliseconds, (float)(1e3 * (*to - *from)));
}

// The kernels that may have more than the default of shared memory.
inline thread_local std::set<const void *> roomy_kernels;

struct cudaFuncAttributes {};
template <typename Kernel> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *, Kernel *) {
  return cudaSuccess;
}
template <typename Kernel> cudaError_t cudaFuncSetAttribute(Kernel *kernel, int, int bytes) {
  roomy_kernels.insert((const void *)kernel);
  return valid_if(bytes <= MAX_SHARED_BYTES);
}

template <typename Call>
cudaError_t emulate_launch(const void *kernel, size_t blocks, size_t lanes, size_t shared_bytes,
                           const Call &call) {
  const size_t room = roomy_kernels.count(kernel) ? +MAX_SHARED_BYTES : +DEFAULT_SHARED_BYTES;
  if (!blocks || !lanes || lanes > MAX_BLOCK_LANES || shared_bytes > room)
    return cudaErrorInvalidValue;
  const Grid grid = {(uint32_t)blocks, (uint32_t)lanes, shared_bytes,
                     [](const void *closure) { (*(const Call *)closure)(); }, &call};
  run_grid(&grid);
  return cudaSuccess;
}

#endif
