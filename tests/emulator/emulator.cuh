// Included ahead of a .cu file, this lets the host's C++ compiler build it for an emulated GPU of
// sm_90: the same rules, launchers and plans as on a real one, with warps of 32 lanes (lanes.h).
// It has just the parts of CUDA that the kernels use; add to it when they need more.
#ifndef TESTS_EMULATOR_EMULATOR_CUH
#define TESTS_EMULATOR_EMULATOR_CUH

#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include "tests/emulator/intrinsics.cuh"

#define __CUDACC__
#define __CUDA_ARCH__ 900
#define __host__
#define __device__
#define __global__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __shared__ thread_local // a host thread runs one block at a time

#include "kernels/device/launch.cuh"
#include "kernels/simt/plane.h"

#undef CUDA_LAUNCH
#define CUDA_LAUNCH(device, kernel, blocks, threads, shared_bytes, ...)                        \
  (void)CUDA_CHECK(device, emulate_launch((const void *)kernel, blocks, threads, shared_bytes, \
                                          [&] { kernel(__VA_ARGS__); }))

// Lanes must meet at one call in the rules, and not merely in one function of team.h.
#define FROM_HERE(function, ...)   \
  [](auto... arguments) {          \
    outer_site = SITE(#function);  \
    return function(arguments...); \
  }(__VA_ARGS__)
#define warp_sync() FROM_HERE(warp_sync, )
#define warp_any(...) FROM_HERE(warp_any, __VA_ARGS__)
#define warp_ballot(...) FROM_HERE(warp_ballot, __VA_ARGS__)
#define warp_from(...) FROM_HERE(warp_from, __VA_ARGS__)
#define warp_or(...) FROM_HERE(warp_or, __VA_ARGS__)
#define warp_sum(...) FROM_HERE(warp_sum, __VA_ARGS__)
#define warp_sum_float(...) FROM_HERE(warp_sum_float, __VA_ARGS__)
#define warp_max(...) FROM_HERE(warp_max, __VA_ARGS__)
#define block_warp() FROM_HERE(block_warp, )
#define block_sync() FROM_HERE(block_sync, )
#define block_any(...) FROM_HERE(block_any, __VA_ARGS__)
#define block_from_leader(...) FROM_HERE(block_from_leader, __VA_ARGS__)
#define plane_any(...) FROM_HERE(plane_any, __VA_ARGS__)
#define plane_count(...) FROM_HERE(plane_count, __VA_ARGS__)

#endif
