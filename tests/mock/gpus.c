// Linked into a copy of the program in the place of CUDA. MOCK_GPUS has a word for each GPU: the
// waits that it survives, or "-" if it never fails.
#include <stdlib.h>
#include <string.h>

#include "tests/support/mock_gpu.h"

// NULL past the last.
static const char *word_of(uint32_t number) {
  const char *word = getenv("MOCK_GPUS");
  for (; word && number > 0; number--)
    word = strchr(word, ' ') ? strchr(word, ' ') + 1 : NULL;
  return word;
}

uint32_t count_mocks(Failure *failure) __asm__("__wrap_device_count_gpus");
uint32_t count_mocks(Failure *failure) {
  uint32_t count = 0;
  while (word_of(count))
    count++;
  return count ? count : fail(failure, "no mock is installed");
}

bool open_mock(Device *device, uint32_t number) __asm__("__wrap_device_open_gpu");
bool open_mock(Device *device, uint32_t number) {
  const char *word = word_of(number);
  *device = (Device){0};
  if (word)
    mock_gpu_open(device, number, word[0] == '-' ? UINT64_MAX : strtoull(word, NULL, 10));
  return word || fail(&device->failure, "there is no GPU %u", number);
}
