// Checking and division cut the batch into segments, a block to each.
#ifndef KERNELS_POOL_SEGMENT_H
#define KERNELS_POOL_SEGMENT_H

#include "kernels/pool/stages.h"

#ifdef __CUDACC__
#include <cub/block/block_scan.cuh>

// The sum of `value` over the threads before this one, and in `total` over all.
DEVICE_FN uint32_t block_prefix(uint32_t value, uint32_t *total) {
  typedef cub::BlockScan<uint32_t, SEGMENT_SLOTS, cub::BLOCK_SCAN_WARP_SCANS> Scan;
  __shared__ Scan::TempStorage storage;
  uint32_t before;
  Scan(storage).ExclusiveSum(value, before, *total);
  block_sync();
  return before;
}
#else
DEVICE_FN uint32_t block_prefix(uint32_t value, uint32_t *total) {
  *total = value;
  return 0;
}
#endif

// Copies `count` words of a membrane, and sets `bit` in word `marked` of them.
DEVICE_FN void copy_words(uint32_t *__restrict to, size_t to_stride,
                          const uint32_t *__restrict from, size_t from_stride, uint32_t count,
                          uint32_t marked, uint32_t bit) {
  enum { RUN = WARP_SIZE > 1 ? 8 : 1 }; // a GPU must have many loads under way
  for (uint32_t first = 0; first < count; first += RUN) {
    uint32_t words[RUN];
    UNROLLED_FOR(uint32_t i = 0; i < RUN; i++)
      words[i] = first + i < count ? from[(first + i) * from_stride] : 0;
    UNROLLED_FOR(uint32_t i = 0; i < RUN; i++)
      if (first + i < count)
        to[(first + i) * to_stride] = words[i] | (first + i == marked ? bit : 0);
  }
}

DEVICE_FN uint32_t segment_end(const Step *step, uint32_t segment) {
  return min_u32((segment + 1) * SEGMENT_SLOTS, step->count);
}

#endif
