// The vocabulary in which the rules are written once for both devices.
//
// A team is the set of threads that do one piece of work: on the GPU a warp or a block, on the CPU
// a single thread. All of them must reach each warp_ and block_ call together. team_ atomics order
// the threads of one team; grid_ atomics order different teams. A lane is a thread of a warp; one
// bit position of words that are worked on in parallel is a bit lane.
#ifndef KERNELS_SIMT_TEAM_H
#define KERNELS_SIMT_TEAM_H

#include "base/sizes.h"

// An assertion that only test builds pay for. It may not hold a warp_ or block_ call.
#define INVARIANT(condition) assert(!CHECKED || (condition))

#define PRAGMA(words) _Pragma(#words)
#define ROLLED_FOR UNROLLED_BY(1) for
#define UNROLLED_FOR UNROLLED for

#ifdef __CUDACC__

#define DEVICE_FN static __device__ __forceinline__
#define UNROLLED _Pragma("unroll")
#define UNROLLED_BY(times) PRAGMA(unroll times)

#include "kernels/simt/ptx.cuh"

enum { WARP_SIZE = 32 };
#define WHOLE_WARP 0xffffffffu

extern __shared__ __align__(16) char shared_memory[];

DEVICE_FN uint32_t count_ones(uint32_t bits) { return __popc(bits); }
DEVICE_FN uint32_t lowest_one(uint32_t bits) { return __ffs(bits) - 1; }
DEVICE_FN uint32_t highest_one(uint32_t bits) { return 31 - __clz(bits); }
DEVICE_FN uint32_t float_bits(float value) { return __float_as_uint(value); }
DEVICE_FN float bits_float(uint32_t bits) { return __uint_as_float(bits); }

DEVICE_FN uint32_t lane_id(void) { return threadIdx.x % WARP_SIZE; }
DEVICE_FN void warp_sync(void) { __syncwarp(); }
DEVICE_FN bool warp_any(bool vote) { return __any_sync(WHOLE_WARP, vote); }
DEVICE_FN uint32_t warp_ballot(bool vote) { return __ballot_sync(WHOLE_WARP, vote); }
DEVICE_FN uint32_t warp_from(uint32_t value, uint32_t lane) {
  return __shfl_sync(WHOLE_WARP, value, lane);
}

// One instruction from sm_80 on; a butterfly of shuffles before.
#if __CUDA_ARCH__ >= 800
#define WARP_REDUCE(instruction, combined) return instruction(WHOLE_WARP, value)
#else
#define WARP_REDUCE(instruction, combined)                               \
  for (int distance = 1; distance < WARP_SIZE; distance *= 2) {          \
    const uint32_t other = __shfl_xor_sync(WHOLE_WARP, value, distance); \
    value = combined;                                                    \
  }                                                                      \
  return value
#endif
DEVICE_FN uint32_t warp_or(uint32_t value) { WARP_REDUCE(__reduce_or_sync, value | other); }
DEVICE_FN uint32_t warp_sum(uint32_t value) { WARP_REDUCE(__reduce_add_sync, value + other); }
DEVICE_FN uint32_t warp_max(uint32_t value) { WARP_REDUCE(__reduce_max_sync, max(value, other)); }

DEVICE_FN uint32_t block_rank(void) { return threadIdx.x; }
DEVICE_FN uint32_t block_size(void) { return blockDim.x; }
DEVICE_FN void block_sync(void) { __syncthreads(); }
DEVICE_FN bool block_any(bool vote) { return __syncthreads_or(vote); }
DEVICE_FN uint64_t block_from_leader(uint64_t value) {
  __shared__ uint64_t posted;
  __syncthreads();
  if (threadIdx.x == 0)
    posted = value;
  __syncthreads();
  return posted;
}

// A clock that wraps. The members of a team may read different times.
DEVICE_FN uint32_t team_nanoseconds(void) { return ptx_nanoseconds(); }
DEVICE_FN void team_prefetch(const void *line) { ptx_prefetch(line); }

