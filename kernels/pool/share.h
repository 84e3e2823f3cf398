// Checking and division cut the batch into shares, a block to each.
#ifndef KERNELS_POOL_SHARE_H
#define KERNELS_POOL_SHARE_H

#include "kernels/pool/stages.h"

#ifdef __CUDACC__
#include <cub/block/block_scan.cuh>

// The sum of `value` over the members before this one, and in `total` over all.
RULE uint32_t block_prefix(uint32_t value, uint32_t *total) {
  typedef cub::BlockScan<uint32_t, SHARE_SLOTS, cub::BLOCK_SCAN_WARP_SCANS> Scan;
  __shared__ Scan::TempStorage storage;
  uint32_t before;
  Scan(storage).ExclusiveSum(value, before, *total);
  block_sync();
  return before;
}
#else
RULE uint32_t block_prefix(uint32_t value, uint32_t *total) {
  *total = value;
  return 0;
}
#endif

RULE uint32_t share_end(const Step *step, uint32_t share) {
  return min_u32((share + 1) * SHARE_SLOTS, step->count);
}

#endif
