#include "kernels/device/device_arena.h"

typedef struct DeviceBlock {
  void *memory;
  struct DeviceBlock *before;
} DeviceBlock;

void *device_arena_try(DeviceArena *arena, size_t bytes) {
  DeviceBlock *block = bytes <= arena->left ? ARENA_TAKE(&arena->host, 1, DeviceBlock) : NULL;
  void *memory = block ? device_allocate(arena->device, bytes) : NULL;
  if (memory) {
    *block = (DeviceBlock){memory, arena->last};
    arena->last = block;
    arena->left -= bytes;
    arena->wanted += bytes;
  }
  return memory;
}

void *device_arena_take(DeviceArena *arena, size_t bytes) {
  void *memory = device_arena_try(arena, bytes);
  arena->exhausted |= !memory;
  arena->wanted += memory ? 0 : bytes;
  return memory;
}

void *device_arena_copy(DeviceArena *arena, const void *data, size_t bytes) {
  void *memory = device_arena_take(arena, bytes);
  arena->exhausted |= !data;
  if (memory && data)
    device_write(arena->device, memory, data, bytes);
  return memory;
}

void device_arena_release(DeviceArena *arena) {
  for (; arena->last; arena->last = arena->last->before)
    device_release(arena->device, arena->last->memory);
  arena_release(&arena->host);
}
