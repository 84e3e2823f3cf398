// Arithmetic in all the membranes of a tile at once.
#ifndef KERNELS_SLICING_SUM_H
#define KERNELS_SLICING_SUM_H

#include "kernels/simt/plane.h"

// A binary number for each membrane, a plane to a bit. The top bit sticks, so an overflow can
// neither give zero nor depend on the order of adding.
enum { SUM_BITS = 16 };
typedef struct Sum {
  Plane bits[SUM_BITS];
} Sum;

DEVICE_FN Sum zero_sum(void) {
  Sum sum;
  UNROLLED_FOR(uint32_t bit = 0; bit < SUM_BITS; bit++)
    sum.bits[bit] = plane_all(0);
  return sum;
}

DEVICE_FN void add_sum(Sum *sum, const Sum *addend) {
  Plane carry = plane_all(0);
  UNROLLED_FOR(uint32_t bit = 0; bit + 1 < SUM_BITS; bit++) {
    const Plane old = sum->bits[bit];
    sum->bits[bit] = old ^ addend->bits[bit] ^ carry;
    carry = majority(old, addend->bits[bit], carry);
  }
  sum->bits[SUM_BITS - 1] |= carry;
}

// Where the binary number in `bits` equals `value`.
DEVICE_FN Plane equals(const Plane *bits, uint32_t bit_count, uint32_t value) {
  Plane equal = plane_all(UINT32_MAX);
  UNROLLED_FOR(uint32_t bit = 0; bit < bit_count; bit++)
    equal &= value >> bit & 1 ? bits[bit] : ~bits[bit];
  return equal;
}

// Adds up `count` planes with full adders, and returns the low bit. The carries replace them.
DEVICE_FN Plane add_planes(Plane *planes, uint32_t count) {
  Plane low = count ? planes[0] : plane_all(0);
  UNROLLED_FOR(uint32_t i = 1; i < count; i += 2) {
    const Plane a = planes[i], b = i + 1 < count ? planes[i + 1] : plane_all(0);
    planes[i / 2] = majority(low, a, b);
    low ^= a ^ b;
  }
  return low;
}

// Adds up three numbers that each have at most one bit set, in places at least two apart. That
// needs no carry between neighbours.
DEVICE_FN Sum add_three_bits(const Sum three[3]) {
  Sum total = zero_sum();
  UNROLLED_FOR(uint32_t bit = 0; bit + 1 < SUM_BITS; bit++) {
    const Plane a = three[0].bits[bit], b = three[1].bits[bit], c = three[2].bits[bit];
    total.bits[bit] |= a ^ b ^ c;
    total.bits[bit + 1] |= majority(a, b, c);
  }
  return total;
}

#endif
