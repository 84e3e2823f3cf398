// Size arithmetic, and the few spellings in which C and CUDA differ.
#ifndef BASE_SIZES_H
#define BASE_SIZES_H

#include <assert.h> // static_assert, in both languages
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define BEGIN_C extern "C" {
#define END_C }
#else
#include <stdalign.h>
#define BEGIN_C
#define END_C
#endif

// A small function for host and device alike.
#ifdef __CUDACC__
#define HOST_DEVICE static __host__ __device__ __forceinline__
#else
#define HOST_DEVICE static inline
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MEBIBYTE ((size_t)1 << 20)

enum { LINE_BYTES = 128 }; // a cache line of the GPU, and two of the CPU

HOST_DEVICE size_t divide_up(size_t n, size_t unit) { return (n + unit - 1) / unit; }
HOST_DEVICE size_t round_up(size_t n, size_t unit) { return divide_up(n, unit) * unit; }
HOST_DEVICE size_t min_size(size_t a, size_t b) { return a < b ? a : b; }
HOST_DEVICE size_t max_size(size_t a, size_t b) { return a > b ? a : b; }
HOST_DEVICE uint32_t min_u32(uint32_t a, uint32_t b) { return a < b ? a : b; }
HOST_DEVICE uint32_t max_u32(uint32_t a, uint32_t b) { return a > b ? a : b; }

// How many teams, from one to `most`, can have `each` bytes out of a budget.
HOST_DEVICE uint32_t teams_within(size_t budget, size_t each, uint32_t most) {
  return (uint32_t)max_size(1, min_size(most, budget / max_size(each, 1)));
}

#endif
