// The device memory of one search: taken within a budget, and released all at once.
#ifndef KERNELS_DEVICE_DEVICE_ARENA_H
#define KERNELS_DEVICE_DEVICE_ARENA_H

#include "kernels/device/device.h"

enum { DEVICE_ARENA_BLOCKS = 48 };

typedef struct DeviceArena {
  Device *device;
  size_t left;    // of the budget
  bool exhausted; // something that was needed could not be had
  uint32_t count;
  void *blocks[DEVICE_ARENA_BLOCKS];
} DeviceArena;

// NULL if the budget or the device lacks the room.
void *device_arena_try(DeviceArena *store, size_t bytes);

// For what the search cannot do without: a shortage marks the store as exhausted.
void *device_arena_take(DeviceArena *store, size_t bytes);

// A copy of a table on the device. NULL `data` is a shortage that happened on the host.
const void *device_arena_copy(DeviceArena *store, const void *data, size_t bytes);

void device_arena_release(DeviceArena *store);

#endif
