// The weights of one literal in eight membranes: half precision on the GPU, single on the CPU.
#ifndef KERNELS_WEIGHING_WEIGHTS_H
#define KERNELS_WEIGHING_WEIGHTS_H

#include "kernels/pool/step.h"

enum { WEIGHTS_WIDTH = 8 };

#ifdef __CUDACC__

#include <cuda_fp16.h>

typedef __half Weight;
typedef struct Weights {
  alignas(16) uint32_t twos[WEIGHTS_WIDTH / 2];
} Weights;

DEVICE_FN __half2 as_halves(uint32_t bits) { return *(const __half2 *)&bits; }
DEVICE_FN uint32_t as_bits(__half2 halves) { return *(const uint32_t *)&halves; }

#define RETURN_EACH_TWO(expression)                   \
  Weights result;                                     \
  UNROLLED_FOR(int i = 0; i < WEIGHTS_WIDTH / 2; i++) \
    result.twos[i] = (expression);                    \
  return result

#if __CUDA_ARCH__ >= 530
DEVICE_FN uint32_t halves_abs(uint32_t a) { return as_bits(__habs2(as_halves(a))); }
DEVICE_FN uint32_t halves_fma(uint32_t a, uint32_t b, uint32_t c) {
  return as_bits(__hfma2(as_halves(a), as_halves(b), as_halves(c)));
}
DEVICE_FN uint32_t halves_positive(uint32_t a) { return ptx_positive_halves(a); }
#else // these GPUs store halves, but do not compute with them
DEVICE_FN uint32_t halves_abs(uint32_t a) { return a & 0x7fff7fff; }
DEVICE_FN uint32_t halves_fma(uint32_t a, uint32_t b, uint32_t c) {
  const float2 x = __half22float2(as_halves(a)), y = __half22float2(as_halves(b));
  const float2 z = __half22float2(as_halves(c));
  return as_bits(__floats2half2_rn(x.x * y.x + z.x, x.y * y.y + z.y));
}
DEVICE_FN uint32_t halves_positive(uint32_t a) { return __vcmpgts2(a, 0); }
#endif

DEVICE_FN uint32_t halves_ratio(uint32_t a, uint32_t b) {
  const float2 x = __half22float2(as_halves(a)), y = __half22float2(as_halves(b));
  return as_bits(__floats2half2_rn(__fdividef(x.x, y.x), __fdividef(x.y, y.y)));
}

DEVICE_FN uint32_t blend(uint32_t mask, uint32_t a, uint32_t b) { return (a & mask) | (b & ~mask); }

DEVICE_FN float weight_value(Weight weight) { return __half2float(weight); }
DEVICE_FN Weights weights_all(float value) { RETURN_EACH_TWO(as_bits(__float2half2_rn(value))); }
DEVICE_FN Weights weights_abs(Weights a) { RETURN_EACH_TWO(halves_abs(a.twos[i])); }
DEVICE_FN Weights weights_ratio(Weights a, Weights b) {
  RETURN_EACH_TWO(halves_ratio(a.twos[i], b.twos[i]));
}
DEVICE_FN Weights weights_fma(Weights a, Weights b, Weights c) {
  RETURN_EACH_TWO(halves_fma(a.twos[i], b.twos[i], c.twos[i]));
}

// Halves order as signed integers do, so long as one is not negative. This also tames a NaN.
DEVICE_FN Weights weights_min(Weights a, Weights b) {
  RETURN_EACH_TWO(__vmins2(a.twos[i], b.twos[i]));
}
DEVICE_FN Weights weights_max(Weights a, Weights b) {
  RETURN_EACH_TWO(__vmaxs2(a.twos[i], b.twos[i]));
}

DEVICE_FN Weights weights_if_positive(Weights test, Weights a, Weights b) {
  RETURN_EACH_TWO(blend(halves_positive(test.twos[i]), a.twos[i], b.twos[i]));
}

DEVICE_FN bool weights_any_positive(Weights a) {
  return halves_positive(__vmaxs2(__vmaxs2(a.twos[0], a.twos[1]), __vmaxs2(a.twos[2], a.twos[3])));
}

// Takes `a` where bit `bit` of the membrane's word is set.
DEVICE_FN Weights weights_if_bit(const uint32_t words[WEIGHTS_WIDTH], uint32_t bit, Weights a,
                                 Weights b) {
  const uint32_t halves = bit < 16 ? 0x5410 : 0x7632;
  RETURN_EACH_TWO(
      blend((__byte_perm(words[2 * i], words[2 * i + 1], halves) >> bit % 16 & 0x10001) * 0xffff,
            a.twos[i], b.twos[i]));
}

DEVICE_FN Weight weights_member(Weights a, uint32_t member) {
  const __half2 two = as_halves(a.twos[member / 2]);
  return member % 2 ? __high2half(two) : __low2half(two);
}

DEVICE_FN Weights weights_from_partner(Weights a, uint32_t distance) {
  RETURN_EACH_TWO(__shfl_xor_sync(WHOLE_WARP, a.twos[i], distance));
}

DEVICE_FN float fast_power(float base, float exponent) { return __powf(base, exponent); }

#else

#include <math.h>

typedef float Weight;
typedef float Weights __attribute__((vector_size(WEIGHTS_WIDTH * sizeof(float))));
typedef int32_t WeightBits __attribute__((vector_size(sizeof(Weights))));

DEVICE_FN Weights blend(WeightBits mask, Weights a, Weights b) {
  return (Weights)(((WeightBits)a & mask) | ((WeightBits)b & ~mask));
}

DEVICE_FN float weight_value(Weight weight) { return weight; }
DEVICE_FN Weights weights_all(float v) { return (Weights){v, v, v, v, v, v, v, v}; }
DEVICE_FN Weights weights_abs(Weights a) { return (Weights)((WeightBits)a & INT32_MAX); }
DEVICE_FN Weights weights_ratio(Weights a, Weights b) { return a / b; }
DEVICE_FN Weights weights_fma(Weights a, Weights b, Weights c) { return a * b + c; }
DEVICE_FN Weights weights_min(Weights a, Weights b) { return blend(a < b, a, b); }
DEVICE_FN Weights weights_max(Weights a, Weights b) { return blend(a > b, a, b); }
DEVICE_FN Weights weights_if_positive(Weights test, Weights a, Weights b) {
  return blend(test > 0, a, b);
}
DEVICE_FN Weights weights_if_bit(const uint32_t words[WEIGHTS_WIDTH], uint32_t bit, Weights a,
                                 Weights b) {
  WeightBits bits;
  memcpy(&bits, words, sizeof bits);
  return blend(-(bits >> bit & 1), a, b);
}
DEVICE_FN bool weights_any_positive(Weights a) {
  const WeightBits positive = a > 0;
  uint64_t quarters[4];
  memcpy(quarters, &positive, sizeof quarters);
  return quarters[0] | quarters[1] | quarters[2] | quarters[3];
}
DEVICE_FN Weight weights_member(Weights a, uint32_t member) { return a[member]; }
DEVICE_FN Weights weights_from_partner(Weights a, uint32_t distance) { return (void)distance, a; }
DEVICE_FN float fast_power(float base, float exponent) { return powf(base, exponent); }

#endif

DEVICE_FN Weights weights_add(Weights a, Weights b) { return weights_fma(a, weights_all(1), b); }
DEVICE_FN Weights weights_times(Weights a, Weights b) {
  return weights_fma(a, b, weights_all(-0.0F));
}
DEVICE_FN Weights weights_clamp(Weights a, float least, float most) {
  return weights_max(weights_min(a, weights_all(most)), weights_all(least));
}

#endif
