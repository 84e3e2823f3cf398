// An exact number of models, of any size.
#ifndef SRC_COUNT_TOTAL_H
#define SRC_COUNT_TOTAL_H

#include "base/failure.h"

typedef struct Total Total;

// The models of consecutive cubes, as a search counts them. Each cube has `digit_count` digits, and
// as many models as the sum of digits[i] * 2^(i * COUNT_DIGIT_BITS), times 2^doublings.
typedef struct ModelCounts {
  const uint64_t *digits;
  uint32_t digit_count, doublings;
} ModelCounts;

// Starts from a string of decimal digits. NULL for any other text, and in a build without GMP.
Total *total_create(const char *decimal, Failure *failure);
void total_destroy(Total *total);

// Adds the models of the first so many cubes.
void total_add(Total *total, const ModelCounts *counts, size_t cubes);

// Both take decimal digits. The first multiplies the total so far, and the second all that is added
// later.
void total_multiply(Total *total, const char *factor);
void total_set_unit(Total *total, const char *unit);

// The digits stay in place until the next call. NULL without memory.
const char *total_decimal(Total *total);

#endif
