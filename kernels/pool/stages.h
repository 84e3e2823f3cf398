// The two stages that follow evolution, whatever its strategy.
#ifndef KERNELS_POOL_STAGES_H
#define KERNELS_POOL_STAGES_H

#include "kernels/device/device.h"
#include "kernels/pool/step.h"

BEGIN_C

enum { SEGMENT_SLOTS = 512 };

HOST_DEVICE uint32_t count_segments(uint32_t slots) {
  return (uint32_t)divide_up(slots, SEGMENT_SLOTS);
}

typedef struct StageKernels {
  void (*prepare)(Device *device);
  void (*check)(Device *device, const Step *step);
  void (*divide)(Device *device, const Step *step);
} StageKernels;

DECLARE_KERNELS(const StageKernels, stage_kernels);

END_C

#endif
