// 64-bit FNV-1a (Fowler, Noll and Vo). It guards against accidents, not against forgery.
#ifndef SRC_CUBES_DIGEST_H
#define SRC_CUBES_DIGEST_H

#include "src/formula/formula.h"

#define DIGEST_START UINT64_C(0xcbf29ce484222325)

// Adds the number's lowest bytes, from the least significant up.
static inline uint64_t digest_number(uint64_t digest, uint64_t number, size_t bytes) {
  for (; bytes--; number >>= 8)
    digest = (digest ^ (number & 0xff)) * UINT64_C(0x100000001b3);
  return digest;
}

static inline uint64_t digest_text(uint64_t digest, const char *text, size_t length) {
  for (size_t i = 0; i < length; i++)
    digest = digest_number(digest, (unsigned char)text[i], 1);
  return digest;
}

static inline uint64_t digest_lists(uint64_t digest, const Lists *lists) {
  for (size_t i = 0; i < lists->length; i++)
    digest = digest_number(digest, (uint32_t)lists->literals[i], sizeof(uint32_t));
  return digest;
}

#endif
