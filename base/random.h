// Seeded pseudo-random numbers, and a hash (SplitMix64: Steele, Lea and Flood, 2014).
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

typedef struct Random {
  uint64_t state; // any value is a good seed
} Random;

static inline uint64_t random_bits(Random *random) {
  uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
  bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
  return bits ^ bits >> 31;
}

static inline uint32_t random_below(Random *random, uint32_t bound) {
  return (uint32_t)((random_bits(random) >> 32) * bound >> 32);
}

// One to one: different keys never collide in all 64 bits.
static inline uint64_t hash64(uint64_t key) {
  Random random = {key};
  return random_bits(&random);
}

// Fills `order` with a random permutation of the numbers below `count`.
static inline void shuffle_order(Random *random, uint32_t *order, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t other = random_below(random, i + 1);
    order[i] = other < i ? order[other] : i;
    order[other] = i;
  }
}

#endif
