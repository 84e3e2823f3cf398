#include "tests/support/lean_device.h"

#include "tests/support/support.h"

static size_t free_bytes(Device *device) {
  const LeanDevice *lean = (LeanDevice *)device;
  return lean->bytes - lean->used;
}

static void *allocate(Device *device, size_t bytes) {
  LeanDevice *lean = (LeanDevice *)device;
  if (bytes > free_bytes(device))
    return NULL;
  lean->parts++;
  lean->used += bytes;
  return lean->block + lean->used - bytes;
}

static void release(Device *device, void *memory) {
  (void)memory;
  LeanDevice *lean = (LeanDevice *)device;
  if (--lean->parts == 0)
    lean->used = 0;
}

static void mark(Device *device, uint32_t number) { (void)device, (void)number; }

static double between(Device *device, uint32_t from, uint32_t to) {
  (void)device, (void)from, (void)to;
  return 0;
}

void lean_open(LeanDevice *lean, const char *kind, size_t bytes) {
  *lean = (LeanDevice){.bytes = bytes};
  Device *device = &lean->device;
  open_test_device(device, kind, 1);
  lean->block = device_allocate(device, bytes);
  EXPECT(lean->block, "%zu bytes on the %s", bytes, device->name);
  lean->plain_driver = device->driver;
  lean->driver = *device->driver;
  lean->driver.free_bytes = free_bytes;
  lean->driver.allocate = allocate;
  lean->driver.release = release;
  lean->driver.mark = mark;
  lean->driver.between = between;
  device->driver = &lean->driver;
}

void lean_close(LeanDevice *lean) {
  EXPECT(lean->parts == 0, "every search to release its memory");
  lean->device.driver = lean->plain_driver;
  device_release(&lean->device, lean->block);
  device_close(&lean->device);
}
