// CUDA's runtime API over the launch library. The API has no handle for its state, so unlike the
// rest of Sprig this library has a global. Programs often ignore its errors, so it also prints why
// a kernel could not run.
#pragma once

#include "device/include/cuda/cuda_runtime_api.h"
#include "runtime/sprig_runtime.h"

#include <pthread.h>

// CUDA's own limits, on which the compiler relies.
enum { MOST_THREADS = 1024, MOST_THREADS_IN_Z = 64, MOST_BLOCKS_IN_Y_OR_Z = 65535, WARP_SIZE = 32 };

typedef struct Context {
  pthread_mutex_t lock; // recursive; of these fields, and of the tables in memory.c and images.c
  SprigDevice *device;  // opened on first use
  unsigned resets;      // tells the events of a closed device
  bool has_exited;
  size_t limits[cudaLimitMallocHeapSize + 1];
  // After a kernel has failed, every call does until the device is reset.
  cudaError_t fault;
  char fault_text[1024];
} Context;

extern Context context;

// Keeps an error for cudaGetLastError, and returns it.
cudaError_t noted(cudaError_t error);
// The same for an error of the launch library, which it destroys. `invalid` is what the caller
// makes of a wrong call.
cudaError_t converted(const SprigError *error, cudaError_t invalid);
// The same, and prints the message.
cudaError_t reported(const SprigError *error, cudaError_t invalid);

#define TRY(call)                                                                                  \
  do {                                                                                             \
    cudaError_t tried = (call);                                                                    \
    if (tried)                                                                                     \
      return tried;                                                                                \
  } while (0)
#define REQUIRE(condition, error)                                                                  \
  do {                                                                                             \
    if (!(condition))                                                                              \
      return noted(error);                                                                         \
  } while (0)
#define TRY_SPRIG(call) TRY(converted(call, cudaErrorInvalidValue))

static inline cudaError_t unlocked(cudaError_t error) {
  pthread_mutex_unlock(&context.lock);
  return error;
}
#define LOCKED(call) (pthread_mutex_lock(&context.lock), unlocked(call))

// Opens the device if need be, and fails after a fault.
cudaError_t use_device(SprigDevice **device);

// What the other files do when the device closes. The caller holds the lock.
void forget_allocations(void);
void forget_modules(void);

// The caller holds the lock.
bool has_loaded_modules(void);

// The address by which a kernel reaches what a pointer leads to. They differ for pinned memory.
uint64_t address_of(const void *pointer);

// Where a pointer leads. The place has a buffer if it is the device's memory, or pinned.
SprigPlace place_of(SprigDevice *device, const void *pointer, bool may_be_device);

// A kernel or a variable, by the address of its stand-in on the host.
cudaError_t find_kernel(const void *symbol, SprigKernel **kernel);
cudaError_t find_variable(const void *symbol, SprigPlace *place, size_t *size);