// An atomic with a result returns the value that it replaced.
DEVICE_FN uint32_t team_or(uint32_t *word, uint32_t bits) { return atomicOr(word, bits); }
DEVICE_FN uint32_t team_add(uint32_t *word, uint32_t amount) { return atomicAdd(word, amount); }
DEVICE_FN void team_max(uint32_t *word, uint32_t value) { atomicMax(word, value); }
DEVICE_FN void team_add_float(float *word, float amount) { atomicAdd(word, amount); }
DEVICE_FN uint64_t team_add_long(uint64_t *word, uint64_t amount) {
  return atomicAdd((unsigned long long *)word, amount);
}
DEVICE_FN uint32_t grid_or(uint32_t *word, uint32_t bits) { return atomicOr(word, bits); }
DEVICE_FN uint32_t grid_exchange(uint32_t *word, uint32_t value) { return atomicExch(word, value); }
DEVICE_FN uint64_t grid_add(uint64_t *word, uint64_t amount) {
  return atomicAdd((unsigned long long *)word, amount);
}
DEVICE_FN void grid_max(uint64_t *word, uint64_t value) {
  atomicMax((unsigned long long *)word, value);
}

#else

#include <string.h>

#include "base/clock.h"

#if CHECKED // flattened, the kernels would take minutes to compile with a sanitizer
#define DEVICE_FN static inline
#define UNROLLED_BY(times)
#else
#define DEVICE_FN static inline __attribute__((always_inline))
#define UNROLLED_BY(times) PRAGMA(GCC unroll times)
#endif
#define UNROLLED UNROLLED_BY(32)

enum { WARP_SIZE = 1 };
#define WHOLE_WARP 1U

DEVICE_FN uint32_t count_ones(uint32_t bits) { return (uint32_t)__builtin_popcount(bits); }
DEVICE_FN uint32_t lowest_one(uint32_t bits) { return (uint32_t)__builtin_ctz(bits); }
DEVICE_FN uint32_t highest_one(uint32_t bits) { return 31 - (uint32_t)__builtin_clz(bits); }
typedef union FloatBits {
  float value;
  uint32_t bits;
} FloatBits;
DEVICE_FN uint32_t float_bits(float value) {
  const FloatBits both = {value};
  return both.bits;
}
DEVICE_FN float bits_float(uint32_t bits) {
  FloatBits both;
  both.bits = bits;
  return both.value;
}

DEVICE_FN uint32_t lane_id(void) { return 0; }
DEVICE_FN uint32_t lanes_below(void) { return 0; }
DEVICE_FN void warp_sync(void) {}
DEVICE_FN bool warp_any(bool vote) { return vote; }
DEVICE_FN uint32_t warp_ballot(bool vote) { return vote; }
DEVICE_FN uint32_t warp_from(uint32_t value, uint32_t lane) { return (void)lane, value; }
DEVICE_FN uint32_t warp_or(uint32_t value) { return value; }
DEVICE_FN uint32_t warp_sum(uint32_t value) { return value; }
DEVICE_FN uint32_t warp_max(uint32_t value) { return value; }

DEVICE_FN uint32_t block_rank(void) { return 0; }
DEVICE_FN uint32_t block_size(void) { return 1; }
DEVICE_FN void block_sync(void) {}
DEVICE_FN bool block_any(bool vote) { return vote; }
DEVICE_FN uint64_t block_from_leader(uint64_t value) { return value; }

DEVICE_FN uint32_t team_nanoseconds(void) { return (uint32_t)(uint64_t)(1e9 * clock_seconds()); }
DEVICE_FN void team_prefetch(const void *line) { __builtin_prefetch(line); }

