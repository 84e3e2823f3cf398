// Sorts numbers. Whatever is to be ordered rides in their low bits.
#ifndef BASE_KEYS_H
#define BASE_KEYS_H

#include <stdint.h>
#include <stdlib.h>

static inline int compare_keys(const void *left, const void *right) {
  const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
  return (a > b) - (a < b);
}

static inline void sort_keys(uint64_t *keys, size_t count) {
  qsort(keys, count, sizeof *keys, compare_keys);
}

#endif
