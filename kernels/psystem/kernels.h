// What the host and the P system's kernels agree on: the kernels, and the arguments of a launch.
#ifndef KERNELS_PSYSTEM_KERNELS_H
#define KERNELS_PSYSTEM_KERNELS_H

#include "kernels/device/device.h"
#include "kernels/psystem/ancestors.h"
#include "kernels/psystem/workers.h"
#include "kernels/simt/mapping.h"

BEGIN_C

#define PSYSTEM_KERNELS(X)                     \
  X(KERNEL_DIVIDE_WORKERS, divide_workers)     \
  X(KERNEL_EVOLVE_WORKERS, evolve_workers)     \
  X(KERNEL_SYNCHRONIZE, synchronize_workers)   \
  X(KERNEL_CHECK_OUT, check_out_workers)       \
  X(KERNEL_DIVIDE_ANCESTORS, divide_ancestors) \
  X(KERNEL_EVOLVE_ANCESTORS, evolve_ancestors) \
  X(KERNEL_CHECK_DESCENDANTS, check_descendants)
typedef enum PsystemKernel { PSYSTEM_KERNELS(AS_CONSTANT) } PsystemKernel;

// What has reached the skin, over all tiles so far.
//
// An assignment is numbered by reading it as a binary numeral, variable 1 first. Keeping the
// greatest model makes the result the same in both modes, on any device and with any tiles.
typedef struct Tally {
  uint64_t workers; // stepwise: the copies of D(n), one from each worker
  uint64_t models;  // the copies of C(m+1)
  uint64_t greatest_model;
  uint64_t signs_of_life; // grows with each launch of the check-out that leaves a worker running
} Tally;

// A launch is cut into units of work for one warp each. An item of the schedule is `span` of them.
typedef struct PsystemLaunch {
  Schedule schedule;
  uint32_t units, span;
  Tally *tally;
  union {
    Workers workers;
    Ancestors ancestors;
  };
} PsystemLaunch;

#define EACH_UNIT(unit, launch, team, teams)                                                    \
  BLOCK_EACH_ITEM(cursor, &(launch)->schedule, team, teams)                                     \
    for (uint32_t                                                                               \
             unit = (uint32_t)cursor.item * (launch)->span + block_warp(),                      \
             item_end = min_u32(((uint32_t)cursor.item + 1) * (launch)->span, (launch)->units); \
         (unit) < item_end; (unit) += block_warps())

typedef struct PsystemKernels {
  uint32_t sheaf_bytes; // one word from each lane of a warp
  uint32_t team_warps, teams_per_unit;
  void (*prepare)(Device *device); // loads the code, so that no stage is charged for that
  void (*launch)(Device *device, PsystemKernel kernel, const PsystemLaunch *launch, uint32_t teams);
} PsystemKernels;

DECLARE_KERNELS(const PsystemKernels, psystem_kernels);

END_C

#endif
