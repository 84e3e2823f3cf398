// The CPU as a device.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/limits.h"
#include "kernels/device/device.h"

static size_t host_free_bytes(Device *device) {
  (void)device; // half of the limit: what the system calls free leaves out its file cache
  return usable_memory() / 2;
}

static void *host_allocate(Device *device, size_t bytes) {
  (void)device;
  return aligned_alloc(LINE_BYTES, bytes);
}

static void host_release(Device *device, void *memory) {
  (void)device;
  free(memory);
}

static void host_clear(Device *device, void *memory, size_t bytes) {
  (void)device;
  memset(memory, 0, bytes);
}

static void host_copy(Device *device, const Transfer *transfer) {
  (void)device;
  for (size_t row = 0; row < transfer->rows; row++)
    memcpy((char *)transfer->to + row * transfer->to_pitch,
           (const char *)transfer->from + row * transfer->from_pitch, transfer->bytes);
}

static void host_mark(Device *device, uint32_t mark) {
  device->marks[mark].seconds = clock_seconds();
}

static double host_between(Device *device, uint32_t from, uint32_t to) {
  return device->marks[to].seconds - device->marks[from].seconds;
}

static void host_wait(Device *device) { (void)device; } // a crew has finished when it returns

static void host_close(Device *device) { thread_pool_destroy(device->threads); }

static Vectors widest_vectors(void) {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
    return VECTORS_PLAIN;
  const bool avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq");
  return avx512 ? VECTORS_AVX512 : VECTORS_AVX2;
#else
  return VECTORS_PLAIN;
#endif
}

bool device_open_cpu(Device *device, uint32_t threads) {
  static const DeviceDriver driver = {host_free_bytes, host_allocate, host_release,
                                      host_clear,      host_copy,     host_mark,
                                      host_between,    host_wait,     host_close};
  *device = (Device){.driver = &driver, .units = threads, .vectors = widest_vectors()};
  (void)snprintf(device->name, sizeof device->name, "CPU (%u thread%s, %s)", threads,
                 threads == 1 ? "" : "s", NAMES_OF(VECTOR_KINDS)[device->vectors]);
  device->threads = thread_pool_create(threads);
  return device->threads || fail(&device->failure, "out of memory");
}
