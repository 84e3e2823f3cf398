// The device memory of one search: taken within a budget, and released all at once.
#ifndef SRC_SEARCH_STORE_H
#define SRC_SEARCH_STORE_H

#include "kernels/device.h"

enum { STORE_BLOCKS = 48 };

typedef struct Store {
  Device *device;
  size_t left;    // of the budget
  bool exhausted; // something that was needed could not be had
  uint32_t count;
  void *blocks[STORE_BLOCKS];
} Store;

// NULL if the budget or the device lacks the room.
void *store_try(Store *store, size_t bytes);

// For what the search cannot do without: a shortage marks the store as exhausted.
void *store_take(Store *store, size_t bytes);

// A copy of a table on the device. NULL `data` is a shortage that happened on the host.
const void *store_copy(Store *store, const void *data, size_t bytes);

void store_release(Store *store);

#endif
