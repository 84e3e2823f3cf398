// A CPU device under the name of a GPU, which can be lost in the middle of a search.
#ifndef TESTS_SUPPORT_MOCK_GPU_H
#define TESTS_SUPPORT_MOCK_GPU_H

#include "kernels/device/device.h"

enum { MAX_MOCK_GPUS = 8 };

// It fails in the wait after so many. Each number may be open once at a time.
void mock_gpu_open(Device *device, uint32_t number, uint64_t waits);

#endif
