// Checked CUDA calls and launches. A failure sticks to the device and names call, file and line.
#ifndef KERNELS_DEVICE_LAUNCH_CUH
#define KERNELS_DEVICE_LAUNCH_CUH

#include <cuda_runtime.h>

#include "kernels/device/device.h"

bool cuda_succeeded(Device *device, cudaError_t status, const char *call, const char *file,
                    int line);

// Makes the call unless the device has failed, and says whether all is still well.
#define CUDA_CHECK(device, call) \
  (!failed(&(device)->failure) && cuda_succeeded(device, call, #call, __FILE__, __LINE__))

// Loads the kernel, and lets it have all the dynamic shared memory that the device offers.
#define CUDA_PREPARE(device, kernel)                                                           \
  CUDA_CHECK(device, cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, \
                                          (int)(device)->shared_bytes))

#define CUDA_LAUNCH(device, kernel, blocks, threads, shared_bytes, ...)                     \
  do {                                                                                      \
    if (!failed(&(device)->failure)) {                                                      \
      kernel<<<(unsigned)(blocks), (unsigned)(threads), shared_bytes>>>(__VA_ARGS__);       \
      cuda_succeeded(device, cudaGetLastError(), "launch of " #kernel, __FILE__, __LINE__); \
    }                                                                                       \
  } while (0)

#endif
