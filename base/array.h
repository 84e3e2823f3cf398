// Arrays on the heap that grow at their end.
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdlib.h>
#include <string.h>

#include "base/sizes.h"

// Makes room for `count` items in the array whose pointer lies at `items`. False without memory,
// and then the array is as it was.
static inline bool array_reserve(void *items, size_t *capacity, size_t count, size_t item_bytes) {
  if (count <= *capacity)
    return true;
  const size_t larger = count + count / 2 + 256;
  void *memory;
  memcpy(&memory, items, sizeof memory);
  if (!(memory = realloc(memory, larger * item_bytes)))
    return false;
  memcpy(items, &memory, sizeof memory);
  *capacity = larger;
  return true;
}

#define ARRAY_RESERVE(items, capacity, count) \
  array_reserve(&(items), &(capacity), count, sizeof *(items))

#endif
