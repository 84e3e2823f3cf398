// A device for a long run of tiny searches, which on a GPU would spend most of their time on
// allocations and clocks. Its memory is one block, in which each search finds the last one's
// leavings, and its clocks stand still.
#ifndef TESTS_SUPPORT_ARENA_H
#define TESTS_SUPPORT_ARENA_H

#include "kernels/device.h"

typedef struct Arena {
  Device device;
  DeviceDriver driver;
  const DeviceDriver *plain_driver;
  char *block;
  size_t bytes, used, parts;
} Arena;

// Opens "gpu", or "cpu" with one thread. The arena must not move until it is closed.
void arena_open(Arena *arena, const char *kind, size_t bytes);
void arena_close(Arena *arena);

#endif
