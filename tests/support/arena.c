#include "tests/support/arena.h"

#include "tests/support/support.h"

static size_t free_bytes(Device *device) {
  const Arena *arena = (Arena *)device;
  return arena->bytes - arena->used;
}

static void *allocate(Device *device, size_t bytes) {
  Arena *arena = (Arena *)device;
  if (bytes > free_bytes(device))
    return NULL;
  arena->parts++;
  arena->used += bytes;
  return arena->block + arena->used - bytes;
}

static void release(Device *device, void *memory) {
  (void)memory;
  Arena *arena = (Arena *)device;
  if (--arena->parts == 0)
    arena->used = 0;
}

static void mark(Device *device, uint32_t number) { (void)device, (void)number; }

static double between(Device *device, uint32_t from, uint32_t to) {
  (void)device, (void)from, (void)to;
  return 0;
}

void arena_open(Arena *arena, const char *kind, size_t bytes) {
  *arena = (Arena){.bytes = bytes};
  Device *device = &arena->device;
  open_test_device(device, kind, 1);
  arena->block = device_allocate(device, bytes);
  EXPECT(arena->block, "%zu bytes on the %s", bytes, device->name);
  arena->plain_driver = device->driver;
  arena->driver = *device->driver;
  arena->driver.free_bytes = free_bytes;
  arena->driver.allocate = allocate;
  arena->driver.release = release;
  arena->driver.mark = mark;
  arena->driver.between = between;
  device->driver = &arena->driver;
}

void arena_close(Arena *arena) {
  EXPECT(arena->parts == 0, "every search to release its memory");
  arena->device.driver = arena->plain_driver;
  device_release(&arena->device, arena->block);
  device_close(&arena->device);
}
