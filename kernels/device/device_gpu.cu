// A GPU as a device. All work goes to the default stream, so it runs in the order given.
#include <stdio.h>

#include "kernels/device/launch.cuh"

enum { STATIC_SHARED_BYTES = 256 }; // left for the kernels' own __shared__ variables

bool cuda_succeeded(Device *device, cudaError_t status, const char *call, const char *file,
                    int line) {
  return status == cudaSuccess ||
         fail(&device->failure, "%s (%s, at %s:%d)", cudaGetErrorString(status), call, file, line);
}

static cudaEvent_t event_of(const Device *device, uint32_t mark) {
  return (cudaEvent_t)device->marks[mark].event;
}

static size_t gpu_free_bytes(Device *device) {
  size_t free_bytes = 0, total_bytes = 0;
  return CUDA_CHECK(device, cudaMemGetInfo(&free_bytes, &total_bytes)) ? free_bytes : 0;
}

static cudaError_t malloc_unless_short(void **memory, size_t bytes) {
  const cudaError_t status = cudaMalloc(memory, bytes);
  if (status != cudaErrorMemoryAllocation)
    return status;
  *memory = NULL;
  (void)cudaGetLastError(); // or the next launch would be blamed for it
  return cudaSuccess;
}

static void *gpu_allocate(Device *device, size_t bytes) {
  void *memory = NULL;
  return CUDA_CHECK(device, malloc_unless_short(&memory, bytes)) ? memory : NULL;
}

// Without CUDA_CHECK, so that a device that has failed gives its memory back too.
static void gpu_release(Device *device, void *memory) {
  cuda_succeeded(device, cudaFree(memory), "cudaFree(memory)", __FILE__, __LINE__);
}

static void gpu_clear(Device *device, void *memory, size_t bytes) {
  (void)CUDA_CHECK(device, cudaMemsetAsync(memory, 0, bytes));
}

static void gpu_copy(Device *device, const Transfer *t) {
  if (t->rows == 1)
    (void)CUDA_CHECK(device, cudaMemcpy(t->to, t->from, t->bytes, cudaMemcpyDefault));
  else
    (void)CUDA_CHECK(device, cudaMemcpy2D(t->to, t->to_pitch, t->from, t->from_pitch, t->bytes,
                                          t->rows, cudaMemcpyDefault));
}

static void gpu_mark(Device *device, uint32_t mark) {
  (void)CUDA_CHECK(device, cudaEventRecord(event_of(device, mark)));
}

static double gpu_between(Device *device, uint32_t from, uint32_t to) {
  float milliseconds = 0;
  (void)CUDA_CHECK(
      device, cudaEventElapsedTime(&milliseconds, event_of(device, from), event_of(device, to)));
  return 1e-3 * milliseconds;
}

static void gpu_wait(Device *device) { (void)CUDA_CHECK(device, cudaStreamSynchronize(0)); }

static void gpu_close(Device *device) {
  for (uint32_t mark = 0; mark < DEVICE_MARKS && event_of(device, mark); mark++)
    (void)CUDA_CHECK(device, cudaEventDestroy(event_of(device, mark)));
}

static bool find_gpu(Device *device, uint32_t number) {
  int driver_version = 0, count = 0;
  if (!CUDA_CHECK(device, cudaDriverGetVersion(&driver_version)))
    return false;
  if (driver_version == 0)
    return fail(&device->failure, "no NVIDIA driver is installed");
  if (!CUDA_CHECK(device, cudaGetDeviceCount(&count)))
    return false;
  return number < (uint32_t)count ||
         fail(&device->failure, "there is no GPU %u: CUDA sees %d, numbered from 0", number, count);
}

bool device_open_gpu(Device *device, uint32_t number) {
  static const DeviceDriver driver = {gpu_free_bytes, gpu_allocate, gpu_release,
                                      gpu_clear,      gpu_copy,     gpu_mark,
                                      gpu_between,    gpu_wait,     gpu_close};
  *device = Device();
  device->driver = &driver;
  device->is_gpu = true;
  cudaDeviceProp properties;
  if (!find_gpu(device, number) || !CUDA_CHECK(device, cudaSetDevice((int)number)) ||
      !CUDA_CHECK(device, cudaGetDeviceProperties(&properties, (int)number)))
    return false;
  snprintf(device->name, sizeof device->name, "GPU %u (%s)", number, properties.name);
  device->units = (uint32_t)properties.multiProcessorCount;
  device->shared_bytes = max_size(properties.sharedMemPerBlockOptin, properties.sharedMemPerBlock) -
                         STATIC_SHARED_BYTES;
  for (uint32_t mark = 0; mark < DEVICE_MARKS; mark++) {
    cudaEvent_t event;
    if (!CUDA_CHECK(device, cudaEventCreate(&event)))
      return false;
    device->marks[mark].event = event;
  }
  return true;
}
