#include "kernels/device/device.h"

#include <string.h>

#if !HAVE_CUDA
uint32_t device_count_gpus(Failure *failure) {
  return fail(failure, "this build has no GPU code: it needs nvcc, of the CUDA Toolkit");
}

bool device_open_gpu(Device *device, uint32_t number) {
  *device = (Device){.number = number};
  return device_count_gpus(&device->failure);
}
#endif

bool device_open_part(Device *part, const Device *whole, uint32_t units, char *block,
                      size_t bytes) {
  if (whole->is_gpu) {
    *part = *whole;
    part->units = units;
    memset(part->marks, 0, sizeof part->marks);
    part->driver->make_marks(part);
  } else {
    device_open_cpu(part, units);
  }
  part->block = block;
  part->block_bytes = bytes;
  return !failed(&part->failure);
}

void device_close(Device *device) {
  if (device->driver)
    device->driver->close(device);
  device->driver = NULL;
}

bool device_attach(Device *device, bool may_spin) {
  device->may_spin = may_spin;
  if (device->driver->attach)
    device->driver->attach(device, may_spin);
  return !failed(&device->failure);
}

size_t device_free_bytes(Device *device) {
  return device->block ? device->block_bytes - device->block_used
                       : device->driver->free_bytes(device);
}

void *device_allocate(Device *device, size_t bytes) {
  bytes = round_up(max_size(bytes, 1), LINE_BYTES);
  if (!device->block)
    return device->driver->allocate(device, bytes);
  if (bytes > device_free_bytes(device))
    return NULL;
  device->block_used += bytes;
  return device->block + device->block_used - bytes;
}

void device_release(Device *device, void *memory) {
  if (memory && device->block)
    device->block_used = (size_t)((char *)memory - device->block);
  else if (memory)
    device->driver->release(device, memory);
}

void device_clear(Device *device, void *memory, size_t bytes) {
  device->driver->clear(device, memory, bytes);
}

void device_copy(Device *device, const Transfer *transfer) {
  if (transfer->bytes && transfer->rows)
    device->driver->copy(device, transfer);
}

void device_write(Device *device, void *to, const void *from, size_t bytes) {
  device_copy(device, &(Transfer){to, from, bytes, 1, bytes, bytes});
}

bool device_read(Device *device, void *to, const void *from, size_t bytes) {
  device_write(device, to, from, bytes);
  return device_wait(device);
}

bool device_wait(Device *device) {
  device->driver->wait(device);
  return !failed(&device->failure);
}

void device_mark(Device *device, uint32_t mark) {
  assert(mark < DEVICE_MARKS);
  device->driver->mark(device, mark);
}

double device_seconds_between(Device *device, uint32_t from, uint32_t to) {
  return device->driver->between(device, from, to);
}
