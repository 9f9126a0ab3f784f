// The one device that a program sees: opening and closing it, and what it says of itself.
#include "runtime/cuda/context.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

enum {
  MEBIBYTE = 1 << 20,
  CONSTANT_MEMORY = 1 << 16,
  REGISTERS = 1 << 16,
  MOST_RESIDENT_BLOCKS = 32
};

Context context = {.lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP,
                   .limits = {[cudaLimitStackSize] = 1024,
                              [cudaLimitPrintfFifoSize] = MEBIBYTE,
                              [cudaLimitMallocHeapSize] = 8 * MEBIBYTE}};

static void print_text(void *user, SprigTextKind kind, const char *text, size_t size) {
  (void)user;
  fwrite(text, 1, size, kind == SPRIG_TEXT_PRINTF ? stdout : stderr);
}

cudaError_t cudaDeviceReset(void) {
  pthread_mutex_lock(&context.lock);
  cudaError_t error = converted(sprig_device_close(context.device), cudaErrorUnknown);
  forget_allocations();
  forget_modules();
  context.device = NULL;
  context.resets++;
  context.fault = noted(cudaSuccess);
  return unlocked(error);
}

static void close_at_exit(void) {
  pthread_mutex_lock(&context.lock);
  cudaDeviceReset();
  context.has_exited = true;
  pthread_mutex_unlock(&context.lock);
}

static cudaError_t open_device(void) {
  SprigDeviceOptions options = {
      .name = getenv("SPRIG_DEVICE"), .validate = getenv("SPRIG_VALIDATE"), .on_text = print_text};
  if (reported(sprig_device_open(&options, &context.device), cudaErrorNoDevice))
    return noted(cudaErrorNoDevice);
  // Registered after the driver has loaded, this runs before the driver's destructors do.
  atexit(close_at_exit);
  const SprigDeviceInfo *info = sprig_device_info(context.device);
  if (!info->has_addresses) {
    fprintf(stderr, "sprig: error: %s lacks bufferDeviceAddress, which CUDA's pointers need\n",
            info->name);
    context.fault = cudaErrorNoDevice;
    snprintf(context.fault_text, sizeof context.fault_text, "%s has no buffer addresses",
             info->name);
  }
  return cudaSuccess;
}

static cudaError_t use_locked_device(SprigDevice **device) {
  *device = NULL;
  REQUIRE(!context.has_exited, cudaErrorCudartUnloading);
  if (!context.device)
    TRY(open_device());
  *device = context.device;
  return context.fault ? noted(context.fault) : cudaSuccess;
}

cudaError_t use_device(SprigDevice **device) { return LOCKED(use_locked_device(device)); }

cudaError_t cudaSetDevice(int ordinal) {
  TRY(use_device(&(SprigDevice *){0}));
  REQUIRE(ordinal == 0, cudaErrorInvalidDevice);
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int *ordinal) {
  REQUIRE(ordinal, cudaErrorInvalidValue);
  *ordinal = 0;
  return cudaSetDevice(0);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int ordinal, int peer) {
  REQUIRE(can, cudaErrorInvalidValue);
  *can = false; // a device is not its own peer
  return cudaSetDevice(ordinal | peer);
}

cudaError_t cudaGetDeviceCount(int *count) {
  REQUIRE(count, cudaErrorInvalidValue);
  cudaError_t error = cudaSetDevice(0);
  *count = error != cudaErrorNoDevice;
  return error;
}

cudaError_t cudaDeviceSynchronize(void) {
  SprigDevice *device;
  TRY(use_device(&device));
  return converted(sprig_device_wait(device), cudaErrorUnknown);
}

