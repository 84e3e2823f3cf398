// The device memory of one piece of work: taken within a budget, and released all at once.
#ifndef KERNELS_DEVICE_DEVICE_ARENA_H
#define KERNELS_DEVICE_DEVICE_ARENA_H

#include "base/arena.h"
#include "kernels/device/device.h"

typedef struct DeviceArena {
  Device *device;
  size_t left;    // of the budget
  size_t wanted;  // all that was taken, and all that was needed but refused
  bool exhausted; // something that was needed could not be had
  Arena host;     // host memory that lasts as long
  struct DeviceBlock *last;
} DeviceArena;

// NULL if the budget or the device lacks the room.
void *device_arena_try(DeviceArena *arena, size_t bytes);

// For what the work cannot do without: a shortage marks the arena as exhausted.
void *device_arena_take(DeviceArena *arena, size_t bytes);

// A copy of a table on the device. NULL `data` is a shortage that happened on the host.
void *device_arena_copy(DeviceArena *arena, const void *data, size_t bytes);
#define COPY_TO_DEVICE(arena, items, count) \
  device_arena_copy(arena, items, (size_t)(count) * sizeof *(items))

void device_arena_release(DeviceArena *arena);

#endif
