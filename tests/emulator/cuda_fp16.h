// Half precision for the emulated GPU. Arithmetic goes through floats, as on a GPU before sm_53.
#ifndef TESTS_EMULATOR_CUDA_FP16_H
#define TESTS_EMULATOR_CUDA_FP16_H

#include <stdint.h>

struct float2 {
  float x, y;
};
struct __half {
  uint16_t bits;
};
struct __half2 {
  uint32_t bits;
};

#ifdef __F16C__

#include <immintrin.h>

typedef __m128 Floats;
inline Floats widen(__half2 two) { return _mm_cvtph_ps(_mm_cvtsi32_si128((int)two.bits)); }
inline __half2 narrow(Floats two) {
  return {(uint32_t)_mm_cvtsi128_si32(_mm_cvtps_ph(two, _MM_FROUND_TO_NEAREST_INT))};
}

#else

typedef float Floats __attribute__((vector_size(8)));
typedef _Float16 Halves __attribute__((vector_size(4)));
inline Floats widen(__half2 two) { return __builtin_convertvector((Halves)two.bits, Floats); }
inline __half2 narrow(Floats two) { return {(uint32_t) __builtin_convertvector(two, Halves)}; }

#endif

inline float2 __half22float2(__half2 two) { return {widen(two)[0], widen(two)[1]}; }
inline __half2 __floats2half2_rn(float x, float y) { return narrow(Floats{x, y}); }
inline __half2 __float2half2_rn(float value) { return __floats2half2_rn(value, value); }
inline float __half2float(__half half) { return widen({half.bits})[0]; }
inline __half __low2half(__half2 two) { return {(uint16_t)two.bits}; }
inline __half __high2half(__half2 two) { return {(uint16_t)(two.bits >> 16)}; }
inline __half2 __habs2(__half2 two) { return {two.bits & 0x7fff7fff}; }
inline __half2 __hfma2(__half2 a, __half2 b, __half2 c) {
  return narrow(widen(a) * widen(b) + widen(c));
}

#endif