// Programs size their grids by this, so a guess serves them better than 0.
static int count_processors(const SprigDeviceInfo *info) {
  enum { TYPICAL_GPU = 32 };
  if (info->compute_units)
    return (int)info->compute_units;
  return info->is_cpu ? (int)sysconf(_SC_NPROCESSORS_ONLN) : TYPICAL_GPU;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int ordinal) {
  SprigDevice *device;
  REQUIRE(properties, cudaErrorInvalidValue);
  TRY(use_device(&device));
  REQUIRE(ordinal == 0, cudaErrorInvalidDevice);
  const SprigDeviceInfo *info = sprig_device_info(device);
  const uint64_t *size = info->largest_group_size;
  int threads = (int)MIN(info->largest_group, MOST_THREADS);
  *properties = (cudaDeviceProp){
      .totalGlobalMem = info->memory,
      .totalConstMem = CONSTANT_MEMORY,
      .memPitch = INT_MAX,
      .sharedMemPerBlock = info->local_memory,
      .sharedMemPerBlockOptin = info->local_memory,
      .sharedMemPerMultiprocessor = info->local_memory,
      .major = 7, // as clang.cfg says
      .warpSize = WARP_SIZE,
      .multiProcessorCount = count_processors(info),
      .maxThreadsPerBlock = threads,
      .maxThreadsDim = {(int)MIN(size[0], MOST_THREADS), (int)MIN(size[1], MOST_THREADS),
                        (int)MIN(size[2], MOST_THREADS_IN_Z)},
      .maxGridSize = {INT_MAX, MOST_BLOCKS_IN_Y_OR_Z, MOST_BLOCKS_IN_Y_OR_Z},
      .maxThreadsPerMultiProcessor = threads,
      .maxBlocksPerMultiProcessor = MOST_RESIDENT_BLOCKS,
      .regsPerBlock = REGISTERS,
      .regsPerMultiprocessor = REGISTERS,
      .integrated = info->shares_host_memory,
      .canMapHostMemory = true,
      .deviceOverlap = true, // programs ask this before they use streams
      .asyncEngineCount = 1,
      .gcnArchName = "vulkan"};
  snprintf(properties->name, sizeof properties->name, "%s", info->name);
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int ordinal) {
  cudaDeviceProp properties;
  REQUIRE(value, cudaErrorInvalidValue);
  TRY(cudaGetDeviceProperties(&properties, ordinal));
#define CASE(name, number, property)                                                               \
  case number:                                                                                     \
    *value = (int)properties.property;                                                             \
    return cudaSuccess;
  switch (attribute) { __SPRIG_EACH_ATTRIBUTE(CASE) }
  return noted(cudaErrorInvalidValue);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t shared) {
  cudaDeviceProp properties;
  REQUIRE(blocks && threads > 0, cudaErrorInvalidValue);
  TRY(find_kernel(kernel, &(SprigKernel *){0}));
  TRY(cudaGetDeviceProperties(&properties, 0));
  size_t by_threads = MIN(properties.maxThreadsPerMultiProcessor / threads, MOST_RESIDENT_BLOCKS);
  *blocks = (int)MIN(by_threads, properties.sharedMemPerMultiprocessor / MAX(shared, 1));
  return cudaSuccess;
}

static cudaError_t swap_limit(cudaLimit limit, size_t *value, bool is_set) {
  REQUIRE((unsigned)limit <= cudaLimitMallocHeapSize, cudaErrorUnsupportedLimit);
  if (!is_set)
    *value = context.limits[limit];
  // A module gets its heap and its room for printf when it is translated.
  REQUIRE(*value == context.limits[limit] || limit == cudaLimitStackSize || !has_loaded_modules(),
          cudaErrorInvalidValue);
  context.limits[limit] = *value;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit) {
  REQUIRE(value, cudaErrorInvalidValue);
  return LOCKED(swap_limit(limit, value, false));
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return LOCKED(swap_limit(limit, &value, true));
}

cudaError_t cudaRuntimeGetVersion(int *version) {
  REQUIRE(version, cudaErrorInvalidValue);
  *version = CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *version) { return cudaRuntimeGetVersion(version); }

// These are hints, which change no result.

cudaError_t cudaProfilerStart(void) { return cudaSetDevice(0); }
cudaError_t cudaProfilerStop(void) { return cudaSetDevice(0); }

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  (void)flags;
  return cudaSetDevice(0);
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache choice) {
  (void)choice;
  return cudaSetDevice(0);
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache choice) {
  (void)choice;
  return find_kernel(kernel, &(SprigKernel *){0});
}

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value) {
  cudaDeviceProp properties;
  TRY(cudaGetDeviceProperties(&properties, 0));
  REQUIRE(attribute == cudaFuncAttributePreferredSharedMemoryCarveout ||
              (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize &&
               (size_t)value <= properties.sharedMemPerBlock),
          cudaErrorInvalidValue);
  return find_kernel(kernel, &(SprigKernel *){0});
}
