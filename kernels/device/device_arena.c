#include "kernels/device/device_arena.h"

void *device_arena_try(DeviceArena *store, size_t bytes) {
  assert(store->count < DEVICE_ARENA_BLOCKS);
  void *block = bytes <= store->left ? device_allocate(store->device, bytes) : NULL;
  if (block) {
    store->blocks[store->count++] = block;
    store->left -= bytes;
  }
  return block;
}

void *device_arena_take(DeviceArena *store, size_t bytes) {
  void *block = device_arena_try(store, bytes);
  store->exhausted |= !block;
  return block;
}

const void *device_arena_copy(DeviceArena *store, const void *data, size_t bytes) {
  store->exhausted |= !data;
  void *block = data ? device_arena_take(store, bytes) : NULL;
  if (block)
    device_write(store->device, block, data, bytes);
  return block;
}

void device_arena_release(DeviceArena *store) {
  while (store->count)
    device_release(store->device, store->blocks[--store->count]);
}
