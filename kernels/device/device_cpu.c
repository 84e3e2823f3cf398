// The CPU as a device.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/limits.h"
#include "kernels/device/device.h"

static size_t cpu_free_bytes(Device *device) {
  (void)device; // half of the limit: what the system calls free leaves out its file cache
  return usable_memory() / 2;
}

static void *cpu_allocate(Device *device, size_t bytes) {
  (void)device;
  return aligned_alloc(LINE_BYTES, bytes);
}

static void cpu_release(Device *device, void *memory) {
  (void)device;
  free(memory);
}

static void cpu_clear(Device *device, void *memory, size_t bytes) {
  (void)device;
  memset(memory, 0, bytes);
}

static void cpu_copy(Device *device, const Transfer *transfer) {
  (void)device;
  for (size_t row = 0; row < transfer->rows; row++)
    memcpy((char *)transfer->to + row * transfer->to_pitch,
           (const char *)transfer->from + row * transfer->from_pitch, transfer->bytes);
}

static void cpu_mark(Device *device, uint32_t mark) {
  device->marks[mark].seconds = clock_seconds();
}

static double cpu_between(Device *device, uint32_t from, uint32_t to) {
  return device->marks[to].seconds - device->marks[from].seconds;
}

static void cpu_wait(Device *device) {
  (void)device;
} // the threads have finished when a launch returns

static void cpu_close(Device *device) { thread_pool_destroy(device->threads); }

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
  static const DeviceDriver driver = {cpu_free_bytes, cpu_allocate, cpu_release, cpu_clear,
                                      cpu_copy,       cpu_mark,     cpu_between, cpu_wait,
                                      cpu_close,      NULL,         NULL};
  *device = (Device){.driver = &driver, .units = threads, .vectors = widest_vectors()};
  (void)snprintf(device->name, sizeof device->name, "CPU (%u thread%s, %s)", threads,
                 threads == 1 ? "" : "s", NAMES_OF(VECTOR_KINDS)[device->vectors]);
  device->threads = thread_pool_create(threads);
  return device->threads || fail(&device->failure, "out of memory");
}
