// CUB's prefix sum over a block, for the emulated GPU.
#ifndef TESTS_EMULATOR_CUB_BLOCK_BLOCK_SCAN_CUH
#define TESTS_EMULATOR_CUB_BLOCK_BLOCK_SCAN_CUH

#include "tests/emulator/intrinsics.cuh"

namespace cub {

enum { BLOCK_SCAN_WARP_SCANS };

template <typename T, unsigned THREADS, int ALGORITHM> struct BlockScan {
  struct TempStorage {
    T warp_sums[THREADS / WARP_LANES];
  };
  TempStorage &storage;

  explicit BlockScan(TempStorage &shared) : storage(shared) { assert(blockDim.x == THREADS); }

  void ExclusiveSum(T value, T &before, T &total) {
    const Meeting *meeting = meet_warp(SITE("ExclusiveSum"), value);
    const unsigned own_warp = threadIdx.x / WARP_LANES;
    storage.warp_sums[own_warp] = meeting->sum;
    before = total = 0;
    for (unsigned lane = 0; lane < threadIdx.x % WARP_LANES; lane++)
      before += meeting->values[lane];
    __syncthreads();
    for (unsigned warp = 0; warp < THREADS / WARP_LANES; warp++) {
      before += warp < own_warp ? storage.warp_sums[warp] : 0;
      total += storage.warp_sums[warp];
    }
  }
};

} // namespace cub

#endif
