// A plane has one bit in each of many bit lanes, such as the membranes of a tile. A GPU thread has
// one word of it, its column; a CPU thread has all of it in a vector. C's operators work on both.
#ifndef KERNELS_SIMT_PLANE_H
#define KERNELS_SIMT_PLANE_H

#include "kernels/simt/team.h"

#ifdef __CUDACC__

typedef uint32_t Plane;

DEVICE_FN Plane plane_all(uint32_t word) { return word; }
DEVICE_FN Plane plane_load(const uint32_t *words) { return *words; }
DEVICE_FN void plane_store(uint32_t *words, Plane plane) { *words = plane; }
DEVICE_FN void plane_or(Plane *plane, Plane bits) { atomicOr(plane, bits); }
DEVICE_FN void plane_max(Plane *plane, Plane keys) { atomicMax(plane, keys); }
DEVICE_FN bool plane_any(Plane plane) { return warp_any(plane); }
DEVICE_FN uint32_t plane_count(Plane plane) { return warp_sum(count_ones(plane)); }
DEVICE_FN Plane plane_blend(uint32_t mask, Plane a, Plane b) { return ptx_blend(mask, a, b); }
DEVICE_FN Plane plane_as_floats(Plane numbers) { return __float_as_uint((float)(int32_t)numbers); }

#else

#include "kernels/simt/vectors.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

typedef uint32_t Plane __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef int32_t SignedPlane __attribute__((vector_size(VECTOR_BYTES)));
typedef float FloatPlane __attribute__((vector_size(VECTOR_BYTES)));

DEVICE_FN Plane plane_all(uint32_t word) { return (Plane){0} + word; }
DEVICE_FN Plane plane_load(const uint32_t *words) {
  Plane plane;
  memcpy(&plane, words, sizeof plane);
  return plane;
}
DEVICE_FN void plane_store(uint32_t *words, Plane plane) { memcpy(words, &plane, sizeof plane); }
DEVICE_FN void plane_or(Plane *plane, Plane bits) { *plane |= bits; }
DEVICE_FN void plane_max(Plane *plane, Plane keys) { // of keys below 2^31
  const Plane greater = (Plane)((SignedPlane)keys > (SignedPlane)*plane);
  *plane = (keys & greater) | (*plane & ~greater);
}
DEVICE_FN bool plane_any(Plane plane) {
#if defined(__AVX512F__)
  return _mm512_test_epi32_mask((__m512i)plane, (__m512i)plane);
#elif defined(__AVX2__)
  return !_mm256_testz_si256((__m256i)plane, (__m256i)plane);
#else
  return plane[0] | plane[1] | plane[2] | plane[3];
#endif
}
DEVICE_FN uint32_t plane_count(Plane plane) {
  uint32_t count = 0;
  UNROLLED_FOR(uint32_t i = 0; i < sizeof plane / sizeof(uint32_t); i++)
    count += count_ones(plane[i]);
  return count;
}
DEVICE_FN Plane plane_blend(uint32_t mask, Plane a, Plane b) { return (a & mask) | (b & ~mask); }
DEVICE_FN Plane plane_as_floats(Plane numbers) {
  return (Plane) __builtin_convertvector((SignedPlane)numbers, FloatPlane);
}

#endif

enum { THREAD_WORDS = sizeof(Plane) / sizeof(uint32_t) }; // of a plane, in one thread

DEVICE_FN Plane majority(Plane a, Plane b, Plane c) { return (a & b) | (c & (a | b)); }

// Swaps the blocks of `size` bits that lie off the diagonal; `mask` covers the low ones.
DEVICE_FN void swap_blocks(Plane rows[32], uint32_t size, uint32_t mask) {
  UNROLLED_FOR(uint32_t row = 0; row < 32; row++) {
    if (!(row & size)) {
      const Plane low = rows[row], high = rows[row + size];
#ifdef __CUDACC__ // one instruction moves whole bytes
      if (size >= 8) {
        rows[row] = __byte_perm(low, high, size == 8 ? 0x6240 : 0x5410);
        rows[row + size] = __byte_perm(low, high, size == 8 ? 0x7351 : 0x7632);
        continue;
      }
#endif
      rows[row] = plane_blend(mask, low, high << size);
      rows[row + size] = plane_blend(mask, low >> size, high);
    }
  }
}

// Within each word, bit j of row i changes places with bit i of row j.
DEVICE_FN void transpose(Plane rows[32]) {
  swap_blocks(rows, 16, 0x0000ffff);
  swap_blocks(rows, 8, 0x00ff00ff);
  swap_blocks(rows, 4, 0x0f0f0f0f);
  swap_blocks(rows, 2, 0x33333333);
  swap_blocks(rows, 1, 0x55555555);
}

#endif
