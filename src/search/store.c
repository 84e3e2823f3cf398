#include "src/search/store.h"

void *store_try(Store *store, size_t bytes) {
  assert(store->count < STORE_BLOCKS);
  void *block = bytes <= store->left ? device_allocate(store->device, bytes) : NULL;
  if (block) {
    store->blocks[store->count++] = block;
    store->left -= bytes;
  }
  return block;
}

void *store_take(Store *store, size_t bytes) {
  void *block = store_try(store, bytes);
  store->exhausted |= !block;
  return block;
}

const void *store_copy(Store *store, const void *data, size_t bytes) {
  store->exhausted |= !data;
  void *block = data ? store_take(store, bytes) : NULL;
  if (block)
    device_write(store->device, block, data, bytes);
  return block;
}

void store_release(Store *store) {
  while (store->count)
    device_release(store->device, store->blocks[--store->count]);
}
