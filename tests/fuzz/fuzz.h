// The targets of libFuzzer in this folder, which `make fuzz` runs in turn.
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stdlib.h>
#include <string.h>

#include "base/sizes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The input up to its first zero byte. Free it.
static inline char *input_text(const uint8_t *data, size_t size) {
  char *text = strndup((const char *)data, size);
  assert(text);
  return text;
}

#endif
