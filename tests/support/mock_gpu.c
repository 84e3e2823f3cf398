#include "tests/support/mock_gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/support.h"

typedef struct Mock {
  DeviceDriver driver; // first, so that a device leads to its mock
  const DeviceDriver *plain;
  uint64_t waits;
} Mock;

static Mock *mock_of(const Device *device) {
  Mock *mock;
  memcpy(&mock, &device->driver, sizeof(void *));
  return mock;
}

static void wait_or_fail(Device *device) {
  if (mock_of(device)->waits-- == 0)
    fail(&device->failure, "GPU %u fell off the bus", device->number);
}

static void close_mock(Device *device) {
  mock_of(device)->plain->close(device);
  free(mock_of(device));
}

void mock_gpu_open(Device *device, uint32_t number, uint64_t waits) {
  open_test_device(device, "cpu", 1);
  Mock *mock = malloc(sizeof *mock);
  EXPECT(mock, "memory for a mock");
  *mock = (Mock){*device->driver, device->driver, waits};
  mock->driver.wait = wait_or_fail;
  mock->driver.close = close_mock;
  device->driver = &mock->driver;
  device->number = number;
  (void)snprintf(device->name, sizeof device->name, "GPU %u (mock)", number);
}
