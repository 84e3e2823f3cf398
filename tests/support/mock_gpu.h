// A CPU device under the name of a GPU, which can be lost in the middle of a search.
#ifndef TESTS_SUPPORT_MOCK_GPU_H
#define TESTS_SUPPORT_MOCK_GPU_H

#include "kernels/device/device.h"

// It fails in the wait after so many.
void mock_gpu_open(Device *device, uint32_t number, uint64_t waits);

#endif
