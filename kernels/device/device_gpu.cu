// A GPU as a device. All work goes to the thread's default stream, so it runs in the order given.
#include <dlfcn.h>
#include <stdio.h>

#include "kernels/device/launch.cuh"

enum { STATIC_SHARED_BYTES = 256 }; // left for the kernels' own __shared__ variables
enum { CONTEXT_MIB = 600 };         // it takes 526 on an H100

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

static void gpu_make_marks(Device *device) {
  cudaEvent_t event;
  for (uint32_t mark = 0; mark < DEVICE_MARKS && CUDA_CHECK(device, cudaEventCreate(&event));
       mark++)
    device->marks[mark].event = event;
}

static void gpu_close(Device *device) {
  for (uint32_t mark = 0; mark < DEVICE_MARKS && event_of(device, mark); mark++)
    (void)CUDA_CHECK(device, cudaEventDestroy(event_of(device, mark)));
}

static void gpu_attach(Device *device, bool may_spin) {
  const unsigned waiting = may_spin ? cudaDeviceScheduleAuto : cudaDeviceScheduleBlockingSync;
  (void)(CUDA_CHECK(device, cudaSetDevice((int)device->number)) &&
         CUDA_CHECK(device, cudaSetDeviceFlags(waiting)));
}

uint32_t device_count_gpus(Failure *failure) {
  int driver_version = 0, count = 0;
  if (cudaDriverGetVersion(&driver_version) != cudaSuccess || driver_version == 0)
    return fail(failure, "no NVIDIA driver is installed");
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess)
    return fail(failure, "%s (cudaGetDeviceCount)", cudaGetErrorString(status));
  return (uint32_t)count;
}

// Where CUDA cannot start, only the driver's management library can tell. SIZE_MAX if it does not.
static size_t free_bytes_by_driver(const Device *device) {
  void *library = dlopen("libnvidia-ml.so.1", RTLD_LAZY), *handle = NULL;
  if (!library)
    return SIZE_MAX;
  const auto start = (int (*)())dlsym(library, "nvmlInit_v2");
  const auto get_handle =
      (int (*)(const char *, void **))dlsym(library, "nvmlDeviceGetHandleByPciBusId_v2");
  const auto get_memory =
      (int (*)(void *, unsigned long long *))dlsym(library, "nvmlDeviceGetMemoryInfo");
  unsigned long long bytes[3]; // in all, free and used
  char bus[32];
  const bool told = start && get_handle && get_memory &&
                    cudaDeviceGetPCIBusId(bus, sizeof bus, (int)device->number) == cudaSuccess &&
                    start() == 0 && get_handle(bus, &handle) == 0 && get_memory(handle, bytes) == 0;
  return told ? bytes[1] : SIZE_MAX;
}

static __global__ void idle_kernel() {}

// Looking up a kernel makes CUDA's context, and shows whether the build has code for this GPU.
static bool start_cuda(Device *device, const cudaDeviceProp *properties) {
  cudaFuncAttributes attributes;
  cudaError_t status = cudaSetDevice((int)device->number);
  if (status == cudaSuccess)
    status = cudaFuncGetAttributes(&attributes, idle_kernel);
  const size_t free_mib =
      status == cudaSuccess ? SIZE_MAX : free_bytes_by_driver(device) / MEBIBYTE;
  if (free_mib < CONTEXT_MIB) // which CUDA reports in more than one way
    return fail(&device->failure,
                "out of memory on %s: CUDA itself needs up to %d MiB, and %zu MiB are free",
                device->name, CONTEXT_MIB, free_mib);
  if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorInvalidDeviceFunction)
    return fail(&device->failure, "this build has no code for %s: make it with CUDA_ARCHS=%d%d",
                device->name, properties->major, properties->minor);
  return cuda_succeeded(device, status, "the start of CUDA", __FILE__, __LINE__);
}

bool device_open_gpu(Device *device, uint32_t number) {
  static const DeviceDriver driver = {gpu_free_bytes, gpu_allocate, gpu_release,   gpu_clear,
                                      gpu_copy,       gpu_mark,     gpu_between,   gpu_wait,
                                      gpu_close,      gpu_attach,   gpu_make_marks};
  *device = Device();
  device->driver = &driver;
  device->is_gpu = true;
  device->number = number;
  const uint32_t count = device_count_gpus(&device->failure);
  if (number >= count)
    return fail(&device->failure, "there is no GPU %u: CUDA sees %u, numbered from 0", number,
                count);
  cudaDeviceProp properties;
  if (!CUDA_CHECK(device, cudaGetDeviceProperties(&properties, (int)number)))
    return false;
  snprintf(device->name, sizeof device->name, "GPU %u (%s)", number, properties.name);
  device->units = (uint32_t)properties.multiProcessorCount;
  device->shared_bytes = max_size(properties.sharedMemPerBlockOptin, properties.sharedMemPerBlock) -
                         STATIC_SHARED_BYTES;
  if (!start_cuda(device, &properties))
    return false;
  gpu_make_marks(device);
  return !failed(&device->failure);
}
