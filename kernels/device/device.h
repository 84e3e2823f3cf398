// Where kernels run: a GPU, or a pool of CPU threads. It owns their memory and their clocks.
//
// The first failure sticks to the device, and nothing that the device produced may be trusted
// until device_wait or device_read has returned true. One thread at a time uses a device: the
// one that opened it, or has attached it since.
#ifndef KERNELS_DEVICE_DEVICE_H
#define KERNELS_DEVICE_DEVICE_H

#include "base/failure.h"
#include "kernels/device/thread_pool.h"
#include "kernels/simt/vectors.h"

BEGIN_C

enum { DEVICE_MARKS = 8 };

typedef struct Device Device;

// A rectangle to copy: `rows` runs of `bytes`, whose starts lie a pitch apart on each side.
typedef struct Transfer {
  void *to;
  const void *from;
  size_t bytes, rows, to_pitch, from_pitch;
} Transfer;

// What each kind of device does in its own way.
typedef struct DeviceDriver {
  size_t (*free_bytes)(Device *device);
  void *(*allocate)(Device *device, size_t bytes);
  void (*release)(Device *device, void *memory);
  void (*clear)(Device *device, void *memory, size_t bytes);
  void (*copy)(Device *device, const Transfer *transfer);
  void (*mark)(Device *device, uint32_t mark);
  double (*between)(Device *device, uint32_t from, uint32_t to);
  void (*wait)(Device *device);
  void (*close)(Device *device);
  void (*attach)(Device *device, bool may_spin); // may be NULL, as may the next
  void (*make_marks)(Device *device);
} DeviceDriver;

struct Device {
  const DeviceDriver *driver;
  Failure failure;
  char name[320];
  bool is_gpu;
  uint32_t number;     // GPU
  uint32_t units;      // multiprocessors, or threads
  size_t shared_bytes; // GPU: the most dynamic shared memory that one block can have
  Vectors vectors;     // CPU
  ThreadPool *threads; // CPU
  bool may_spin;       // as it was last attached
  char *block;         // a part's memory, of which `block_used` bytes are taken
  size_t block_bytes, block_used;
  union {
    void *event;
    double seconds;
  } marks[DEVICE_MARKS];
};

// Both return false with the cause in device->failure. Close the device in either case.
bool device_open_cpu(Device *device, uint32_t threads);
bool device_open_gpu(Device *device, uint32_t number); // takes some 0.3 s
void device_close(Device *device);

// So many units of an open device, for another thread to attach and use beside it. Its memory is a
// block of that device's, and must be released in the reverse order of its taking.
bool device_open_part(Device *part, const Device *whole, uint32_t units, char *block, size_t bytes);

// 0 with a failure if there is none.
uint32_t device_count_gpus(Failure *failure);

// Moves the device to the calling thread, which sleeps in its waits unless it `may_spin`.
bool device_attach(Device *device, bool may_spin);

size_t device_free_bytes(Device *device);

// Uninitialised memory, aligned to LINE_BYTES. A shortage gives NULL and is no failure of the
// device, so that the caller can ask for less.
void *device_allocate(Device *device, size_t bytes);
void device_release(Device *device, void *memory);

// These take their turn behind the kernels launched so far.
void device_clear(Device *device, void *memory, size_t bytes);
void device_copy(Device *device, const Transfer *transfer);
void device_write(Device *device, void *to, const void *from, size_t bytes);
bool device_read(Device *device, void *to, const void *from, size_t bytes);
bool device_wait(Device *device);

// A mark notes the moment at which the device reaches it; read the time after waiting.
void device_mark(Device *device, uint32_t mark);
double device_seconds_between(Device *device, uint32_t from, uint32_t to);

// The address of `name`_gpu, or of the form of `name`_cpu for the device's vectors.
#if HAVE_CUDA
#define PICK_KERNELS(device, name) \
  ((device)->is_gpu ? &name##_gpu : PICK_VECTORS((device)->vectors, name##_cpu))
#else
#define PICK_KERNELS(device, name) PICK_VECTORS((device)->vectors, name##_cpu)
#endif

#define DECLARE_KERNELS(type, name) \
  extern type name##_gpu;           \
  DECLARE_VECTORS(type, name##_cpu)

END_C

#endif
