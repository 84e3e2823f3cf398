#include "tests/support/mock_gpu.h"

#include <stdio.h>

#include "tests/support/support.h"

static struct {
  DeviceDriver driver;
  uint64_t waits;
} mocks[MAX_MOCK_GPUS];

static void wait_or_fail(Device *device) {
  if (mocks[device->number].waits-- == 0)
    fail(&device->failure, "GPU %u fell off the bus", device->number);
}

void mock_gpu_open(Device *device, uint32_t number, uint64_t waits) {
  EXPECT(number < MAX_MOCK_GPUS, "a smaller number than %u", number);
  open_test_device(device, "cpu", 1);
  mocks[number].driver = *device->driver;
  mocks[number].driver.wait = wait_or_fail;
  mocks[number].waits = waits;
  device->driver = &mocks[number].driver;
  device->number = number;
  (void)snprintf(device->name, sizeof device->name, "GPU %u (mock)", number);
}
