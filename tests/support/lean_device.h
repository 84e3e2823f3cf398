// A device for a long run of tiny searches, which on a GPU would spend most of their time on
// allocations and clocks. Its memory is one block, in which each search finds the last one's
// leavings, and its clocks stand still.
#ifndef TESTS_SUPPORT_LEAN_DEVICE_H
#define TESTS_SUPPORT_LEAN_DEVICE_H

#include "kernels/device/device.h"

typedef struct LeanDevice {
  Device device;
  DeviceDriver driver;
  const DeviceDriver *plain_driver;
  char *block;
  size_t bytes, used, parts;
} LeanDevice;

// Opens "gpu", or "cpu" with one thread. It must not move until it is closed.
void lean_open(LeanDevice *lean, const char *kind, size_t bytes);
void lean_close(LeanDevice *lean);

#endif
