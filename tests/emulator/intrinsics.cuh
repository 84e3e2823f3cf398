// CUDA's device functions, and those of kernels/simt/ptx.cuh.
#ifndef TESTS_EMULATOR_INTRINSICS_CUH
#define TESTS_EMULATOR_INTRINSICS_CUH

#include <cuda_fp16.h>
#include <math.h>

#include "base/clock.h"
#include "tests/emulator/lanes.h"

#define QUOTED(text) #text
#define QUOTED_VALUE(macro) QUOTED(macro)
#define SITE(call) call " at " __FILE__ ":" QUOTED_VALUE(__LINE__)

inline const Meeting *meet_all(const char *site, uint32_t mask, uint32_t value) {
  assert(mask == UINT32_MAX && "only whole warps meet");
  return meet_warp(site, value);
}
#define __syncwarp() (void)meet_warp(SITE("__syncwarp"), 0)
#define __ballot_sync(mask, vote) meet_all(SITE("__ballot_sync"), mask, (bool)(vote))->ballot
#define __any_sync(mask, vote) (__ballot_sync(mask, vote) != 0)
#define __shfl_sync(mask, value, lane) \
  meet_all(SITE("__shfl_sync"), mask, value)->values[(lane) % WARP_LANES]
#define __shfl_xor_sync(mask, value, distance) __shfl_sync(mask, value, threadIdx.x ^ (distance))
#define __reduce_or_sync(mask, value) meet_all(SITE("__reduce_or_sync"), mask, value)->bits
#define __reduce_add_sync(mask, value) meet_all(SITE("__reduce_add_sync"), mask, value)->sum
#define __reduce_max_sync(mask, value) meet_all(SITE("__reduce_max_sync"), mask, value)->max
#define __syncthreads() (void)meet_block(SITE("__syncthreads"), false)
#define __syncthreads_or(vote) meet_block(SITE("__syncthreads_or"), vote)

// Nothing else runs between two meetings.
template <typename T> T exchange(T *word, T value) {
  const T old = *word;
  *word = value;
  return old;
}
template <typename T> T atomicExch(T *word, decltype(+T()) value) { return exchange(word, value); }
template <typename T> T atomicOr(T *word, decltype(+T()) bits) {
  return exchange(word, *word | bits);
}
template <typename T> T atomicAdd(T *word, decltype(+T()) amount) {
  return exchange(word, *word + amount);
}
template <typename T> T atomicMax(T *word, decltype(+T()) value) {
  return exchange(word, value > *word ? value : *word);
}

inline int __popc(uint32_t bits) { return __builtin_popcount(bits); }
inline int __ffs(uint32_t bits) { return __builtin_ffs((int)bits); }
inline int __clz(uint32_t bits) { return bits ? __builtin_clz(bits) : 32; }
inline uint32_t __float_as_uint(float value) { return __builtin_bit_cast(uint32_t, value); }
inline float __uint_as_float(uint32_t bits) { return __builtin_bit_cast(float, bits); }
inline float __fdividef(float a, float b) { return a / b; }
#define __powf powf

inline uint32_t __byte_perm(uint32_t low, uint32_t high, uint32_t selector) {
  uint32_t result = 0;
  for (uint32_t i = 0; i < 4; i++)
    result |= (uint32_t)(((uint64_t)high << 32 | low) >> 8 * (selector >> 4 * i & 7) & 0xff)
              << 8 * i;
  return result;
}

// The four bytes or two halves of a word, each for itself.
typedef int8_t FourBytes __attribute__((vector_size(4)));
typedef int16_t TwoShorts __attribute__((vector_size(4)));
inline uint32_t __vcmpeq4(uint32_t a, uint32_t b) {
  return (uint32_t)((FourBytes)a == (FourBytes)b);
}
inline uint32_t __vmins2(uint32_t a, uint32_t b) {
  return (uint32_t)((TwoShorts)a < (TwoShorts)b ? (TwoShorts)a : (TwoShorts)b);
}
inline uint32_t __vmaxs2(uint32_t a, uint32_t b) { return a ^ b ^ __vmins2(a, b); }
inline uint32_t __dp2a_lo(uint32_t halves, uint32_t bytes, uint32_t sum) {
  return sum + (halves & 0xffff) * (bytes & 0xff) + (halves >> 16) * (bytes >> 8 & 0xff);
}

extern thread_local char shared_memory[];
inline size_t __cvta_generic_to_shared(const void *address) {
  return (uintptr_t)address - (uintptr_t)shared_memory;
}
inline void *__cvta_shared_to_generic(size_t offset) { return shared_memory + offset; }
inline bool __isShared(const void *address) {
  return __cvta_generic_to_shared(address) < MAX_SHARED_BYTES;
}

#define KERNELS_SIMT_PTX_CUH
inline uint32_t lanes_below() { return (1U << threadIdx.x % WARP_LANES) - 1; }
inline uint32_t ptx_blend(uint32_t mask, uint32_t a, uint32_t b) {
  return (a & mask) | (b & ~mask);
}
inline uint32_t ptx_negative_bytes(uint32_t bytes) { return (uint32_t)((FourBytes)bytes < 0); }
inline uint32_t ptx_positive_halves(uint32_t halves) {
  const float2 two = __half22float2(__builtin_bit_cast(__half2, halves));
  return (two.x > 0 ? 0xffffU : 0) | (two.y > 0 ? 0xffff0000U : 0);
}
inline uint32_t ptx_nanoseconds() { return (uint32_t)(uint64_t)(1e9 * clock_seconds()); }
inline void ptx_prefetch(const void *) {}

#endif
