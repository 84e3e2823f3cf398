// Sets of numbers, such as the true variables of a model, told apart by 128 bits.
#ifndef SRC_COUNT_FINGERPRINT_H
#define SRC_COUNT_FINGERPRINT_H

#include "base/random.h"
#include "base/sizes.h"

// Long enough that two sets of one run are never taken for one. The high half is never 0.
typedef struct Fingerprint {
  uint64_t low, high;
} Fingerprint;

#define EMPTY_FINGERPRINT ((Fingerprint){0, 1})

// Adds the member, or takes it out again.
static inline void fingerprint_toggle(Fingerprint *set, uint64_t member) {
  set->low ^= hash64(member);
  set->high ^= hash64(~member) << 1;
}

// A hash table that grows. Starts as all zeros.
typedef struct Fingerprints {
  Fingerprint *slots;
  size_t capacity, count;
} Fingerprints;

bool fingerprints_have(const Fingerprints *table, Fingerprint set);

// False without memory.
bool fingerprints_add(Fingerprints *table, Fingerprint set);

#endif