DEVICE_FN uint32_t team_or(uint32_t *word, uint32_t bits) {
  const uint32_t old = *word;
  *word = old | bits;
  return old;
}
DEVICE_FN uint32_t team_add(uint32_t *word, uint32_t amount) { return (*word += amount) - amount; }
DEVICE_FN void team_max(uint32_t *word, uint32_t value) { *word = max_u32(*word, value); }
DEVICE_FN void team_add_float(float *word, float amount) { *word += amount; }
DEVICE_FN uint64_t team_add_long(uint64_t *word, uint64_t amount) {
  return (*word += amount) - amount;
}
// NOLINTBEGIN(readability-non-const-parameter): the built-ins write through it
DEVICE_FN uint32_t grid_or(uint32_t *word, uint32_t bits) {
  return __atomic_fetch_or(word, bits, __ATOMIC_RELAXED);
}
DEVICE_FN uint32_t grid_exchange(uint32_t *word, uint32_t value) {
  return __atomic_exchange_n(word, value, __ATOMIC_RELAXED);
}
DEVICE_FN uint64_t grid_add(uint64_t *word, uint64_t amount) {
  return __atomic_fetch_add(word, amount, __ATOMIC_RELAXED);
}
DEVICE_FN void grid_max(uint64_t *word, uint64_t value) {
  uint64_t seen = __atomic_load_n(word, __ATOMIC_RELAXED);
  while (seen < value && !__atomic_compare_exchange_n(word, &seen, value, true, __ATOMIC_RELAXED,
                                                      __ATOMIC_RELAXED)) {
  }
}
// NOLINTEND(readability-non-const-parameter)

#endif

// A warp's place in its block, and the number of warps there. The reduction tells nvcc that the
// whole warp has one value, so that what follows from it needs no guards against divergence.
DEVICE_FN uint32_t block_warp(void) { return warp_max(block_rank() / WARP_SIZE); }
DEVICE_FN uint32_t block_warps(void) { return block_size() / WARP_SIZE; }

DEVICE_FN float warp_sum_float(float value) {
  UNROLLED_FOR(uint32_t distance = 1; distance < WARP_SIZE; distance *= 2)
    value += bits_float(warp_from(float_bits(value), lane_id() ^ distance));
  return value;
}

// The entry of a table whose index is one half of `word`. In shared memory, most GPUs find it with
// a single instruction.
DEVICE_FN void *entry_at(void *table, uint32_t word, uint32_t half, uint32_t bytes) {
  INVARIANT(half < 2 && bytes < 256);
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 610
  if (__isShared(table))
    return __cvta_shared_to_generic(
        __dp2a_lo(word, bytes << 8 * half, (uint32_t)__cvta_generic_to_shared(table)));
#endif
  return (char *)table + (size_t)(word >> 16 * half & 0xffff) * bytes;
}

// How many lanes below this one stand in a ballot.
DEVICE_FN uint32_t votes_before(uint32_t ballot) {
  return count_ones(ballot & ((1U << lane_id()) - 1));
}

// Spreads the indices below `count` over the threads of a team, or over the warps of a block.
#define WARP_EACH(i, count) for (uint32_t i = lane_id(); (i) < (count); (i) += WARP_SIZE)
#define BLOCK_EACH(i, count) for (uint32_t i = block_rank(); (i) < (count); (i) += block_size())
#define BLOCK_EACH_BY_WARP(i, count) \
  for (uint32_t i = block_warp(); (i) < (count); (i) += block_warps())

// NOLINTBEGIN(bugprone-macro-parentheses): these declare the name that they are given

// Gives the lanes 32 indices. All enter the body together, so it may vote.
#define WARP_EACH_OF_32(i) \
  for (uint32_t done_ = 0, i = lane_id(); done_ < 32; done_ += WARP_SIZE, (i) += WARP_SIZE)

// Spreads the set bits of a word over the lanes of a warp. Not all of them enter the body.
#ifdef __CUDACC__
#define WARP_EACH_BIT(bit, bits) if (const uint32_t bit = lane_id(); (bits) >> bit & 1)
#else
#define WARP_EACH_BIT(bit, bits) \
  for (uint32_t left_ = (bits), bit; left_ && ((bit) = lowest_one(left_), true); left_ &= left_ - 1)
#endif

// NOLINTEND(bugprone-macro-parentheses)

#endif
